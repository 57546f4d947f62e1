// The `warfield` program: picks a subcommand, and turns its result or its error into output and an exit status.
#include <algorithm>
#include <array>
#include <csignal>
#include <iostream>
#include <new>

#include "command.hpp"
#include "warfield/error.hpp"

namespace wf::cli {
namespace {

struct Entry {
  std::string name;
  std::string description;
  std::unique_ptr<Command> command;
};

Status run(int count, const char* const* words) {
  const std::array entries{
      Entry{"info", "Show the version, the usable back ends and the instruction sets", info_command()},
      Entry{"check", "Run every stage on each back end here, and compare the results", check_command()},
      Entry{"influence", "Spread the influence of sources over a map", influence_command()},
      Entry{"flow", "Find the distance and the direction from every cell to the nearest goal", flow_command()},
      Entry{"path", "Find the cheapest path between two cells", path_command()},
      Entry{"scen", "Answer the queries of a Moving AI .scen file, and compare with their lengths", scen_command()},
      Entry{"battle", "Fight a scenario, a saved battle, or two armies on a map", battle_command()},
      Entry{"replay", "Fight a recorded battle again, and check it tick by tick", replay_command()},
  };

  Arguments arguments("Influence maps, flow fields and paths for huge armies, the same on GPU and CPU.");
  DeviceChoice choice;
  bool as_json = false;
  for (const Entry& entry : entries) {
    Flags flags = arguments.add_command(entry.name, entry.description);
    entry.command->declare(flags);
    choice.declare(flags);
    flags.toggle("--json", as_json, "Print one JSON object and nothing else");
  }
  const std::optional<std::string> name = arguments.parse(count, words);
  if (!name) return Status::done;

  Report report;
  const Status status = std::ranges::find(entries, *name, &Entry::name)->command->run(choice, report);
  report.set("backend", to_string(choice.open().backend()));
  report.print(as_json);
  return status;
}

int complain(Status status, std::string_view message) {
  // A file's name or a stray argument may hold a line break.
  std::cerr << "warfield: ";
  for (const char letter : message) std::cerr << (letter == '\n' ? ' ' : letter);
  std::cerr << '\n';
  return static_cast<int>(status);
}

}  // namespace
}  // namespace wf::cli

int main(int count, char** words) {
  using wf::cli::complain;
  using wf::cli::Status;
  // A write past the user's limit on file size then fails as on a full disk, and the part written is removed.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return static_cast<int>(wf::cli::run(count, words));
  } catch (const wf::Error& error) {
    return complain(error.cause() == wf::Error::Cause::input ? Status::bad_input : Status::failed, error.what());
  } catch (const std::bad_alloc&) {
    return complain(Status::failed, "out of memory");
  } catch (const std::exception& error) {
    return complain(Status::failed, error.what());
  }
}
