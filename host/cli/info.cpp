// `warfield info`: what this build can do on this machine.
#include <fmt/ranges.h>

#include "command.hpp"

namespace wf::cli {
namespace {

class InfoCommand final : public Command {
 public:
  Status run(DeviceChoice& choice, Report& report) override {
    const Device& device = choice.open();
    const CudaProbe cuda = probe_cuda(choice.options());
    const std::vector<std::string> targets = Device::simd_targets();

    std::vector<std::string> backends{to_string(Backend::cpu)};
    if (cuda.device) backends.push_back(to_string(Backend::cuda));
    report.set("version", version());
    report.set("backends", backends);
    report.set("simd", device.simd());
    report.set("simd_targets", targets);
    report.set("threads", device.threads());
    report.set("device", device.name());
    if (!cuda.device) report.set("cuda_unusable", cuda.obstacle);

    report.say("warfield " + version());
    report.say(fmt::format("cpu:    {}", fmt::join(targets, ", ")));
    report.say("cuda:   " + (cuda.device ? cuda.device->name() : cuda.obstacle));
    report.say(fmt::format("in use: {} ({})", to_string(device.backend()), device.name()));
    return Status::done;
  }
};

}  // namespace

std::unique_ptr<Command> info_command() { return std::make_unique<InfoCommand>(); }

}  // namespace wf::cli
