#include "tests/emulator/launch.hpp"

#include <cstring>
#include <numeric>
#include <utility>

#include "tests/emulator/block.hpp"
#include "tests/emulator/device.hpp"
#include "tests/emulator/host_threads.hpp"
#include "tests/emulator/intrinsics.hpp"

namespace wf::emulator {
namespace {

// The limits of every GPU from sm_75 to sm_120.
constexpr dim3 max_grid(0x7FFFFFFF, 65535, 65535);
constexpr dim3 max_block(1024, 1024, 64);
constexpr std::size_t max_argument_bytes = 32764;

const KernelRecord* last_record = nullptr;

std::uint64_t volume(dim3 size) { return std::uint64_t{size.x} * size.y * size.z; }

void check_size(const char* what, dim3 size, dim3 limit) {
  if (volume(size) == 0 || size.x > limit.x || size.y > limit.y || size.z > limit.z) {
    fault(fmt::format("a {} of {} x {} x {} is not within 1 x 1 x 1 to {} x {} x {}", what, size.x, size.y, size.z,
                      limit.x, limit.y, limit.z));
  }
}

/// A step that reaches each of `count` places once when it is taken round and round.
std::uint64_t random_stride(std::uint64_t count) {
  std::uint64_t stride = 0;
  do {
    stride = device().random.next() % count;
  } while (std::gcd(stride, count) != 1);
  return stride;
}

}  // namespace

void refuse_host_words(const void* argument, std::size_t bytes, int position) {
  // A word counts as a pointer if it names a mapped page. Sizes and counts are too small to, and a hash or a pair of
  // numbers is most unlikely to, since the process fills so little of its address space.
  // AddressSanitizer maps all that lies lower.
  constexpr std::uintptr_t lowest_address = std::uintptr_t{1} << 45;
  for (std::size_t offset = 0; offset < bytes; offset += sizeof(void*)) {
    const void* word = nullptr;
    std::memcpy(&word, static_cast<const std::byte*>(argument) + offset, sizeof word);
    if (reinterpret_cast<std::uintptr_t>(word) >= lowest_address && !device().memory.owns(word) && is_mapped(word)) {
      fault(fmt::format("a host pointer was handed to the device, at byte {} of argument {}", offset, position));
    }
  }
}

void run_grid(const Launch& launch, const std::function<void()>& thread) {
  const DeviceWork work;
  device().stream(launch.stream);
  check_size("grid", launch.grid, max_grid);
  check_size("block", launch.block, max_block);
  check_limit("threads in a block", volume(launch.block), max_block_threads);
  check_limit("bytes of arguments", launch.argument_bytes, max_argument_bytes);

  if (fails(cudaErrorLaunchOutOfResources)) return;
  ++device().counters.launches;
  launch.kernel.launched = true;
  device().running = launch.kernel.name;
  gridDim = launch.grid;
  blockDim = launch.block;
  const std::uint64_t blocks = volume(launch.grid);
  const std::uint64_t stride = random_stride(blocks);
  const std::uint64_t first = device().random.next() % blocks;
  const std::uint64_t seed = device().random.next();
  const std::uint64_t workers = std::min<std::uint64_t>(blocks, device().host_threads);
  run_on_host_threads(workers, [&](std::size_t worker) {
    Random seeds(seed + worker);
    for (std::uint64_t turn = worker; turn < blocks; turn += workers) {
      blockIdx = position_in(launch.grid, (first + turn * stride) % blocks);
      run_block(thread, seeds.next());
    }
  });
  device().memory.check_patterns();
  device().running = {};
}

KernelRecord::KernelRecord(std::string_view signature) : previous(std::exchange(last_record, this)) {
  // Both gcc and clang end it with "Kernel = name]".
  name = signature.substr(signature.find("= ") + 2);
  name.remove_suffix(1);
}

std::vector<std::string> kernels_never_launched() {
  std::vector<std::string> names;
  for (const KernelRecord* record = last_record; record != nullptr; record = record->previous) {
    if (!record->launched) names.emplace_back(record->name);
  }
  return names;
}

void ThrustCall::begin(cudaStream_t stream, Kind kind) {
  device().stream(stream);
  if (fails(cudaErrorLaunchOutOfResources)) return;
  ++device().counters.launches;
  if (kind == waits) cudaStreamSynchronize(stream);
}

ThrustCall::~ThrustCall() { device().memory.check_patterns(); }

}  // namespace wf::emulator
