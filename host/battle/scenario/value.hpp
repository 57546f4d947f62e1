// The values of a TOML file, which know where they stand in it and how to say what is wrong with them.
#pragma once

#include <toml++/toml.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "warfield/error.hpp"
#include "warfield/types.hpp"

namespace wf::detail {

using Names = std::initializer_list<std::string_view>;

class TomlValue {
 public:
  /// The node and the file's name outlive it.
  TomlValue(const toml::node& node, std::string key, const std::string& file)
      : node_(&node), key_(std::move(key)), file_(&file) {}

  [[nodiscard]] const std::string& key() const { return key_; }
  [[nodiscard]] bool is_text() const { return node_->is_string(); }
  [[nodiscard]] bool is_table() const { return node_->is_table(); }
  [[nodiscard]] bool is_list() const { return node_->is_array(); }
  /// "FILE, line N", or "FILE, in a setting".
  [[nodiscard]] std::string place() const;
  [[noreturn]] void fail(std::string_view cause) const;

  /// Returns the result of `work`, and prefixes any input error that it throws with this value's location.
  template <class Work>
  auto with_location(const Work& work) const {
    try {
      return work();
    } catch (const Error& error) {
      if (error.cause() != Error::Cause::input) throw;
      fail(error.what());
    }
  }

  // Each fails if the value is of another type. A whole number may be written as 12.0.
  [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] Cell cell() const;
  [[nodiscard]] Area area() const;
  [[nodiscard]] std::vector<int> integers(std::size_t count, std::string_view shape) const;
  [[nodiscard]] std::vector<TomlValue> list() const;
  /// The index of the name that it is. Letter case counts only where it tells two apart.
  [[nodiscard]] std::size_t one_of(std::span<const std::string_view> names) const;
  [[nodiscard]] std::size_t one_of(Names names) const { return one_of(std::span(names.begin(), names.size())); }
  /// The enumerator that has this name.
  template <class Enum, std::size_t Count>
  [[nodiscard]] Enum named(const std::array<const char*, Count>& names) const {
    return static_cast<Enum>(one_of(std::vector<std::string_view>(names.begin(), names.end())));
  }
  /// The index among things that have a `name`.
  template <class Named>
  [[nodiscard]] int index_in(const std::vector<Named>& all) const {
    std::vector<std::string_view> names;
    names.reserve(all.size());
    for (const Named& one : all) names.emplace_back(one.name);
    return static_cast<int>(one_of(names));
  }

  // For a table. Keys may be in any letter case.
  /// Fails for any other key, and suggests the nearest of these.
  void allow(std::span<const std::string_view> keys) const;
  void allow(Names keys) const { allow(std::span(keys.begin(), keys.size())); }
  [[nodiscard]] std::vector<TomlValue> entries() const;
  [[nodiscard]] std::optional<TomlValue> find(std::string_view key) const;
  [[nodiscard]] TomlValue at(std::string_view key) const;
  /// The entries of the list of that key; none if it lacks the key.
  [[nodiscard]] std::vector<TomlValue> list_at(std::string_view key) const {
    const std::optional<TomlValue> listed = find(key);
    return listed ? listed->list() : std::vector<TomlValue>{};
  }
  /// The entry for the one of these keys that it has.
  [[nodiscard]] TomlValue one_entry_of(Names keys) const;

  /// Sets `out` if the table has the key.
  template <class T>
  void read(std::string_view key, T& out) const {
    if (const std::optional<TomlValue> value = find(key)) value->store(out);
  }

 private:
  [[noreturn]] void expect(std::string_view what) const;
  void store(int& out) const { out = static_cast<int>(integer(INT32_MIN, INT32_MAX)); }
  void store(double& out) const;
  void store(bool& out) const;
  void store(Cell& out) const { out = cell(); }
  void store(std::string& out) const { out = text(); }
  void store(std::uint16_t& out) const { out = static_cast<std::uint16_t>(integer(0, UINT16_MAX)); }
  void store(std::uint8_t& out) const { out = static_cast<std::uint8_t>(integer(0, UINT8_MAX)); }
  template <class T>
  void store(std::optional<T>& out) const {
    store(out.emplace());
  }

  const toml::node* node_;
  std::string key_;
  const std::string* file_;
};

}  // namespace wf::detail
