#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "host/pictures/process.hpp"

namespace wf::picture {

struct Process::Handles {
  pid_t process = 0;
  int input = -1;
};

Process::Process(std::vector<std::string> words, const std::filesystem::path& log)
    : handles_(std::make_unique<Handles>()) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);

  // Unlike a pipe, a socket can be written to without the risk of SIGPIPE.
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category());
  posix_spawn_file_actions_t files;
  ::posix_spawn_file_actions_init(&files);
  ::posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
  ::posix_spawn_file_actions_addopen(&files, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  ::posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = ::posix_spawnp(&handles_->process, pointers[0], &files, &attributes, pointers.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&files);
  ::close(ends[0]);
  handles_->input = ends[1];
  if (error == 0) return;
  ::close(ends[1]);
  throw std::system_error(error, std::generic_category());
}

Process::~Process() {
  if (handles_) ::kill(handles_->process, SIGKILL);
  wait();
}

bool Process::write(std::span<const std::byte> input) {
  while (handles_ && !input.empty()) {
    const ssize_t sent = ::send(handles_->input, input.data(), input.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) break;
    if (sent > 0) input = input.subspan(sent);
  }
  return input.empty();
}

bool Process::wait() {
  if (!handles_) return false;
  // A process that was forked meanwhile may hold the socket too, so closing it would not end the input.
  ::shutdown(handles_->input, SHUT_WR);
  ::close(handles_->input);
  int status = 0;
  while (::waitpid(handles_->process, &status, 0) < 0 && errno == EINTR) {
  }
  handles_.reset();
  return status == 0;
}

}  // namespace wf::picture
