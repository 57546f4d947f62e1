#include "parsers.hpp"

#include <unistd.h>

#include <fstream>

#include "host/maps/files/text.hpp"
#include "map_parsers.hpp"
#include "tests/library/battle/forgery.hpp"
#include "warfield/warfield.hpp"

namespace wf::test {
namespace {

struct Scratch {
  Scratch(const std::string& extension, std::string_view bytes)
      : file(std::filesystem::temp_directory_path() / ("warfield-fuzz-" + std::to_string(getpid()) + "." + extension)) {
    std::ofstream(file, std::ios::binary) << bytes;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { unlink(file.c_str()); }

  std::filesystem::path file;
};

/// The input is a save without its checksum, of a crowd that follows one field.
void restore_crowd(const Device& device, std::string_view bytes) {
  Terrain terrain(device, Grid<Cost>({20, 12}, kOpenGround));
  terrain.fill({{10, 0}, {1, 8}}, kWall);
  const CostMap costs(terrain);
  FlowField field(terrain, {.any_angle = true});
  field.solve(costs, Cell{17, 2});
  const std::array<std::reference_wrapper<const FlowField>, 1> fields{field};
  CrowdSimulator::restore(costs, sealed(std::string(bytes)), fields).step(2);
}

void restore_snapshot(const Device& device, std::string_view bytes) {
  const CostSnapshot costs = CostSnapshot::restore(device, bytes);
  std::ignore = PathFinder(costs).find({0, 0}, {costs.size().width - 1, costs.size().height - 1}, {.nearest = true});
}

void parse(const std::string& extension, std::string_view bytes) {
  static const Device device = Device::cpu({.threads = 1});
  constexpr int kTicks = 5;
  // "save1" and "replay1" are of format 1, and the other two of format 2.
  const auto packed = [&](const char* mark) {
    const char format = extension.ends_with('1') ? 1 : 2;
    return forged(mark + std::string{format, 0, 0, 0, 1, 0, 0, 0}, std::string(bytes));
  };
  if (extension.starts_with("save")) return Battle::restore(device, packed("WFBATTLE")).run(kTicks);
  if (extension.starts_with("replay")) return Replay(device, Scratch(extension, packed("WFREPLAY")).file).run(kTicks);
  if (extension == "crowd") return restore_crowd(device, bytes);
  if (extension == "snapshot") return restore_snapshot(device, bytes);
  if (extension == "agents") {
    load_agents(Scratch("csv", bytes).file, Grid<Cost>({200, 100}, kOpenGround));
    return;
  }
  if (extension != "toml" && extension != "csv" && extension != "scen") return parse_map(extension, bytes);

  const Scratch scratch(extension, bytes);
  if (extension == "toml") {
    // A few digits could ask for a map that takes minutes to make.
    ScenarioOptions options;
    if (files::lowered(bytes).find("size") != std::string::npos) options.settings = {{"map.size", "[24, 16]"}};
    Battle(device, load_scenario(scratch.file, options)).run(kTicks);
  } else if (extension == "csv") {
    load_sources(scratch.file, {200, 100});
    load_viewers(scratch.file, {200, 100});
  } else {
    load_queries(scratch.file);
  }
}

}  // namespace

bool parses(const std::string& extension, std::string_view bytes) {
  try {
    parse(extension, bytes);
    return true;
  } catch (const Error& error) {
    if (error.cause() != Error::Cause::input) throw;
    return false;
  }
}

}  // namespace wf::test
