#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "host/battle/scenario/parts.hpp"
#include "host/maps/files/text.hpp"

namespace wf::detail {
namespace {

using files::lowered;

/// The key as the table spells it, if it has it.
std::string spelling(const toml::table& table, const std::string& key) {
  for (const auto& entry : table) {
    if (!table.contains(key) && lowered(entry.first.str()) == lowered(key)) return std::string(entry.first.str());
  }
  return key;
}

bool is_built_in(const std::string& name) {
  return std::ranges::count(builtin_kinds(), lowered(name), &UnitKind::name) > 0;
}

/// The index of the entry with that name or index, or the list's size if there is none.
std::size_t place_in(const toml::array& list, const std::string& key) {
  for (std::size_t i = 0; i < list.size(); ++i) {
    const toml::table* entry = list[i].as_table();
    if (entry != nullptr && lowered((*entry)[spelling(*entry, "name")].value_or(std::string())) == lowered(key))
      return i;
  }
  std::size_t index = 0;
  while (index < list.size() && std::to_string(index) != key) ++index;
  return index;
}

}  // namespace

void apply_override(const ScenarioOverride& setting, toml::table& root) {
  const auto refuse = [&](const std::string& cause) {
    return Error(fmt::format("the setting {}: {}", files::shown(setting.key), cause));
  };
  if (std::ranges::count(setting.key, '.') >= kMostKeyParts) {
    throw refuse(fmt::format("a key has over {} parts", kMostKeyParts));
  }
  toml::table parsed;
  try {
    parsed = parse_toml("value = " + setting.value);
  } catch (const toml::parse_error& error) {
    throw refuse(fmt::format("{} is not a TOML value: {}", files::shown(setting.value), error.description()));
  }
  // The value is inserted as a copy, which has no line number.
  const toml::node& value = *parsed.get("value");

  std::istringstream keys(setting.key + '.');
  toml::node* node = &root;
  for (std::string key; std::getline(keys, key, '.');) {
    const bool last = keys.peek() == std::istringstream::traits_type::eof();
    if (toml::table* table = node->as_table()) {
      key = spelling(*table, key);
      // A typo in a kind's name would add a kind that no army has, and change nothing.
      if (!last && table == root.get(spelling(root, "kinds")) && !table->contains(key) && !is_built_in(key)) {
        throw refuse(fmt::format("the scenario has no kind {}", files::shown(key)));
      }
      if (last) table->insert_or_assign(key, value);
      node = &table->emplace<toml::table>(key).first->second;
    } else if (toml::array* list = node->as_array(); list != nullptr && place_in(*list, key) < list->size()) {
      const std::size_t place = place_in(*list, key);
      if (last) list->replace(list->cbegin() + static_cast<std::ptrdiff_t>(place), value);
      node = list->get(place);
    } else {
      throw refuse(fmt::format("the scenario has no {} there", files::shown(key)));
    }
  }
}

}  // namespace wf::detail
