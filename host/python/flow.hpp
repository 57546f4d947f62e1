// What the bindings of flow fields and of the field service share: the handles, the goals and the options.
#pragma once

#include "handles.hpp"

namespace wf::python {

using PyField = On<const FlowField>;

struct PyFlow : PyField {
  explicit PyFlow(const On<FlowField>& made) : PyField{made.device, made.it}, own(made) {}
  On<FlowField> own;
};

std::vector<Goal> goals_from(const ArrayLike& cells, const ArrayLike& start);

/// The options of a call as Python gives them. `Rows` is one array, or for a batch one for each field.
template <class Rows>
struct FieldKeywords {
  FieldOptions plain;  ///< All but the two below.
  std::optional<Rows> footprints;
  std::optional<Rows> until;
};

/// One field's options, with the rows that they refer to. Make it with the GIL.
class OptionInput {
 public:
  explicit OptionInput(const FieldKeywords<ArrayLike>& keywords);
  [[nodiscard]] FieldOptions options() const;

 private:
  FieldOptions plain_;
  std::vector<Size> footprints_;
  std::vector<Cell> until_;
};

/// Binds `work(options, first...)`, with the options as keywords after the parameters that have the `names`.
template <class Scope, class Result, class Rows, class... First, class... Names>
void def_with_field_options(Scope& scope, const char* name, Result (*work)(const FieldKeywords<Rows>&, First...),
                            const char* help, const Names&... names) {
  using namespace nb::literals;
  scope.def(
      name,
      [work](First... first, std::optional<Size> footprint, const std::optional<Rows>& footprints, int within,
             bool nearest, bool leave_walls, const std::optional<Rows>& until, Distance margin) {
        return work({{footprint, {}, within, nearest, leave_walls, {}, margin}, footprints, until}, first...);
      },
      names..., nb::kw_only(), "footprint"_a = nb::none(), "footprints"_a = nb::none(), "within"_a = 0,
      "nearest"_a = false, "leave_walls"_a = false, "until"_a = nb::none(), "margin"_a = 0, help);
}

}  // namespace wf::python
