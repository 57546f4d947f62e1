// Maps, sources and agents from files or from a seed, and layers to files. docs/files.md has the formats.
// A bad file throws an `Error` that names the file, the place and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "warfield/agents.hpp"
#include "warfield/grid.hpp"

namespace wf {

/// What a map's file does not say itself. An option that is set but does not apply to the file's format is an error.
struct MapOptions {
  /// Every format: multiplies each cost, as in `checked_cost`; above 0. Without it a fractional cost is refused.
  std::optional<double> scale{};
  /// CSV and TSV grids: whether the first row holds the columns' labels. Needed only where the file is ambiguous.
  std::optional<bool> header_row{};
  /// CSV and TSV grids: whether the first column holds the rows' labels. Needed only where the file is ambiguous.
  std::optional<bool> index_column{};
  /// Pictures: a grey below this is a wall, after inverting; 0 to 256, where white is 255. With `grey_as_cost` it is in
  /// the file's own greys, 0 to 65536. The default is 32, or 1 with `grey_as_cost`.
  std::optional<int> wall_threshold{};
  /// Pictures: swaps dark and light, so that white is a wall.
  bool invert = false;
  /// Pictures: the grey itself is the cost, with 16 bits where the file has them.
  bool grey_as_cost = false;
  /// ROS maps: the cost of unknown space, before `scale`; 0 to 65535. The default is 0, a wall.
  std::optional<Cost> unknown_cost{};
  /// Tiled maps: any tile in a layer or a group of one of these names is a wall.
  std::vector<std::string> wall_layers{};
  /// Tiled maps: these tiles are walls, by their ids as the file's data has them, without the flip bits. With this
  /// option a `.csv` file is read as Tiled's export.
  std::vector<std::uint32_t> wall_tiles{};
};

/// Reads a map in the format that its extension names, in any letter case: `.txt`, `.map`, `.npy`, a grid (`.csv`,
/// `.tsv`), a picture (`.png`, `.pgm`, `.bmp`, `.jpg`, `.jpeg`), a ROS map (`.yaml`, `.yml`) or Tiled's (`.tmx`,
/// `.tmj`).
WARFIELD_API Grid<Cost> load_map(const std::filesystem::path& file, const MapOptions& options = {});

/// Reads heights from a `.npy` array, or from the greys of a picture (`.png`, `.pgm`, `.bmp`, `.jpg`, `.jpeg`), with 16
/// bits where the file has them. Each goes through `checked_elevation`. With `map`, the file must have that size.
WARFIELD_API Grid<Elevation> load_elevation(const std::filesystem::path& file, std::optional<double> scale = {},
                                            std::optional<Size> map = {});

/// The file itself, and then the others that `load_map` would read for it, whether or not they exist: a ROS map's
/// picture, or a Tiled map's external tilesets. A file that cannot be read or parsed gives only itself.
WARFIELD_API std::vector<std::filesystem::path> map_files(const std::filesystem::path& file);

/// A battlefield of rivers, ridges, woods, towns and roads, the same for a size and a seed on every machine.
/// Its costs are those of `ground`; deep water, rock and houses are walls.
WARFIELD_API Grid<Cost> generate_map(Size size, std::uint64_t seed);

/// The same map with its heights, from 0 on the rivers to about 100 on the ridges. Woods are opaque. Deep water and
/// rock are clear, so rock hides only by its height.
WARFIELD_API Landscape generate_landscape(Size size, std::uint64_t seed);

/// The kinds of ground on a generated map, besides `kOpenGround` (meadows, roads and bridges).
namespace ground {
inline constexpr Cost kField = 2;  ///< Crops, and the hedges along roads.
inline constexpr Cost kHill = 3;
inline constexpr Cost kWood = 4;
inline constexpr Cost kShallows = 5;  ///< Fords, brooks and river banks.
inline constexpr Cost kScree = 6;
}  // namespace ground

/// Reads the sources of a CSV file, for a map of that size: those of one faction, or all if `faction` is empty.
/// The faction's letter case does not count. Throws if no row has that faction.
WARFIELD_API std::vector<Source> load_sources(const std::filesystem::path& file, Size map,
                                              std::string_view faction = {});
/// The same, but only the columns x, y and reach count. Each row becomes a `sight` source that adds 1 to all it sees.
WARFIELD_API std::vector<Source> load_viewers(const std::filesystem::path& file, Size map,
                                              std::string_view faction = {});

/// A row of a file of agents.
struct AgentRow {
  Agent agent;
  std::optional<Vec2> goal{};  ///< On the map, and outside the walls unless the agent flies.
  bool hold = false;           ///< It is to hold its place. It then has no goal.

  friend bool operator==(const AgentRow&, const AgentRow&) = default;
};

/// Reads one or more agents and their goals on that map from a CSV file.
WARFIELD_API std::vector<AgentRow> load_agents(const std::filesystem::path& file, const Grid<Cost>& map);

/// A row of a Moving AI `.scen` file.
struct WARFIELD_API MapQuery {
  Cell from;
  Cell to;
  double length = 0;  ///< The published length, in cells. Between two different cells, 0 means that there is no path.

  /// Whether a path's cost, or `kNoDistance` for no path, equals the published length apart from rounding.
  [[nodiscard]] bool matches(Distance cost) const;

  friend bool operator==(const MapQuery&, const MapQuery&) = default;
};

struct MapQueries {
  std::filesystem::path map;  ///< Where the map should be: its base name, beside the `.scen` file.
  Size size;                  ///< The map's size according to the rows. Every query lies within it.
  std::vector<MapQuery> queries;
};

/// Reads a `.scen` file of one or more queries, all on one map.
WARFIELD_API MapQueries load_queries(const std::filesystem::path& file);

/// Writes the parts one after another. An earlier file of that name is replaced only once the new one is complete; a
/// symbolic link is followed, and a pipe or a device is written to as it is. Failure is `Error::Cause::disk`.
WARFIELD_API void save_file(const std::filesystem::path& file, std::initializer_list<std::string_view> parts);

/// Writes a NumPy array indexed `[y, x]`, as `save_file` does. T is `Cost`, `Distance`, `Direction`, `Influence` or
/// `float`.
template <class T>
WARFIELD_API void save_npy(const std::filesystem::path& file, const Grid<T>& grid);

}  // namespace wf
