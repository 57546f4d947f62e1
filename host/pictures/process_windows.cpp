#include "host/maps/files/file_name.hpp"
#include "host/maps/files/windows_calls.hpp"
#include "host/pictures/process.hpp"

namespace wf::picture {
namespace {

using files::check_call;
using Handle = std::shared_ptr<void>;

/// No word holds a quote or ends in a backslash: they are ours, or the names of files.
std::wstring command_line_of(const std::vector<std::string>& words) {
  std::wstring line;
  for (const std::string& word : words) line += L'"' + files::file_named(word).wstring() + L"\" ";
  return line;
}

}  // namespace

struct Process::Handles {
  Handle process;
  Handle input;
};

// NOLINTNEXTLINE(performance-unnecessary-value-param): POSIX needs words that it may write to.
Process::Process(std::vector<std::string> words, const std::filesystem::path& log) {
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  HANDLE read_end = nullptr;
  HANDLE write_end = nullptr;
  check_call(CreatePipe(&read_end, &write_end, &inherited, 0));
  const Handle their_input(read_end, CloseHandle);
  const Handle input(write_end, CloseHandle);
  check_call(SetHandleInformation(write_end, HANDLE_FLAG_INHERIT, 0));
  HANDLE output = CreateFileW(log.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              &inherited, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
  check_call(output != INVALID_HANDLE_VALUE);
  const Handle their_output(output, CloseHandle);

  STARTUPINFOW start{};
  start.cb = sizeof start;
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdInput = read_end;
  start.hStdOutput = start.hStdError = output;
  PROCESS_INFORMATION started{};
  std::wstring line = command_line_of(words);
  check_call(CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW, nullptr, nullptr, &start,
                            &started));
  CloseHandle(started.hThread);
  handles_ = std::make_unique<Handles>(Handles{Handle(started.hProcess, CloseHandle), input});
}

Process::~Process() {
  if (handles_) TerminateProcess(handles_->process.get(), 1);
  wait();
}

bool Process::write(std::span<const std::byte> input) {
  for (DWORD written = 0; handles_ && !input.empty(); input = input.subspan(written)) {
    if (!WriteFile(handles_->input.get(), input.data(), static_cast<DWORD>(input.size()), &written, nullptr)) break;
  }
  return input.empty();
}

bool Process::wait() {
  if (!handles_) return false;
  handles_->input.reset();
  WaitForSingleObject(handles_->process.get(), INFINITE);
  DWORD status = 1;
  GetExitCodeProcess(handles_->process.get(), &status);
  handles_.reset();
  return status == 0;
}

}  // namespace wf::picture
