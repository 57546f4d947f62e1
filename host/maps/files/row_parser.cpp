#include "host/maps/files/row_parser.hpp"

#include <new>

#include "host/maps/files/text.hpp"

namespace wf::files {

RowParser::RowParser(char delimiter) {
  csv_init(&parser_, 0);
  csv_set_delim(&parser_, static_cast<unsigned char>(delimiter));
}

RowParser::~RowParser() { csv_free(&parser_); }

bool RowParser::feed(std::string_view line) {
  if (row_ended_) cells_.clear();
  row_ended_ = csv_get_delim(&parser_) == ' ';
  if (row_ended_) {
    for (std::string_view rest = trimmed(line); !rest.empty();) cells_.emplace_back(take_word(rest));
    return true;
  }
  for (const std::string_view bytes : {line, std::string_view("\n")}) {
    const std::size_t parsed = csv_parse(&parser_, bytes.data(), bytes.size(), add_cell, end_row, this);
    if (parsed != bytes.size() || out_of_memory_) throw std::bad_alloc();
  }
  return row_ended_;
}

// An exception must not pass through libcsv's frames.
void RowParser::add_cell(void* bytes, std::size_t length, void* context) {
  auto& self = *static_cast<RowParser*>(context);
  try {
    self.cells_.emplace_back(trimmed({static_cast<const char*>(bytes), length}));
  } catch (const std::bad_alloc&) {
    self.out_of_memory_ = true;
  }
}

void RowParser::end_row(int /*terminator*/, void* context) { static_cast<RowParser*>(context)->row_ended_ = true; }

std::size_t filled_length(std::span<const std::string> cells) {
  std::size_t length = cells.size();
  while (length > 0 && cells[length - 1].empty()) --length;
  return length;
}

}  // namespace wf::files
