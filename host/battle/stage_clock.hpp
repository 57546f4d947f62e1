#pragma once

#include <array>
#include <utility>

#include "kernels/backend.hpp"
#include "warfield/battle.hpp"

namespace wf::detail {

/// Sums a tick's time by stage. Work done early, for an observer, counts towards the next tick. A tick only records
/// marks, which are read on demand, so timing it never blocks on the GPU.
class StageClock {
 public:
  using Stage = double StageTimes::*;

  explicit StageClock(kernels::Backend& backend) : watch_(backend.make_stopwatch()) {}

  /// A stage that runs within another is not counted for that one too.
  template <class Work>
  void time(Stage stage, const Work& work) {
    const Stage outer = stage_;
    enter(stage);
    work();
    enter(outer);
  }

  void end_tick() {
    last_ = std::exchange(running_, {.first_mark = last_.first_mark});
    stage_ = nullptr;
  }

  /// Blocks until the device is done.
  [[nodiscard]] StageTimes last() {
    read(last_);
    return last_.times;
  }

 private:
  static constexpr int kMarksPerLap = kernels::Stopwatch::kMarks / 2;

  struct Lap {
    int first_mark = 0;
    int marks = 0;
    std::array<Stage, kMarksPerLap> begun{};  ///< By mark; null for time outside any stage.
    StageTimes times{};                       ///< Of the marks that have been read.
  };

  void enter(Stage stage) {
    if (running_.marks == kMarksPerLap - 1) {
      mark(nullptr);
      read(running_);
    }
    mark(stage_ = stage);
  }

  void mark(Stage stage) {
    watch_->mark(running_.first_mark + running_.marks);
    running_.begun[running_.marks++] = stage;
  }

  void read(Lap& lap) {
    const int marks = std::exchange(lap.marks, 0);
    for (int i = 0; i + 1 < marks; ++i) {
      if (lap.begun[i] != nullptr)
        lap.times.*lap.begun[i] += watch_->seconds(lap.first_mark + i, lap.first_mark + i + 1);
    }
  }

  std::unique_ptr<kernels::Stopwatch> watch_;
  Stage stage_ = nullptr;
  Lap running_;
  Lap last_{.first_mark = kMarksPerLap};
};

}  // namespace wf::detail
