// Makes `warfield-emulated` list the kernels that it never launched, in the file that WARFIELD_EMULATOR_UNLAUNCHED
// names.
#include <cstdlib>
#include <fstream>

#include "tests/emulator/emulator.hpp"

namespace {

[[gnu::destructor]] void list_unlaunched_kernels() {
  const char* file = std::getenv("WARFIELD_EMULATOR_UNLAUNCHED");  // NOLINT(concurrency-mt-unsafe)
  if (file == nullptr) return;
  std::ofstream list(file);
  for (const std::string& name : wf::emulator::kernels_never_launched()) list << name << '\n';
}

}  // namespace
