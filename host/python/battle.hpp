#pragma once

#include <nanobind/stl/variant.h>

#include <algorithm>

#include "handles.hpp"

namespace wf::python {

using PyBattle = On<Battle>;

/// A faction or a kind, by its index or its name.
using Named = std::variant<int, std::string>;

template <class Thing>
int index_of(const Named& named, const std::vector<Thing>& all, const char* what) {
  if (const int* index = std::get_if<int>(&named)) return *index;
  const auto found = std::ranges::find(all, std::get<std::string>(named), &Thing::name);
  if (found != all.end()) return static_cast<int>(found - all.begin());
  std::string message = std::string("there is no ") + what + " '" + std::get<std::string>(named) + "', only";
  for (const Thing& thing : all) message += " '" + thing.name + "'";
  throw Error(message);
}

void bind_scenario(nb::module_& module);
void bind_orders(nb::class_<PyBattle>& battle);

}  // namespace wf::python
