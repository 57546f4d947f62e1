#include "kernels/cpu/backend.hpp"

#include <fmt/core.h>
#include <hwy/contrib/sort/vqsort.h>

#include <chrono>
#include <cstring>
#include <numeric>

#include "kernels/cpu/bands.hpp"
#include "kernels/cpu/memory.hpp"
#include "kernels/cpu/repairer.hpp"
#include "kernels/cpu/spreader.hpp"
#include "kernels/cpu/tasks.hpp"
#include "kernels/tasks/fields.hpp"

namespace wf::cpu {
namespace {

using kernels::View;

constexpr std::size_t kCellsPerJob = 1 << 15;

class SteadyStopwatch final : public kernels::Stopwatch {
 public:
  void mark(int index) override { marks_[index] = std::chrono::steady_clock::now(); }
  double seconds(int from, int to) override { return std::chrono::duration<double>(marks_[to] - marks_[from]).count(); }

 private:
  std::array<std::chrono::steady_clock::time_point, kMarks> marks_;
};

class CpuBackend final : public kernels::Backend {
 public:
  CpuBackend(const Simd& simd, const Workers& workers)
      : simd_(simd),
        workers_(workers),
        spreader_(simd, workers),
        solvers_(workers.count(), Solver(simd)),
        repairers_(workers.count(), Repairer(simd)) {}

  [[nodiscard]] std::string name() const override {
    return fmt::format("CPU, {}, {} thread{}", simd_.name(), workers_.count(), workers_.count() == 1 ? "" : "s");
  }
  [[nodiscard]] void* stream() const override { return nullptr; }
  void synchronize() override {}
  std::unique_ptr<kernels::Stopwatch> make_stopwatch() override { return std::make_unique<SteadyStopwatch>(); }

  [[nodiscard]] bool shares_host_memory() const override { return true; }
  void* allocate(std::size_t bytes) override { return allocate_on_host(bytes); }
  void release(void* memory, std::size_t bytes) noexcept override { release_on_host(memory, bytes); }
  [[nodiscard]] std::size_t room() const override { return room_on_host(); }

  void copy(const kernels::Copy& copy) override {
    for (std::size_t row = 0; row < copy.rows && copy.bytes > 0; ++row) {
      std::memcpy(static_cast<char*>(copy.to) + row * copy.to_pitch,
                  static_cast<const char*>(copy.from) + row * copy.from_pitch, copy.bytes);
    }
  }
  void download(const kernels::SquareDownload& download) override {
    const std::span<const Cell> squares = download.squares;
    const auto pitch = static_cast<std::size_t>(download.to.pitch);
    // Squares that lie side by side are copied together.
    for (std::size_t first = 0, last = 0; first < squares.size(); first = ++last) {
      while (last + 1 < squares.size() && squares[last + 1] == squares[last] + Cell{1, 0}) ++last;
      const Cell corner = download.bytes_of(squares[first]).corner;
      const Area end = download.bytes_of(squares[last]);
      copy({kernels::Transfer::to_host, &download.to[corner], &download.from[corner],
            static_cast<std::size_t>(end.corner.x + end.size.width - corner.x),
            static_cast<std::size_t>(end.size.height), pitch, pitch});
    }
  }
  void fill(void* memory, std::uint8_t byte, std::size_t bytes) override {
    if (bytes > 0) std::memset(memory, byte, bytes);
  }

  void spread(const kernels::SpreadJob& spreading) override {
    const View<const std::int64_t> sums = spreader_.spread(spreading);
    if (sums.data != nullptr) for_each(sums.size.cells(), kernels::ClampSums{sums, spreading.layer});
  }

  void accumulate(const kernels::SpreadJob& spreading, View<std::int64_t> sums) override {
    spreader_.add(spreading, sums, false);
  }

  void blend_potential(const kernels::Blend& blend, View<Influence> out, kernels::SquareSet extent) override {
    for_each_area(out.size, extent, [&](Area area) { cpu::blend_potential(simd_, blend, out, area); });
  }
  void blend_costs(const kernels::Blend& blend, View<const Cost> terrain, View<Cost> out,
                   kernels::SquareSet extent) override {
    for_each_area(out.size, extent, [&](Area area) { cpu::blend_costs(simd_, blend, terrain, out, area); });
  }

  void widen_costs(View<const Cost> costs, int unit_size, View<Cost> out, kernels::SquareSet extent) override {
    for_each_area(out.size, extent, [&](Area area) { cpu::widen_costs(simd_, costs, unit_size, out, area); });
  }

  void integrate(std::span<const kernels::Field> fields) override {
    workers_.for_each(fields.size(), [&](std::size_t index, int worker) { solve_afresh(fields[index], worker); });
  }

  void orient(std::span<const kernels::Field> fields) override {
    for (const kernels::Field& field : fields) {
      for_each_area(field.costs.size, {}, [&](Area area) { write_directions(simd_, field, area); });
      mark_links_and_goals(workers_, field);
    }
  }

  /// Each field's directions are written while its distances are still in the cache.
  void solve(std::span<const kernels::Field> fields) override {
    if (std::ssize(fields) < workers_.count()) return Backend::solve(fields);
    workers_.for_each(fields.size(), [&](std::size_t index, int worker) { solve_and_orient(fields[index], worker); });
    for (const kernels::Field& field : fields) mark_links_and_goals(workers_, field);
  }

  void repair(std::span<const kernels::FieldRepair> repairs) override {
    workers_.for_each(repairs.size(), [&](std::size_t index, int worker) {
      if (!repairers_[worker].repair(repairs[index], solvers_[worker])) solve_and_orient(repairs[index].field, worker);
    });
    for (const kernels::FieldRepair& repair : repairs) mark_links_and_goals(workers_, repair.field);
  }

  void for_each(std::size_t count, const kernels::FieldTask& task) override { cpu::for_each(workers_, count, task); }
  void for_each(std::size_t count, const kernels::BattleTask& task) override { cpu::for_each(workers_, count, task); }
  void for_each(std::size_t count, const kernels::CommandTask& task) override { cpu::for_each(workers_, count, task); }
  void for_each(std::size_t count, const kernels::CrowdTask& task) override {
    cpu::for_each(workers_, simd_, count, task);
  }
  void reduce(std::size_t count, const kernels::FieldReduction& reduction) override {
    cpu::reduce(workers_, count, reduction);
  }
  void reduce(std::size_t count, const kernels::BattleReduction& reduction) override {
    cpu::reduce(workers_, count, reduction);
  }

  void exclusive_scan(std::uint32_t* values, std::size_t count) override {
    std::exclusive_scan(values, values + count, values, 0U);
  }

  void sort_by_key(std::uint32_t* keys, std::uint32_t* values, std::size_t count) override {
    pairs_.resize(count);
    for (std::size_t i = 0; i < count; ++i) pairs_[i] = std::uint64_t{keys[i]} << 32 | values[i];
    sorter_(pairs_.data(), count, hwy::SortAscending());
    for (std::size_t i = 0; i < count; ++i) {
      keys[i] = static_cast<std::uint32_t>(pairs_[i] >> 32);
      values[i] = static_cast<std::uint32_t>(pairs_[i]);
    }
  }

 private:
  void solve_afresh(const kernels::Field& field, int worker) {
    if (!field.seeded) fill(field.distances.data, 0xFF, kernels::row_bytes(field.distances, field.costs.size.height));
    solvers_[worker].solve({field});
    if (!field.until.empty()) solvers_[worker].trim(field);
  }

  void solve_and_orient(const kernels::Field& field, int worker) {
    solve_afresh(field, worker);
    write_directions(simd_, field, {{}, field.costs.size});
  }

  template <class Job>
  void for_each_area(Size size, kernels::SquareSet extent, const Job& job) {
    if (extent.whole) {
      const std::size_t rows = kCellsPerJob / size.width + 1;
      return workers_.for_each_chunk(size.height, rows, [&](std::size_t first, std::size_t end, int) {
        job(Area{{0, static_cast<int>(first)}, {size.width, static_cast<int>(end - first)}});
      });
    }
    workers_.for_each_chunk(extent.squares.size(), kCellsPerJob / kernels::Squares::kCells,
                            [&](std::size_t first, std::size_t end, int) {
                              for (const Cell square : extent.squares.subspan(first, end - first))
                                job(kernels::area_of(square, size));
                            });
  }

  Simd simd_;
  const Workers& workers_;
  Spreader spreader_;
  std::vector<Solver> solvers_;  ///< By worker.
  std::vector<Repairer> repairers_;
  hwy::Sorter sorter_;
  std::vector<std::uint64_t> pairs_;
};

}  // namespace

std::unique_ptr<kernels::Backend> make_backend(const Simd& simd, const Workers& workers) {
  return std::make_unique<CpuBackend>(simd, workers);
}

}  // namespace wf::cpu
