#include "host/pictures/ffmpeg.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <utility>

#include "warfield/error.hpp"

namespace wf::picture {
namespace {

[[noreturn]] void fail_to_start(int error) {
  throw Error(fmt::format("an MP4 or a GIF needs the program ffmpeg, which cannot be started ({}); install it, or "
                          "write the frames as .png",
                          std::generic_category().message(error)),
              Error::Cause::device);
}

}  // namespace

Ffmpeg::Ffmpeg(std::vector<std::string> arguments, std::filesystem::path log) : log_(std::move(log)) {
  arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error", "-y"});
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (std::string& word : arguments) words.push_back(word.data());
  words.push_back(nullptr);

  // Unlike a pipe, a socket can be written to without the risk of SIGPIPE.
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_to_start(errno);
  posix_spawn_file_actions_t files;
  ::posix_spawn_file_actions_init(&files);
  ::posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
  ::posix_spawn_file_actions_addopen(&files, STDERR_FILENO, log_.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  ::posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
  // In a process group of its own it does not get the terminal's Ctrl-C, so the film can still be finished.
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = ::posix_spawnp(&process_, words[0], &files, &attributes, words.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&files);
  ::close(ends[0]);
  input_ = ends[1];
  if (error == 0) return;
  ::close(input_);
  fail_to_start(error);
}

Ffmpeg::~Ffmpeg() {
  if (process_ != 0) ::kill(process_, SIGKILL);
  succeeds();
}

void Ffmpeg::write(std::span<const std::byte> input) {
  while (!input.empty()) {
    const ssize_t sent = ::send(input_, input.data(), input.size(), MSG_NOSIGNAL);
    if (sent >= 0) {
      input = input.subspan(sent);
    } else if (errno != EINTR) {
      succeeds();
      fail();
    }
  }
}

void Ffmpeg::wait() {
  if (!succeeds()) fail();
}

bool Ffmpeg::succeeds() {
  if (process_ == 0) return false;
  // A process that was forked meanwhile may hold the socket too, so closing it would not end the input.
  ::shutdown(input_, SHUT_WR);
  ::close(std::exchange(input_, -1));
  int status = 0;
  while (::waitpid(process_, &status, 0) < 0 && errno == EINTR) {
  }
  process_ = 0;
  return status == 0;
}

void Ffmpeg::fail() const {
  std::string message;
  std::ifstream log(log_);
  std::getline(log, message);
  throw Error("ffmpeg failed: " + (message.empty() ? "it gave no reason" : message), Error::Cause::disk);
}

}  // namespace wf::picture
