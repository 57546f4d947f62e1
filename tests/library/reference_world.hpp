// Movers, footprints and links by the plainest algorithms. It shares no code with the library.
#pragma once

#include <map>

#include "reference.hpp"
#include "warfield/flow.hpp"

namespace wf::reference {

struct World {
  Grid<Cost> costs;
  Grid<Surface> surface;
  std::map<LinkId, Link> links{};
};

/// A world as one mover sees it.
class Graph {
 public:
  /// `added` is blended in with weight 1, unless it is empty.
  Graph(const World& world, const Mover& mover, const Grid<Influence>& added = {});

  struct Edge {
    Cell to;
    std::int64_t cost;
    Direction direction;
    LinkId link;
  };
  /// The steps by direction, and then the links by age.
  [[nodiscard]] std::vector<Edge> edges_from(Cell at) const;
  /// The edges that end on a cell, each turned round.
  [[nodiscard]] std::vector<Edge> edges_into(Cell at) const { return edges_at(at, true); }

  /// Dijkstra's algorithm: from each cell to the goals, and from one cell to each.
  [[nodiscard]] Grid<Distance> distances_to(std::span<const Goal> goals) const;
  [[nodiscard]] Grid<Distance> distances_from(Cell start) const;

  /// The edge to take in a field; one to the cell itself, with `kArrived` or `kNoDirection`, if there is none.
  [[nodiscard]] Edge way_on(const Grid<Distance>& distances, const Grid<Distance>& starts, Cell at) const;
  /// Each cell's least start among the goals.
  [[nodiscard]] Grid<Distance> starts_of(std::span<const Goal> goals) const;

  /// The square of the distance that `within` and `nearest` measure, for a unit on a cell.
  [[nodiscard]] int squared_gap(Cell at, Cell goal, std::optional<Size> footprint) const;
  /// The cells on which a unit has reached a goal.
  [[nodiscard]] std::vector<Goal> goal_cells(std::span<const Goal> goals, const FieldOptions& options) const;
  /// Those, or with `nearest` and none in reach of the start, the closest cells that are.
  [[nodiscard]] std::vector<Goal> ends_from(Cell start, std::span<const Goal> goals, const FieldOptions& options) const;

  Grid<Cost> costs;

 private:
  [[nodiscard]] bool open(Cell at) const { return costs.size().contains(at) && costs[at] != kWall; }
  [[nodiscard]] Grid<Distance> search(std::span<const Goal> seeds, bool backward) const;
  [[nodiscard]] std::vector<Edge> edges_at(Cell at, bool backward) const;

  Mover mover_;
  std::multimap<std::pair<int, int>, Edge> leaving_;
  std::multimap<std::pair<int, int>, Edge> entering_;
};

Grid<Influence> influence(const Grid<Cost>& map, std::span<const AreaSource> areas, bool over_walls);

}  // namespace wf::reference
