#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <memory>

#include "baselines.hpp"
#include "bordered.hpp"

namespace wf::bench {
namespace {

struct Edge {
  Distance cost;
};
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Edge, boost::no_property,
                                                 std::uint32_t, std::uint32_t>;

struct Search {
  explicit Search(const Grid<Cost>& map) : vertices(map.size(), kNoVertex) {
    std::vector<Cell> cells;
    for (int y = 0; y < map.height(); ++y) {
      for (int x = 0; x < map.width(); ++x) {
        if (map[{x, y}] == kWall) continue;
        vertices[{x, y}] = static_cast<std::uint32_t>(cells.size());
        cells.push_back({x, y});
      }
    }
    const Bordered costs(map);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> ends;
    std::vector<Edge> edges;
    for (const Cell at : cells) {
      costs.for_each_step(costs.index(at), [&](Cell step, int to, int length) {
        ends.emplace_back(vertices[at], vertices[at + step]);
        edges.push_back({static_cast<Distance>((map[at] + costs[to]) * length)});
      });
    }
    graph = Graph(boost::edges_are_sorted, ends.begin(), ends.end(), edges.begin(), cells.size());
    distances.resize(cells.size());
  }

  void solve(Cell goal) {
    boost::dijkstra_shortest_paths_no_color_map(
        graph, vertices[goal], boost::weight_map(get(&Edge::cost, graph)).distance_map(distances.data()));
  }

  [[nodiscard]] Grid<Distance> read() const {
    Grid<Distance> field = vertices;
    for (Distance& value : field.values()) value = value == kNoVertex ? kNoDistance : distances[value];
    return field;
  }

  static constexpr std::uint32_t kNoVertex = UINT32_MAX;
  Grid<std::uint32_t> vertices;
  Graph graph;
  std::vector<Distance> distances;
};

}  // namespace

FieldBaseline boost_dijkstra(const Grid<Cost>& map) {
  const auto search = std::make_shared<Search>(map);
  return {[search](Cell goal) { search->solve(goal); }, [search] { return search->read(); }};
}

}  // namespace wf::bench
