// What every subcommand is, and what it is given.
#pragma once

#include <memory>
#include <optional>

#include "flags.hpp"
#include "report.hpp"
#include "warfield/device.hpp"

namespace wf::cli {

/// The exit statuses.
enum class Status { done = 0, no = 1, bad_input = 2, failed = 3 };

/// Runs a program's work. An error becomes one line on standard error, and its status.
int exit_status_of(std::string_view program, const std::function<Status()>& work);

/// The device that --backend, --threads and --simd ask for.
class DeviceChoice {
 public:
  void declare(Flags& flags);

  /// Opens it on the first call. A GPU takes a while to start, so commands read their input first.
  const Device& open();

  [[nodiscard]] std::optional<Backend> backend() const { return backend_; }  ///< None for "auto".
  [[nodiscard]] const DeviceOptions& options() const { return options_; }

 private:
  std::optional<Backend> backend_;
  DeviceOptions options_;
  std::optional<Device> device_;
};

/// A GPU, or why there is none to use.
struct CudaProbe {
  std::optional<Device> device;
  std::string obstacle;
};
CudaProbe probe_cuda(const DeviceOptions& options);

class Command {
 public:
  Command() = default;
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  Command(Command&&) = delete;
  Command& operator=(Command&&) = delete;
  virtual ~Command() = default;

  virtual void declare(Flags& /*flags*/) {}
  /// Returns `done` or `no`, and throws for the other statuses.
  virtual Status run(DeviceChoice& choice, Report& report) = 0;
};

std::unique_ptr<Command> info_command();
std::unique_ptr<Command> check_command();
std::unique_ptr<Command> influence_command();
std::unique_ptr<Command> sight_command();
std::unique_ptr<Command> flow_command();
std::unique_ptr<Command> path_command();
std::unique_ptr<Command> scen_command();
std::unique_ptr<Command> safest_command();
std::unique_ptr<Command> zones_command();
std::unique_ptr<Command> crowd_command();
std::unique_ptr<Command> battle_command();
std::unique_ptr<Command> replay_command();

}  // namespace wf::cli
