// The `warfield` program: picks a subcommand and prints its result.
#include <algorithm>
#include <array>

#include "command.hpp"

#ifdef _WIN32
#include <windows.h>

#include <clocale>
#endif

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
      Entry{"sight", "Count the viewers that see each cell, past walls and over heights", sight_command()},
      Entry{"flow", "Find the distance and the direction from every cell to the nearest goal", flow_command()},
      Entry{"path", "Find the cheapest path between two cells", path_command()},
      Entry{"scen", "Answer the queries of a Moving AI .scen file, and compare with their lengths", scen_command()},
      Entry{"safest", "Find the cell with the least threat within a travel budget", safest_command()},
      Entry{"zones", "Cut a map into zones, and find the chokes between them", zones_command()},
      Entry{"crowd", "Walk agents to their goals, clear of walls and of each other", crowd_command()},
      Entry{"battle", "Fight a scenario, a saved battle, or two armies on a map", battle_command()},
      Entry{"replay", "Fight a recorded battle again, and check it tick by tick", replay_command()},
  };

  Arguments arguments("warfield", "Influence maps, flow fields and paths for huge armies, the same on GPU and CPU.");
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

}  // namespace
}  // namespace wf::cli

#ifdef _WIN32
// Only the wide arguments hold every letter. From here on, all text is UTF-8.
int wmain(int count, wchar_t** wide_words) {
  std::setlocale(LC_CTYPE, ".UTF8");
  SetConsoleOutputCP(CP_UTF8);
  std::vector<std::u8string> texts;
  std::vector<const char*> words;
  for (int i = 0; i < count; ++i) texts.push_back(std::filesystem::path(wide_words[i]).u8string());
  for (const std::u8string& text : texts) words.push_back(reinterpret_cast<const char*>(text.c_str()));
  return wf::cli::exit_status_of("warfield", [&] { return wf::cli::run(count, words.data()); });
}
#else
int main(int count, char** words) {
  return wf::cli::exit_status_of("warfield", [&] { return wf::cli::run(count, words); });
}
#endif
