#include "map_flags.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include "warfield/error.hpp"

namespace wf::cli {
namespace {

constexpr const char* kHeading = "Reading the map";

std::vector<std::string> split_at_commas(const std::string& text) {
  std::vector<std::string> parts;
  std::istringstream stream(text + ',');
  for (std::string part; std::getline(stream >> std::ws, part, ',');) parts.push_back(part);
  return parts;
}

Flag true_or_false(Flags& flags, const std::string& name, std::optional<bool>& value, const std::string& help) {
  const auto accept = [&value](const std::string& text) {
    const bool yes = text == "true" || text == "yes";
    value = yes;
    return yes || text == "false" || text == "no";
  };
  return flags.custom(name, "true|false", "true or false", accept, help);
}

std::vector<Flag> declare_options(Flags& flags, MapOptions& options) {
  const auto accept_layers = [&options](const std::string& text) {
    const std::vector<std::string> names = split_at_commas(text);
    options.wall_layers.insert(options.wall_layers.end(), names.begin(), names.end());
    return std::ranges::none_of(names, &std::string::empty);
  };
  const auto accept_tiles = [&options](const std::string& text) {
    for (const std::string& part : split_at_commas(text)) {
      const std::optional<std::uint32_t> tile = parse_number<std::uint32_t>(part);
      if (!tile) return false;
      options.wall_tiles.push_back(*tile);
    }
    return true;
  };
  return {
      declare_scale(flags, "--scale", options.scale,
                    "Multiply the costs by S, and round them (in a scenario: map.scale)"),
      true_or_false(flags, "--header-row", options.header_row, "CSV: whether the first row holds labels"),
      true_or_false(flags, "--index-column", options.index_column, "CSV: whether the first column holds labels"),
      up_to(flags, "--wall-threshold", options.wall_threshold, kMaxCost + 1,
            "Pictures: a grey below N is a wall (default 32, or 1 with --grey-as-cost)"),
      flags.toggle("--invert", options.invert, "Pictures: swap dark and light"),
      flags.toggle("--grey-as-cost", options.grey_as_cost, "Pictures: the grey is the cost itself"),
      up_to(flags, "--unknown-cost", options.unknown_cost, kMaxCost,
            "ROS: the cost of unknown space (default 0, a wall)"),
      flags
          .custom("--wall-layers", "NAME,...", "names with commas between them", accept_layers,
                  "Tiled: every tile of these layers is a wall")
          .repeatable(),
      flags
          .custom("--wall-tiles", "ID,...", "tile ids with commas between them", accept_tiles,
                  "Tiled: these tiles are walls")
          .repeatable(),
  };
}

/// The options with which `load_map` gives a file's numbers as they stand.
MapOptions plain_numbers(const std::filesystem::path& file, std::string_view what) {
  const std::string extension = extension_of(file);
  if (extension == ".csv" || extension == ".tsv") return {.header_row = false, .index_column = false};
  if (extension == ".png" || extension == ".pgm") return {.grey_as_cost = true};
  if (extension == ".npy") return {};
  throw Error(fmt::format("{}: --{} must be a .npy, .csv, .tsv, .png or .pgm file", file.string(), what));
}

}  // namespace

void MapFlags::declare(Flags& flags) {
  flags.file("MAP", file_, kHelp, map_files).required();
  for (const Flag option : declare_options(flags, options_)) option.list_under(kHeading);
}

Flag MapFlags::declare(Flags& flags, const std::string& name, const std::string& help) {
  const Flag file = flags.file(name, file_, help, map_files);
  for (const Flag option : declare_options(flags, options_)) {
    option.list_under(kHeading);
    option.needs(file);
  }
  return file;
}

Flag declare_scale(Flags& flags, const std::string& name, std::optional<double>& scale, const std::string& help) {
  const auto accept = [&scale](const std::string& text) {
    scale = parse_number<double>(text).value_or(0);
    return *scale > 0 && std::isfinite(*scale);
  };
  return flags.custom(name, "S", "a number above 0", accept, help);
}

Grid<std::uint8_t> load_codes(const std::filesystem::path& file, Size map, std::string_view what, int most) {
  const Grid<Cost> numbers = load_map(file, plain_numbers(file, what));
  if (numbers.size() != map) {
    throw Error(fmt::format("{}: the {} is {} x {} cells, but the map is {} x {}", file.string(), what, numbers.width(),
                            numbers.height(), map.width, map.height));
  }
  Grid<std::uint8_t> codes(map);
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) {
      const Cost number = numbers[{x, y}];
      if (number > most) {
        throw Error(
            fmt::format("{}: the {} at ({}, {}) is {}, but must be 0 to {}", file.string(), what, x, y, number, most));
      }
      codes[{x, y}] = static_cast<std::uint8_t>(number);
    }
  }
  return codes;
}

bool named_like_a_map(const std::filesystem::path& file) {
  constexpr auto kExtensions =
      std::to_array<std::string_view>({".map", ".txt", ".npy", ".csv", ".tsv", ".png", ".pgm", ".bmp", ".jpg", ".jpeg",
                                       ".yaml", ".yml", ".tmx", ".tmj"});
  return std::ranges::count(kExtensions, extension_of(file)) > 0;
}

}  // namespace wf::cli
