#include "handles.hpp"
#include "records.hpp"

namespace wf::python {
namespace {

using namespace nb::literals;

constexpr std::size_t kQueriesPerSlice = 128;

struct PySearch {
  PathSearch it;
  std::unique_ptr<std::mutex> mutex = std::make_unique<std::mutex>();

  template <class Work>
  auto use(const Work& work) {
    return without_gil([&] {
      const std::lock_guard lock(*mutex);
      return work(it);
    });
  }
};

/// Binds `work(self, first, second, options)`, with the options as keywords.
template <class Class, class First, class Second, class Result>
void def_with_options(Class& type, const char* name, const char* first, const char* second,
                      Result (*work)(typename Class::Type&, First, Second, const PathOptions&), const char* help) {
  type.def(
      name,
      [work](typename Class::Type& self, First a, Second b, int unit_size, int within, bool nearest, bool smooth,
             std::optional<Size> footprint, int tolerance) {
        return work(self, a, b, {unit_size, within, nearest, smooth, footprint, tolerance});
      },
      nb::arg(first), nb::arg(second), nb::kw_only(), "unit_size"_a = 1, "within"_a = 0, "nearest"_a = false,
      "smooth"_a = false, "footprint"_a = nb::none(), "tolerance"_a = 0, help);
}

Path find(PyFinder& self, Cell start, Cell goal, const PathOptions& options) {
  return without_gil([&] { return self.search([&](const PathFinder& it) { return it.find(start, goal, options); }); });
}

Path find_any(PyFinder& self, Cell start, const ArrayLike& goals, const PathOptions& options) {
  const std::vector<Cell> cells = cells_from(goals, "goals");
  return without_gil(
      [&] { return self.search([&](const PathFinder& it) { return it.find_any(start, cells, options); }); });
}

std::vector<Path> find_many(PyFinder& self, const ArrayLike& starts, const ArrayLike& goals,
                            const PathOptions& options) {
  const std::vector<Cell> from = cells_from(starts, "starts");
  const std::vector<Cell> to = cells_from(goals, "goals");
  if (from.size() != to.size())
    throw Error("there are " + std::to_string(from.size()) + " starts, but " + std::to_string(to.size()) + " goals");
  std::vector<Path> paths(from.size());
  std::vector<PathQuery> queries;
  for (std::size_t first = 0; first < paths.size(); first += queries.size(), check_signals()) {
    queries.resize(std::min(kQueriesPerSlice, paths.size() - first));
    for (std::size_t i = 0; i < queries.size(); ++i) queries[i] = {from[first + i], to[first + i]};
    without_gil([&] {
      self.search(
          [&](const PathFinder& it) { it.find(queries, std::span(paths).subspan(first, queries.size()), options); });
    });
  }
  return paths;
}

PySearch begin(PyFinder& self, Cell start, Cell goal, const PathOptions& options) {
  return {
      without_gil([&] { return self.search([&](const PathFinder& it) { return it.begin(start, goal, options); }); })};
}

Ticket request(PathService& self, Cell start, Cell goal, const PathOptions& options) {
  return self.request(start, goal, options);
}

void bind_path(nb::module_& module) {
  nb::class_<Crossing>(module, "Crossing", "A link as a unit takes it.")
      .def(Record(Member{"link", &Crossing::link, "What `Terrain.link` returned."}, Member{"start", &Crossing::from},
                  Member{"end", &Crossing::to}));
  nb::class_<Path>(module, "Path", "It is true if it has cells.")
      .def_prop_ro(
          "cost", [](const Path& self) { return self.cells.empty() ? std::nullopt : std::optional(self.cost); },
          "CELL_DISTANCE to a cell of open ground.")
      .def_prop_ro(
          "cells", [](const Path& self) { return cells_to_numpy(self.cells); }, nb::rv_policy::move,
          "Rows of (x, y), with both ends.")
      .def_ro("links", &Path::links, nb::rv_policy::copy,
              "Those that it takes, in order. Both ends of each are in `cells`.")
      .def(
          "exposure",
          [](const Path& self, const PyLayer& threat) {
            const Exposure found = threat.use([&](const Layer& layer) { return exposure(self, layer); });
            return std::pair{found.total, found.peak};
          },
          "threat"_a, "The layer's total along the way, and its peak.")
      .def("__bool__", [](const Path& self) { return !self.cells.empty(); })
      .def("__repr__",
           [](const Path& self) {
             return "<warfield.Path: " + to_string(self.status) + ", " + std::to_string(self.cells.size()) + " cells>";
           })
      .def(Record(Member{"status", &Path::status,
                         "'found', 'partial', 'unreachable', 'start_blocked', 'goal_blocked' or 'too_far'."},
                  Member{"cost", &Path::cost}, Member{"cells", &Path::cells}, Member{"links", &Path::links}));
}

}  // namespace

void bind_paths(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> released;
  bind_path(module);
  nb::class_<PySearch>(module, "PathSearch", "A search that is done a little at a time.")
      .def(
          "advance",
          [](PySearch& self, std::size_t cells) { return self.use([&](PathSearch& it) { return it.advance(cells); }); },
          "cells"_a, "Returns whether it is done.")
      .def_prop_ro("path", [](PySearch& self) { return self.use([](PathSearch& it) { return it.path(); }); });

  nb::class_<PyFinder> finder(module, "PathFinder", "A* on a snapshot of costs. Cells are (x, y).");
  finder.def(nb::init<const CostSnapshot&>(), "costs"_a)
      .def(
          "use",
          [](PyFinder& self, const CostSnapshot& costs) {
            const std::lock_guard lock(self.mutex);
            self.it.use(costs);
          },
          "costs"_a, released, "Moves on to newer costs.")
      .def(
          "prepare",
          [](PyFinder& self, int landmarks) {
            const std::lock_guard lock(self.mutex);
            self.it.prepare(landmarks);
          },
          "landmarks"_a = 32, released, "Makes searches faster, on these costs and on later ones.");
  finder.def_prop_ro("prepared", [](const PyFinder& self) {
    return without_gil([&] { return self.search(std::mem_fn(&PathFinder::prepared)); });
  });
  def_with_options(finder, "find", "start", "goal", find, "The cheapest path.");
  def_with_options(finder, "find_any", "start", "goals", find_any, "To whichever goal is cheapest to get to.");
  def_with_options(finder, "find_many", "starts", "goals", find_many, "A path for each pair, on the device's threads.");
  def_with_options(finder, "begin", "start", "goal", begin, "A search with a budget.");

  nb::class_<PathResult>(module, "PathResult")
      .def(Record(Member{"ticket", &PathResult::ticket}, Member{"version", &PathResult::version},
                  Member{"path", &PathResult::path}));
  nb::class_<PathService> service(module, "PathService", "Searches on threads of its own.");
  service
      .def(
          "__init__",
          [](PathService* self, const CostSnapshot& costs, int threads, int lockstep_ticks, int landmarks) {
            without_gil([&] { new (self) PathService(costs, {threads, lockstep_ticks, landmarks}); });
          },
          "costs"_a, nb::kw_only(), "threads"_a = 1, "lockstep_ticks"_a = 0, "landmarks"_a = 0)
      .def("publish", &PathService::publish, "costs"_a, released)
      .def("cancel", &PathService::cancel, "ticket"_a)
      .def("tick", &PathService::tick, released, "The results that are due. After a SearchError, call it again.")
      .def("finish", &PathService::finish, released, "Waits for all requests so far.");
  def_with_options(service, "request", "start", "goal", request, "Returns a ticket.");
}

}  // namespace wf::python
