#include <hwy/cache_control.h>

#include "kernels/cpu/task_loops.hpp"
#include "kernels/tasks/fields.hpp"

namespace wf::cpu {
namespace {

struct FieldPrefetch : NoPrefetch {
  using NoPrefetch::fetch;

  /// A heading reads up to five rows of distances. Unless this is inlined early, gcc finds no effect and drops it.
  [[gnu::always_inline]] static void fetch(const kernels::FindHeadings& rule, std::uint32_t index) {
    const Vec2 position = rule.positions[index];
    if (!rule.on_map(position)) return;
    const Cell at{static_cast<int>(position.x), static_cast<int>(position.y)};
    for (int row = -2; row <= 2; ++row) hwy::Prefetch(&rule.field.distances[at + Cell{0, row}]);
    for (int row = -1; row <= 1; ++row) hwy::Prefetch(&rule.field.directions[at + Cell{0, row}]);
  }
};

}  // namespace

void for_each(const Workers& workers, std::size_t count, const kernels::FieldTask& task) {
  run_task<FieldPrefetch>(workers, count, task);
}

void mark_links_and_goals(const Workers& workers, const kernels::Field& field) {
  // They are no `FieldTask`, because the GPU marks a whole batch of fields with kernels of its own.
  using Marking = kernels::TaskOf<kernels::MarkLinks, kernels::MarkGoals>;
  run_task<NoPrefetch>(workers, field.links.by_start.size(), Marking(kernels::MarkLinks{field}));
  run_task<NoPrefetch>(workers, field.goals.size(), Marking(kernels::MarkGoals{field}));
}

void reduce(const Workers& workers, std::size_t count, const kernels::FieldReduction& reduction) {
  run_reduction(workers, count, reduction);
}

}  // namespace wf::cpu
