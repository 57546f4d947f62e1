#include "kernels/cpu/simd.hpp"

#include <fmt/format.h>
#include <strings.h>

#include "warfield/error.hpp"

namespace wf::cpu {

std::vector<std::string> Simd::names() {
  std::vector<std::string> names;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

Simd::Simd(const std::string& name) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if (name.empty() || strcasecmp(name.c_str(), hwy::TargetName(target)) == 0) {
      target_ = target;
      return;
    }
  }
  throw Error(fmt::format("the instruction set is \"{}\", but this processor has {}", name, fmt::join(names(), ", ")));
}

}  // namespace wf::cpu
