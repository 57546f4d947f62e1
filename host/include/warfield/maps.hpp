// Maps and sources from files or from a seed, and layers to files. docs/files.md has the formats.
// A bad file throws an `Error` that names the file, the place and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "warfield/grid.hpp"

namespace wf {

/// Reads a `.map`, `.txt`, `.png` or `.npy` file, told apart by its extension in any letter case.
WARFIELD_API Grid<Cost> load_map(const std::filesystem::path& file);

/// A battlefield of rivers, ridges, woods, towns and roads, the same for a size and a seed on every machine.
/// Its costs are those of `ground`; deep water, rock and houses are walls.
WARFIELD_API Grid<Cost> generate_map(Size size, std::uint64_t seed);

/// The kinds of ground on a generated map, besides `kOpenGround` (meadows, roads and bridges).
namespace ground {
inline constexpr Cost kField = 2;  ///< Crops, and the hedges along roads.
inline constexpr Cost kHill = 3;
inline constexpr Cost kWood = 4;
inline constexpr Cost kShallows = 5;  ///< Fords, brooks and river banks.
inline constexpr Cost kScree = 6;
}  // namespace ground

/// Reads the sources of a CSV file, for a map of that size: those of one faction, or all if `faction` is empty.
/// Throws if no row has that faction.
WARFIELD_API std::vector<Source> load_sources(const std::filesystem::path& file, Size map,
                                              std::string_view faction = {});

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

/// Writes a NumPy array indexed `[y, x]`, as `save_file` does. T is `Cost`, `Distance`, `Direction` or `Influence`.
template <class T>
WARFIELD_API void save_npy(const std::filesystem::path& file, const Grid<T>& grid);

}  // namespace wf
