// Writes a temporary file beside the target and moves it over the target, so that a full disk or a killed process
// leaves the existing file intact.
#include <algorithm>
#include <memory>

#include "host/maps/files/windows_calls.hpp"
#include "host/maps/files/writing.hpp"
#include "warfield/maps.hpp"

namespace wf {
namespace {

namespace fs = std::filesystem;
using files::check_call;
using Parts = std::initializer_list<std::string_view>;

void write_new(const fs::path& file, Parts parts) {
  constexpr std::size_t kMostAtOnce = std::size_t{1} << 30;
  HANDLE handle = CreateFileW(file.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
  check_call(handle != INVALID_HANDLE_VALUE);
  const std::shared_ptr<void> owner(handle, CloseHandle);
  for (std::string_view rest : parts) {
    for (DWORD written = 0; !rest.empty(); rest.remove_prefix(written))
      check_call(
          WriteFile(handle, rest.data(), static_cast<DWORD>(std::min(rest.size(), kMostAtOnce)), &written, nullptr));
  }
  check_call(FlushFileBuffers(handle));
}

}  // namespace

void save_file(const fs::path& file, Parts parts) {
  const fs::path temporary = files::temporary_name_in(file.parent_path());
  try {
    write_new(temporary, parts);
    check_call(MoveFileExW(temporary.c_str(), file.c_str(), MOVEFILE_REPLACE_EXISTING));
  } catch (const std::system_error& error) {
    DeleteFileW(temporary.c_str());
    throw files::cannot_write(file, error.code().message());
  }
}

}  // namespace wf
