// The one interface between the library and the two back ends.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "kernels/rules/blend.hpp"
#include "kernels/rules/support.hpp"

namespace wf::kernels {

// These are defined in kernels/tasks/, so that only the files that name a rule depend on it.
struct FieldTask;
struct FieldReduction;
struct BattleTask;
struct BattleReduction;
struct CommandTask;
struct CrowdTask;

enum class Transfer { to_device, to_host, on_device };

/// `rows` runs of `bytes` each, whose starts lie a pitch of bytes apart.
struct Copy {
  Transfer transfer;
  void* to;
  const void* from;
  std::size_t bytes;
  std::size_t rows = 1;
  std::size_t to_pitch = 0;
  std::size_t from_pitch = 0;
};

/// Some squares of a layer in device memory, for the same cells of a layer in host memory.
struct SquareDownload {
  View<std::byte> to;  ///< Both views are of the bytes of the cells, so their widths and pitches count bytes.
  View<const std::byte> from;
  int cell_bytes;
  std::span<const Cell> squares;  ///< Row by row, in host memory.

  /// The bytes of a square that are on the map.
  WARFIELD_RULE Area bytes_of(Cell square) const {
    const Area cells = area_of(square, {to.size.width / cell_bytes, to.size.height});
    return {{cells.corner.x * cell_bytes, cells.corner.y}, {cells.size.width * cell_bytes, cells.size.height}};
  }
};

/// Records when the queued work reaches a mark, without blocking.
class Stopwatch {
 public:
  static constexpr int kMarks = 48;

  Stopwatch() = default;
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  virtual ~Stopwatch() = default;

  virtual void mark(int index) = 0;
  /// Waits for the second mark.
  virtual double seconds(int from, int to) = 0;
};

/// Work is done in the order of the calls. Pointers are to device memory, and arguments have been checked.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual void* stream() const = 0;
  virtual void synchronize() = 0;
  virtual std::unique_ptr<Stopwatch> make_stopwatch() = 0;

  /// Whether device memory is the host's own, so that reading it needs no copy and no wait.
  [[nodiscard]] virtual bool shares_host_memory() const = 0;
  /// Aligned to 64 bytes, and not cleared.
  virtual void* allocate(std::size_t bytes) = 0;
  virtual void release(void* memory, std::size_t bytes) noexcept = 0;
  /// The most bytes that could still be allocated.
  [[nodiscard]] virtual std::size_t room() const = 0;
  /// Host memory may be reused on return, so a copy to the host blocks.
  virtual void copy(const Copy& copy) = 0;
  /// Blocks once, however many squares there are.
  virtual void download(const SquareDownload& download) = 0;
  virtual void fill(void* memory, std::uint8_t byte, std::size_t bytes) = 0;

  virtual void spread(const SpreadJob& spreading) = 0;
  /// Adds to what is there: to `sums` if they have data, and otherwise to the layer, in which nothing will overflow.
  virtual void accumulate(const SpreadJob& spreading, View<std::int64_t> sums) = 0;
  /// The extent is not empty.
  virtual void blend_potential(const Blend& blend, View<Influence> out, SquareSet extent) = 0;
  virtual void blend_costs(const Blend& blend, View<const Cost> terrain, View<Cost> out, SquareSet extent) = 0;
  /// Writes `cost_under_square` for each cell of the extent.
  virtual void widen_costs(View<const Cost> costs, int unit_size, View<Cost> out, SquareSet extent) = 0;
  /// The fields are of one size, and the span itself is in host memory. Blocks until the device is done.
  virtual void integrate(std::span<const Field> fields) = 0;
  /// Writes the directions of such fields. It does not wait.
  virtual void orient(std::span<const Field> fields) = 0;
  /// Does both.
  virtual void solve(std::span<const Field> fields) {
    integrate(fields);
    orient(fields);
  }
  /// Brings distances and directions up to date, for fields that are not seeded and have no `until`. Otherwise it is
  /// like `integrate`.
  virtual void repair(std::span<const FieldRepair> repairs) = 0;

  virtual void for_each(std::size_t count, const FieldTask& task) = 0;
  virtual void for_each(std::size_t count, const BattleTask& task) = 0;
  virtual void for_each(std::size_t count, const CommandTask& task) = 0;
  virtual void for_each(std::size_t count, const CrowdTask& task) = 0;
  /// These two block until the device is done. `kernels::reduce` calls them.
  virtual void reduce(std::size_t count, const FieldReduction& reduction) = 0;
  virtual void reduce(std::size_t count, const BattleReduction& reduction) = 0;
  /// Where the values rise at the start, equal keys keep their order. Otherwise they may end in any.
  virtual void sort_by_key(std::uint32_t* keys, std::uint32_t* values, std::size_t count) = 0;
  /// Replaces each value with the sum of those before it.
  virtual void exclusive_scan(std::uint32_t* values, std::size_t count) = 0;
};

/// Throws an `Error` with the reason if that GPU is not usable, or if the build has no CUDA.
std::unique_ptr<Backend> make_cuda_backend(int gpu);

}  // namespace wf::kernels
