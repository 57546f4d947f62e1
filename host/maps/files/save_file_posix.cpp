// Writes a temporary file beside the target and renames it over the target, so that a full disk or a killed process
// leaves the existing file intact.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "host/maps/files/writing.hpp"
#include "warfield/maps.hpp"

namespace wf {
namespace {

namespace fs = std::filesystem;
using Parts = std::initializer_list<std::string_view>;

/// Returns the result of a system call, or throws if the call failed.
template <class Result>
Result checked(Result result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

class Descriptor {
 public:
  Descriptor(const fs::path& file, int flags) : number_(checked(::open(file.c_str(), flags | O_CLOEXEC, 0666))) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  Descriptor(Descriptor&&) = delete;
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor() { ::close(number_); }

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

void write_parts(int descriptor, Parts parts) {
  for (std::string_view rest : parts) {
    while (!rest.empty()) {
      const ssize_t written = ::write(descriptor, rest.data(), rest.size());
      if (written < 0 && errno == EINTR) continue;
      rest.remove_prefix(static_cast<std::size_t>(checked(written)));
    }
  }
}

/// The file that a chain of links ends on, which need not exist yet.
fs::path link_target(fs::path file) {
  while (fs::is_symlink(file)) file = file.parent_path() / fs::read_symlink(file);
  return file;
}

void replace(const fs::path& target, const struct stat* existing, Parts parts) {
  const fs::path temporary = files::temporary_name_in(target.parent_path());
  const Descriptor output(temporary, O_WRONLY | O_CREAT | O_EXCL);
  try {
    // Some file systems have no permissions to keep, so this may fail.
    if (existing != nullptr) ::fchmod(output.number(), existing->st_mode & 0777);
    write_parts(output.number(), parts);
    checked(::fsync(output.number()));
    fs::rename(temporary, target);
  } catch (...) {
    ::unlink(temporary.c_str());
    throw;
  }
}

void save(const fs::path& file, Parts parts) {
  struct stat existing {};
  if (::stat(file.c_str(), &existing) != 0) {
    if (errno != ENOENT) throw std::system_error(errno, std::generic_category());
    return replace(link_target(file), nullptr, parts);
  }
  // /dev/stdout may lead to a file that the shell holds open, and would lose if it were replaced.
  for (const int standard : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat held {};
    if (::fstat(standard, &held) == 0 && held.st_dev == existing.st_dev && held.st_ino == existing.st_ino) {
      return write_parts(standard, parts);
    }
  }
  if (!S_ISREG(existing.st_mode)) return write_parts(Descriptor(file, O_WRONLY).number(), parts);
  checked(::access(file.c_str(), W_OK));
  replace(link_target(file), &existing, parts);
}

}  // namespace

void save_file(const fs::path& file, Parts parts) {
  try {
    save(file, parts);
  } catch (const std::system_error& error) {
    throw files::cannot_write(file, error.code().message());
  }
}

}  // namespace wf
