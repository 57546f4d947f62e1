// The choice of instruction set. Highway keeps one choice for the whole process; here each device has its own.
#pragma once

#include <hwy/targets.h>

#include <cstdint>
#include <string>
#include <vector>

namespace wf::cpu {

class Simd {
 public:
  /// The instruction sets that both this build and this processor support, best first.
  static std::vector<std::string> names();

  /// An empty name selects the best. Throws if the name is not among `names()`.
  explicit Simd(const std::string& name);

  [[nodiscard]] std::string name() const { return hwy::TargetName(target_); }

  /// This target's entry of a `HWY_DISPATCH_TABLE`.
  template <class Function, std::size_t Entries>
  [[nodiscard]] Function pick(const Function (&table)[Entries]) const {
    hwy::ChosenTarget chosen;
    chosen.Update(target_);
    return table[Entries == 1 ? 0 : chosen.GetIndex()];
  }

 private:
  std::int64_t target_ = 0;
};

}  // namespace wf::cpu
