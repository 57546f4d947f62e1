// Writes a temporary file beside the target and moves it over the target, so that a full disk or a killed process
// leaves the existing file intact.
#include <fmt/core.h>
#include <windows.h>

#include <algorithm>
#include <memory>
#include <random>
#include <system_error>

#include "warfield/error.hpp"
#include "warfield/maps.hpp"

namespace wf {
namespace {

namespace fs = std::filesystem;
using Parts = std::initializer_list<std::string_view>;

void check(bool succeeded) {
  if (!succeeded) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

void write_new(const fs::path& file, Parts parts) {
  constexpr std::size_t kMostAtOnce = std::size_t{1} << 30;
  HANDLE handle = CreateFileW(file.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
  check(handle != INVALID_HANDLE_VALUE);
  const std::shared_ptr<void> owner(handle, CloseHandle);
  for (std::string_view rest : parts) {
    for (DWORD written = 0; !rest.empty(); rest.remove_prefix(written))
      check(WriteFile(handle, rest.data(), static_cast<DWORD>(std::min(rest.size(), kMostAtOnce)), &written, nullptr));
  }
  check(FlushFileBuffers(handle));
}

}  // namespace

void save_file(const fs::path& file, Parts parts) {
  const fs::path temporary = file.parent_path() / fmt::format(".warfield-{:08x}.part", std::random_device{}());
  try {
    write_new(temporary, parts);
    check(MoveFileExW(temporary.c_str(), file.c_str(), MOVEFILE_REPLACE_EXISTING));
  } catch (const std::system_error& error) {
    DeleteFileW(temporary.c_str());
    throw Error(fmt::format("{}: cannot be written: {}", file.string(), error.code().message()), Error::Cause::disk);
  }
}

}  // namespace wf
