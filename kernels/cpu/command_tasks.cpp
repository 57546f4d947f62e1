#include <hwy/cache_control.h>

#include "kernels/cpu/task_loops.hpp"
#include "kernels/tasks/command.hpp"

namespace wf::cpu {
namespace {

constexpr std::size_t kWindowsPerJob = 512;
constexpr std::size_t kPaintingsPerJob = 64;

/// Rows come in the order of the ids, and units lie in that of the map.
struct UnitPrefetch {
  template <class Rule>
  [[gnu::always_inline]] static void fetch(const Rule& rule, std::uint32_t row) {
    if constexpr (requires { rule.battle.units + rule.slots[row]; }) {
      if (rule.slots[row] != kernels::kNoSlot) hwy::Prefetch(rule.battle.units + rule.slots[row]);
    } else if constexpr (std::is_same_v<Rule, kernels::LocateUnits>) {
      const std::uint32_t slot = rule.index.buckets[rule.ids[row] & rule.index.mask];
      if (slot != kernels::kNoSlot) hwy::Prefetch(rule.units + slot);
    }
  }
};

/// A short copy of unknown length. A call to `memcpy` would take longer than the copy.
void copy_line(std::uint8_t* to, const std::uint8_t* from, std::size_t bytes) {
  constexpr std::size_t kVector = 16;
  if (bytes < kVector) return void(std::memcpy(to, from, bytes));
  for (std::size_t done = 0; done + kVector < bytes; done += kVector) std::memcpy(to + done, from + done, kVector);
  std::memcpy(to + bytes - kVector, from + bytes - kVector, kVector);
}

void copy_windows(const Workers& workers, std::size_t bytes, const kernels::CopyWindows& shared) {
  const std::size_t window_bytes = std::size_t{shared.line_bytes} * shared.lines;
  workers.for_each_chunk(bytes / window_bytes, kWindowsPerJob, [&](std::size_t begin, std::size_t end, int) {
    const kernels::CopyWindows rule = shared;
    for (std::size_t row = begin; row < end; ++row) {
      std::uint8_t* const out = rule.out + row * window_bytes;
      const std::uint8_t* const corner = rule.corners[row];
      if (corner == nullptr) std::memset(out, 0, window_bytes);
      for (std::size_t line = 0; corner != nullptr && line < rule.lines; ++line) {
        copy_line(out + line * rule.line_bytes, corner + line * rule.pitch, rule.line_bytes);
      }
    }
  });
}

}  // namespace

void for_each(const Workers& workers, std::size_t count, const kernels::CommandTask& task) {
  if (const auto* copy = std::get_if<kernels::CopyWindows>(&task.rule)) return copy_windows(workers, count, *copy);
  const bool paints = std::visit(
      [](const auto& rule) {
        return requires { rule.scene; };
      },
      task.rule);
  run_task<UnitPrefetch>(workers, count, task, paints ? kPaintingsPerJob : kIndicesPerJob);
}

}  // namespace wf::cpu
