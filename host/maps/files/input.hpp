// Readers of files, whose errors name the file and the place in it.
#pragma once

#include <cstdint>
#include <cstdio>
#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "warfield/types.hpp"

namespace wf::files {

/// Throws "FILE: CAUSE" or "FILE, PLACE: CAUSE".
[[noreturn]] void fail_in(const std::filesystem::path& file, std::string_view cause);
[[noreturn]] void fail_in(const std::filesystem::path& file, std::string_view place, std::string_view cause);

/// `checked_cost`, with the file's name in its error.
Cost cost_in(const std::filesystem::path& file, double value, Cell at, std::optional<double> scale);
/// The same for `checked_elevation`.
Elevation elevation_in(const std::filesystem::path& file, double value, Cell at, std::optional<double> scale);

/// Where a file is that `file` names: `name` is absolute, or starts from the folder of `file`.
std::filesystem::path linked_file(const std::filesystem::path& file, std::string_view name);

/// Whether it exists and is no folder, pipe or device.
bool is_ordinary_file(const std::filesystem::path& file);

class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& file);
  /// Reads `text` as if it were a file of that name. `text` must outlive this object.
  InputFile(std::filesystem::path name, std::string_view text);

  /// Fills as much of `bytes` as the file still has, and returns how much that was.
  std::size_t read(std::span<char> bytes);

  /// Reads the rest of the file, but at most `max` bytes.
  std::string read_up_to(std::size_t max);

  /// Reads the rest of the file, or throws if that is more than `max` bytes.
  std::string read_all(std::size_t max);

  /// The length in bytes; 0 for a pipe.
  [[nodiscard]] std::uintmax_t length() const;
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Null for a text.
  [[nodiscard]] std::FILE* stream() const { return stream_.get(); }

  [[noreturn]] void fail(std::string_view cause) const { fail_in(path_, cause); }
  [[noreturn]] void fail(std::string_view place, std::string_view cause) const { fail_in(path_, place, cause); }

  /// Returns the size that a header claims, or throws if it is outside the limits.
  [[nodiscard]] Size claimed_size(std::uint64_t width, std::uint64_t height) const;

 private:
  std::filesystem::path path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_;
  std::string_view text_;  ///< What is left of it, if there is no stream.
};

struct NumberedLine {
  std::size_t number = 0;
  std::string text;
};

/// Reads UTF-8 text a line at a time, in little memory. Strips the byte-order mark and the line ends (LF, CRLF or CR).
class Lines {
 public:
  explicit Lines(const std::filesystem::path& file) : file_(file) {}
  explicit Lines(InputFile file) : file_(std::move(file)) {}

  /// Moves to the next line, if there is one.
  bool next();
  /// Moves to the next line that is not blank, if there is one.
  bool next_non_blank();
  /// Makes `next` give these lines before it goes on in the file. They must end with the present line.
  void read_again(std::deque<NumberedLine> lines) { again_ = std::move(lines); }

  [[nodiscard]] std::string_view text() const { return line_; }
  [[nodiscard]] std::size_t number() const { return number_; }  ///< From 1.
  [[nodiscard]] const InputFile& file() const { return file_; }

  /// Throws "FILE, line N: CAUSE", for the present line or an earlier one.
  [[noreturn]] void fail(std::string_view cause) const { fail_at(number_, cause); }
  [[noreturn]] void fail_at(std::size_t line, std::string_view cause) const;

  /// The value of `word` if it is a whole number from `min` to `max`; otherwise fails, calling it `name`.
  [[nodiscard]] int whole_number(std::string_view name, std::string_view word, int min, int max) const;
  /// The same for a pair of coordinates on a map of that size.
  [[nodiscard]] Cell cell(std::string_view x, std::string_view y, Size map) const;

 private:
  bool refill();
  [[nodiscard]] double whole_number(std::string_view name, std::string_view word) const;

  InputFile file_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{1} << 16);
  std::string_view unread_;
  std::deque<NumberedLine> again_;
  std::string line_;
  std::size_t number_ = 0;
  bool after_carriage_return_ = false;
};

}  // namespace wf::files
