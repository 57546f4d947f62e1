// Pictures of maps and of what happens on them, drawn on the host.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "warfield/agents.hpp"
#include "warfield/battle.hpp"
#include "warfield/colour.hpp"
#include "warfield/grid.hpp"
#include "warfield/zones.hpp"

namespace wf {

/// A pale colour for each of that many zones, unlike those of the zones beyond its chokes.
WARFIELD_API std::vector<Colour> zone_colours(std::size_t zones, std::span<const Choke> chokes);

/// A map's terrain as `Picture` draws it, stretched or squeezed to any size.
WARFIELD_API Grid<Colour> shade_terrain(const Grid<Cost>& map, Size pixels);

/// The bytes of a PNG file.
WARFIELD_API std::string encode_png(const Grid<Colour>& pixels);

/// Writes a PNG file, as `save_file` does.
WARFIELD_API void save_png(const std::filesystem::path& file, const Grid<Colour>& pixels);

/// A map, with layers drawn over it in the order of the calls. A small map is enlarged, and a large one is reduced to
/// at most 2048 pixels a side. Every layer must have the map's size, and every cell must be on the map.
class WARFIELD_API Picture {
 public:
  /// Draws the terrain: as a landscape if no cost is above `ground::kScree`, otherwise darker where the cost is higher.
  explicit Picture(const Grid<Cost>& map);
  /// Draws a battle's ground, its territory and its units. `BattlePainter` has more choices.
  explicit Picture(const Battle& battle);

  /// Red where the layer is positive and blue where it is negative, fading towards 0.
  void draw_influence(const Grid<Influence>& influence);

  /// Tints the open cells of `map` from dark green, if low, to pale, if high. Shades the slopes as if lit from the top
  /// left, and draws contour lines.
  void draw_elevation(const Grid<Elevation>& elevation, const Grid<Cost>& map);

  /// Darkens the cells where `seen` is not above 0, and marks the viewers.
  void draw_sight(const Grid<Influence>& seen, std::span<const Cell> viewers = {});

  /// A tint from near to far, lines of equal distance, arrows, a mark on each goal, and one on each cell
  /// where a link is to be taken. Goal cells that touch are shown as one area.
  void draw_flow(const Grid<Distance>& distances, const Grid<Direction>& directions);

  /// Draws a line through `cells`, from a white mark to a yellow one. `cells` is empty if there is no path.
  void draw_path(Cell from, Cell to, std::span<const Cell> cells);
  /// The same for a path that takes links, which are drawn as `draw_links` does.
  void draw_path(Cell from, Cell to, std::span<const Cell> cells, std::span<const Crossing> links);

  /// A dotted line for each link, from a large mark where it is entered to a small one where it is left.
  void draw_links(std::span<const Crossing> links);

  /// Tints each cell with the colour of the faction that holds it.
  void draw_territory(const Grid<std::uint8_t>& territory);

  /// Tints each zone, so that those on the two sides of a choke differ.
  void draw_zones(const Grid<ZoneId>& labels, std::span<const Choke> chokes);
  /// A red line across each choke, or a red disc if the line would be too short to see.
  void draw_chokes(std::span<const Choke> chokes);
  /// A yellow dot on each cell.
  void draw_seal(std::span<const Cell> cells);

  /// Units in their factions' colours. Those that are fighting glow, so that the front shows, and those that flee are
  /// paler.
  void draw_units(std::span<const Unit> units);

  /// A thin line through an agent's positions, from a dot at the first. Team t has the colour of faction t % 8.
  void draw_track(std::span<const Vec2> positions, std::uint8_t team);
  /// Agents as discs of their true sizes, in their teams' colours.
  void draw_agents(std::span<const Agent> agents);

  [[nodiscard]] const Grid<Colour>& pixels() const { return pixels_; }
  /// The pixel in the middle of a cell.
  [[nodiscard]] Cell pixel_of(Cell cell) const;

  void save(const std::filesystem::path& file) const { save_png(file, pixels_); }

 private:
  Size map_;
  Grid<Colour> pixels_;
};

}  // namespace wf
