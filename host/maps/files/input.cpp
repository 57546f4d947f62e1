#include "host/maps/files/input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <system_error>

#include "host/maps/cost_scale.hpp"
#include "host/maps/files/file_name.hpp"
#include "host/maps/files/text.hpp"
#include "warfield/error.hpp"
#include "warfield/grid.hpp"

namespace wf::files {
namespace {

constexpr std::size_t kMaxLineBytes = std::size_t{1} << 20;
constexpr std::size_t kMaxPathBytes = 4096;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::string last_system_error() { return std::generic_category().message(errno); }

std::FILE* open_stream(const std::filesystem::path& file) {
#ifdef _WIN32
  return ::_wfopen(file.c_str(), L"rb");
#else
  return std::fopen(file.c_str(), "rb");
#endif
}

int close_stream(std::FILE* stream) { return std::fclose(stream); }

}  // namespace

void fail_in(const std::filesystem::path& file, std::string_view cause) {
  throw Error(fmt::format("{}: {}", file.string(), cause));
}

void fail_in(const std::filesystem::path& file, std::string_view place, std::string_view cause) {
  throw Error(fmt::format("{}, {}: {}", file.string(), place, cause));
}

Cost cost_in(const std::filesystem::path& file, double value, Cell at, std::optional<double> scale) {
  if (const std::optional<Cost> cost = scaled_cost(value, scale)) return *cost;
  fail_in(file, fmt::format("cell ({}, {})", at.x, at.y), why_no_cost(value, scale));
}

Elevation elevation_in(const std::filesystem::path& file, double value, Cell at, std::optional<double> scale) {
  try {
    return checked_elevation(value, at, scale);
  } catch (const Error& error) {
    fail_in(file, error.what());
  }
}

std::filesystem::path linked_file(const std::filesystem::path& file, std::string_view name) {
  if (name.empty() || name.size() > kMaxPathBytes || std::ranges::any_of(name, is_control)) {
    fail_in(file, shown(name) + " is not a file's name");
  }
  return file.parent_path() / file_named(name);
}

bool is_ordinary_file(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(file, ignored);
}

InputFile::InputFile(const std::filesystem::path& file) : path_(file), stream_(open_stream(file), close_stream) {
  if (!stream_) fail("cannot be opened: " + last_system_error());
}

InputFile::InputFile(std::filesystem::path name, std::string_view text)
    : path_(std::move(name)), stream_(nullptr, close_stream), text_(text) {}

std::size_t InputFile::read(std::span<char> bytes) {
  if (!stream_) {
    const std::size_t copied = text_.copy(bytes.data(), bytes.size());
    text_.remove_prefix(copied);
    return copied;
  }
  const std::size_t count = std::fread(bytes.data(), 1, bytes.size(), stream());
  if (std::ferror(stream()) != 0) fail("cannot be read: " + last_system_error());
  return count;
}

std::string InputFile::read_up_to(std::size_t max) {
  constexpr std::size_t kChunkBytes = std::size_t{1} << 16;
  std::string bytes;
  for (std::size_t filled = 0; filled == bytes.size() && filled < max;) {
    bytes.resize(filled + std::min(kChunkBytes, max - filled));
    filled += read(std::span(bytes).subspan(filled));
    if (filled < bytes.size()) return bytes.erase(filled);
  }
  return bytes;
}

std::string InputFile::read_all(std::size_t max) {
  std::string bytes = length() > max ? "" : read_up_to(max + 1);
  if (length() > max || bytes.size() > max) fail(fmt::format("the file is longer than {} bytes", max));
  return bytes;
}

std::uintmax_t InputFile::length() const {
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(path_, error);
  return error ? 0 : bytes;
}

Size InputFile::claimed_size(std::uint64_t width, std::uint64_t height) const {
  if (std::min(width, height) < 1 || std::max(width, height) > kMaxSide) {
    fail(fmt::format("the map is {} x {} cells, but a side must be 1 to {}", width, height, kMaxSide));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

bool Lines::refill() {
  if (unread_.empty()) unread_ = {buffer_.data(), file_.read(buffer_)};
  return !unread_.empty();
}

bool Lines::next() {
  if (!again_.empty()) {
    number_ = again_.front().number;
    line_ = std::move(again_.front().text);
    again_.pop_front();
    return true;
  }
  if (after_carriage_return_ && refill() && unread_.front() == '\n') unread_.remove_prefix(1);
  if (!refill()) return false;

  ++number_;
  line_.clear();
  const auto stops_line = [](char byte) { return byte == '\n' || byte == '\r' || byte == '\0'; };
  while (refill()) {
    const auto length = static_cast<std::size_t>(std::ranges::find_if(unread_, stops_line) - unread_.begin());
    line_.append(unread_.substr(0, length));
    unread_.remove_prefix(length);
    if (line_.size() > kMaxLineBytes) fail(fmt::format("the line is longer than {} bytes", kMaxLineBytes));
    if (unread_.empty()) continue;

    if (unread_.front() == '\0') fail("this is not UTF-8 text; if it is UTF-16, save it as UTF-8");
    after_carriage_return_ = unread_.front() == '\r';
    unread_.remove_prefix(1);
    break;
  }
  if (number_ == 1 && line_.starts_with(kByteOrderMark)) line_.erase(0, kByteOrderMark.size());
  return true;
}

bool Lines::next_non_blank() {
  while (next()) {
    if (!trimmed(line_).empty()) return true;
  }
  return false;
}

void Lines::fail_at(std::size_t line, std::string_view cause) const { file_.fail(fmt::format("line {}", line), cause); }

double Lines::whole_number(std::string_view name, std::string_view word) const {
  if (word.empty()) fail(fmt::format("{} is missing", name));
  const std::optional<double> value = parse_number(word);
  if (!value || *value != std::floor(*value)) {
    fail(fmt::format("{} is {}, but must be a whole number", name, shown(word)));
  }
  return *value;
}

int Lines::whole_number(std::string_view name, std::string_view word, int min, int max) const {
  const double value = whole_number(name, word);
  if (value < min || value > max) fail(fmt::format("{} is {}, but must be {} to {}", name, value, min, max));
  return static_cast<int>(value);
}

Cell Lines::cell(std::string_view x, std::string_view y, Size map) const {
  const auto coordinate = [this](std::string_view name, std::string_view word, int side, std::string_view extent) {
    const double value = whole_number(name, word);
    if (value < 0) fail(fmt::format("{} is {}, but cells are counted from 0", name, value));
    if (value >= side) fail(fmt::format("{} is {}, but the map is {} cells {}", name, value, side, extent));
    return static_cast<int>(value);
  };
  return {coordinate("x", x, map.width, "wide"), coordinate("y", y, map.height, "high")};
}

}  // namespace wf::files
