#include <fmt/core.h>

#include "host/paths/search_job.hpp"
#include "warfield/error.hpp"

namespace wf {
namespace {

using detail::SearchJob;

void search(const detail::FinderState& finder, Cell from, std::span<const Cell> goals, const PathOptions& options,
            Path& out) {
  SearchJob job(finder, from, goals, options, std::move(out));
  job.advance(SIZE_MAX);
  out = std::move(job.path());
}

}  // namespace

std::string to_string(PathStatus status) {
  constexpr const char* kNames[] = {"found", "partial", "unreachable", "start_blocked", "goal_blocked", "too_far"};
  return kNames[static_cast<int>(status)];
}

bool PathSearch::advance(std::size_t cells) {
  return state_->advance(std::max<std::size_t>(cells / (cpu::Tiles::kSide * cpu::Tiles::kSide), 1));
}

const Path& PathSearch::path() const {
  if (!state_->done()) throw Error("the search is not done: call advance until it returns true");
  return state_->path();
}

PathFinder::PathFinder(const CostSnapshot& costs) : state_(std::make_shared<detail::FinderState>()) { use(costs); }

void PathFinder::use(const CostSnapshot& costs) { state_->use(detail::Access::state(costs)); }
void PathFinder::prepare(int landmarks) { state_->landmarks.prepare(*state_->snapshot, landmarks); }
bool PathFinder::prepared() const { return state_->landmarks.valid() != nullptr; }

void PathFinder::find(Cell from, Cell to, Path& out, const PathOptions& options) const {
  detail::check_query(*state_->snapshot, from, {&to, 1}, options);
  search(*state_, from, {&to, 1}, options, out);
}

Path PathFinder::find(Cell from, Cell to, const PathOptions& options) const {
  return find_any(from, {&to, 1}, options);
}

Path PathFinder::find_any(Cell from, std::span<const Cell> goals, const PathOptions& options) const {
  detail::check_query(*state_->snapshot, from, goals, options);
  Path path;
  search(*state_, from, goals, options, path);
  return path;
}

void PathFinder::find(std::span<const PathQuery> queries, std::span<Path> out, const PathOptions& options) const {
  if (queries.size() != out.size()) {
    throw Error(fmt::format("there are {} queries, but room for {} paths", queries.size(), out.size()));
  }
  for (const PathQuery& query : queries) detail::check_query(*state_->snapshot, query.from, {&query.to, 1}, options);
  state_->snapshot->device->workers.for_each(queries.size(), [&](std::size_t i, int) {
    search(*state_, queries[i].from, {&queries[i].to, 1}, options, out[i]);
  });
}

std::vector<Path> PathFinder::find(std::span<const PathQuery> queries, const PathOptions& options) const {
  std::vector<Path> paths(queries.size());
  find(queries, paths, options);
  return paths;
}

PathSearch PathFinder::begin(Cell from, Cell to, const PathOptions& options) const {
  detail::check_query(*state_->snapshot, from, {&to, 1}, options);
  return detail::Access::make<PathSearch>(
      std::make_shared<SearchJob>(*state_, from, std::span<const Cell>(&to, 1), options));
}

}  // namespace wf
