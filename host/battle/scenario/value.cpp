#include "host/battle/scenario/value.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <sstream>

#include "host/maps/files/text.hpp"

namespace wf::detail {
namespace {

using files::lowered;
using files::shown;

/// Insertions, deletions and changes of a byte.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

/// The name that was probably meant, or else all of them.
std::string advice(std::string_view given, std::span<const std::string_view> names) {
  const std::string word = lowered(given.substr(0, 64));
  const auto distance = [&](std::string_view name) {
    return word.size() > 2 && name.starts_with(word) ? 1 : edit_distance(word, lowered(name));
  };
  const auto nearest = std::ranges::min_element(names, {}, distance);
  if (nearest != names.end() && distance(*nearest) <= std::max<std::size_t>(2, (word.size() + 1) / 3)) {
    return fmt::format("did you mean {}?", shown(*nearest));
  }
  return fmt::format("the choices are {}", fmt::join(names, ", "));
}

}  // namespace

std::string TomlValue::place() const {
  const auto line = node_->source().begin.line;
  return line == 0 ? *file_ + ", in a setting" : fmt::format("{}, line {}", *file_, line);
}

void TomlValue::fail(std::string_view cause) const { throw Error(fmt::format("{}: {}", place(), cause)); }

void TomlValue::expect(std::string_view what) const {
  std::ostringstream given;
  if (node_->is_string()) {
    given << shown(node_->as_string()->get());
  } else if (node_->is_array()) {
    given << "a list of " << node_->as_array()->size();
  } else if (node_->is_table()) {
    given << "a table";
  } else {
    given << toml::node_view(node_);
  }
  fail(fmt::format("{} is {}, but must be {}", key_, given.str(), what));
}

std::int64_t TomlValue::integer(std::int64_t least, std::int64_t most) const {
  const std::optional<std::int64_t> value = node_->is_number() ? node_->value<std::int64_t>() : std::nullopt;
  if (!value) expect("a whole number");
  if (*value < least || *value > most) expect(fmt::format("{} to {}", least, most));
  return *value;
}

void TomlValue::store(double& out) const {
  const std::optional<double> value = node_->is_number() ? node_->value<double>() : std::nullopt;
  if (!value) expect("a number");
  out = *value;
}

void TomlValue::store(bool& out) const {
  if (!node_->is_boolean()) expect("true or false");
  out = node_->as_boolean()->get();
}

std::string TomlValue::text() const {
  if (!is_text()) expect("text in quotes");
  return node_->as_string()->get();
}

std::vector<TomlValue> TomlValue::list() const {
  if (!is_list()) expect(node_->is_table() ? fmt::format("a list, as [[{}]] makes it", key_) : "a list");
  std::vector<TomlValue> items;
  for (const toml::node& item : *node_->as_array()) items.emplace_back(item, "an entry of " + key_, *file_);
  return items;
}

std::vector<int> TomlValue::integers(std::size_t count, std::string_view shape) const {
  if (!is_list() || node_->as_array()->size() != count) expect(shape);
  std::vector<int> numbers;
  for (const TomlValue& item : list()) item.store(numbers.emplace_back());
  return numbers;
}

Cell TomlValue::cell() const {
  const std::vector<int> numbers = integers(2, "[x, y]");
  return {numbers[0], numbers[1]};
}

Area TomlValue::area() const {
  const std::vector<int> numbers = integers(4, "[x, y, width, height]");
  return {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
}

std::size_t TomlValue::one_of(std::span<const std::string_view> names) const {
  const std::string given = text();
  auto found = std::ranges::find(names, given);
  if (found == names.end() && std::ranges::count(names, lowered(given), lowered) == 1) {
    found = std::ranges::find(names, lowered(given), lowered);
  }
  if (found == names.end()) fail(fmt::format("{} is {}; {}", key_, shown(given), advice(given, names)));
  return static_cast<std::size_t>(found - names.begin());
}

std::vector<TomlValue> TomlValue::entries() const {
  if (!node_->is_table()) expect("a table");
  std::vector<TomlValue> all;
  for (const auto& [key, node] : *node_->as_table()) all.emplace_back(node, std::string(key.str()), *file_);
  return all;
}

void TomlValue::allow(std::span<const std::string_view> keys) const {
  for (const TomlValue& entry : entries()) {
    if (std::ranges::find(keys, lowered(entry.key_)) != keys.end()) continue;
    entry.fail(fmt::format("there is no key {} here; {}", shown(entry.key_), advice(entry.key_, keys)));
  }
}

std::optional<TomlValue> TomlValue::find(std::string_view key) const {
  std::optional<TomlValue> found;
  for (const TomlValue& entry : entries()) {
    if (lowered(entry.key_) != key) continue;
    if (found) entry.fail(fmt::format("{} is given twice", key));
    found.emplace(*entry.node_, std::string(key), *file_);
  }
  return found;
}

TomlValue TomlValue::at(std::string_view key) const {
  const std::optional<TomlValue> found = find(key);
  if (!found) fail(fmt::format("{} lacks the key {}", key_, shown(key)));
  return *found;
}

TomlValue TomlValue::one_entry_of(Names keys) const {
  std::optional<TomlValue> found;
  for (const std::string_view key : keys) {
    const std::optional<TomlValue> entry = find(key);
    if (entry && found) entry->fail(fmt::format("{} has both {} and {}, but takes only one", key_, found->key_, key));
    if (entry) found = entry;
  }
  if (!found) fail(fmt::format("{} needs one of {}", key_, fmt::join(keys.begin(), keys.end(), ", ")));
  return *found;
}

}  // namespace wf::detail
