// Plain structs as read-only Python classes that compare, hash, print and pickle.
#pragma once

#include <tuple>

#include "convert.hpp"

namespace wf::python {

template <class Struct, class Value>
struct Member {
  const char* name;
  Value Struct::*pointer;
  const char* help = "";
};

template <class Struct, class Value, class... Help>
Member(const char*, Value Struct::*, Help...) -> Member<Struct, Value>;

/// Binds the listed members, and `__repr__`, unless the class has them already. A pickle holds the members by name, and
/// one that it lacks keeps its default. So a pickle opens in later versions as long as no name or meaning changes.
template <class... Members>
struct Record : nb::def_visitor<Record<Members...>> {
  explicit Record(Members... listed) : members(listed...) {}

  template <class Class>
  void execute(Class& type) const {
    std::apply([&](const auto&... each) { bind(type, each...); }, members);
  }

  template <class Class>
  static void bind(Class& type, Members... member) {
    using Struct = typename Class::Type;
    const auto lacks = [&](const char* name) {
      return !nb::cast<bool>(type.attr("__dict__").attr("__contains__")(name));
    };
    ((lacks(member.name) ? type.def_ro(member.name, member.pointer, member.help) : type), ...);
    if (lacks("__repr__")) {
      type.def("__repr__", [names = std::vector<std::string>{member.name...}](nb::pointer_and_handle<Struct> self) {
        return describe_record(self.h, names);
      });
    }
    type.def(
        "__eq__",
        [=](const Struct& one, const Struct& other) { return ((one.*member.pointer == other.*member.pointer) && ...); },
        nb::is_operator());
    const auto state_of = [=](const Struct& self) {
      Columns state;
      ((state[member.name] = nb::cast(self.*member.pointer, nb::rv_policy::copy)), ...);
      return state;
    };
    type.def("__hash__", [=](const Struct& self) { return nb::hash(nb::repr(state_of(self))); });
    type.def("__getstate__", state_of);
    type.def("__setstate__", [=](Struct* self, const Columns& state) {
      Struct restored{};
      const auto restore = [&](const char* name, auto& value) {
        if (state.contains(name) && !nb::try_cast(state[name], value))
          throw Error(std::string("the pickle's ") + name + " is damaged");
      };
      (restore(member.name, restored.*member.pointer), ...);
      new (self) Struct(std::move(restored));
    });
  }

  std::tuple<Members...> members;
};

}  // namespace wf::python
