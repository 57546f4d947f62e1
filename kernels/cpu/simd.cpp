#include "kernels/cpu/simd.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "warfield/error.hpp"

namespace wf::cpu {

std::vector<std::string> Simd::names() {
  std::vector<std::string> names;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

Simd::Simd(const std::string& name) {
  const auto upper = [](unsigned char letter) { return std::toupper(letter); };
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if (name.empty() || std::ranges::equal(name, std::string_view(hwy::TargetName(target)), {}, upper, upper)) {
      target_ = target;
      return;
    }
  }
  throw Error(fmt::format("the instruction set is \"{}\", but this processor has {}", name, fmt::join(names(), ", ")));
}

}  // namespace wf::cpu
