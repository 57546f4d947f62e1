#include "host/battle/regiments/guides.hpp"

#include "kernels/tasks/battle.hpp"

namespace wf::detail {
namespace {

constexpr int kCellsPerBatch = 1 << 21;
constexpr int kRoomBehind = 6;

}  // namespace

void Guides::solve(std::span<const RegimentState> regiments) {
  solved_.resize(regiments.size());
  std::map<int, std::vector<int>> by_side;
  for (int index = 0; index < std::ssize(regiments); ++index) {
    const GuidePlan plan = regiments[index].formed() ? regiments[index].guide : GuidePlan{};
    Solved& guide = solved_[index];
    if (guide.plan == plan && guide.walls == battlefield_.version()) continue;
    if (guide.plan.side != plan.side) guide.distances.reset();
    guide.plan = plan;
    guide.walls = battlefield_.version();
    if (plan.side > 0) by_side[plan.side].push_back(index);
  }
  for (const auto& [side, indices] : by_side) {
    const std::size_t at_once = kCellsPerBatch / (side * side);
    for (std::size_t done = 0; done < indices.size(); done += at_once) {
      solve_batch(regiments, std::span(indices).subspan(done, std::min(at_once, indices.size() - done)));
    }
  }
}

std::shared_ptr<const DeviceLinks> Guides::links_within(const GuidePlan& plan, int mover) const {
  const Area window{plan.corner, {plan.side, plan.side}};
  std::vector<kernels::Arc> arcs;
  for (const kernels::Arc& arc : links_of(table_of(battlefield_.links(mover))).by_start) {
    if (!window.contains(arc.from) || !window.contains(arc.to)) continue;
    // A guide knows no costs, so a link counts for no more than the straight way over open ground.
    const auto length = static_cast<Distance>(kernels::walk_length(arc.to - arc.from));
    arcs.push_back({arc.from - plan.corner, arc.to - plan.corner, std::min(arc.cost, 2 * length), arc.link});
  }
  return to_device(backend_, LinkTable::of(std::move(arcs)));
}

void Guides::solve_batch(std::span<const RegimentState> regiments, std::span<const int> batch) {
  const int side = solved_[batch.front()].plan.side;
  const Size size{side, side};
  std::vector<Plane<Cost>>& windows = windows_[side];
  while (windows.size() < batch.size()) windows.emplace_back(backend_, size, kWall);

  std::vector<kernels::CropWalls::Job> jobs;
  std::vector<Goal> goals;
  for (const int index : batch) {
    Solved& guide = solved_[index];
    const int mover = battlefield_.mover_of(regiments[index].kind);
    if (!guide.distances) guide.distances.emplace(backend_, size, 0xFF);
    guide.links = links_within(guide.plan, mover);
    jobs.push_back({battlefield_.costs(mover), guide.plan.corner, windows[jobs.size()].view()});
    goals.push_back({guide.plan.goal - guide.plan.corner});
  }
  const auto runs = static_cast<std::uint32_t>(kernels::RowRuns::grid(size).cells());
  backend_.for_each(runs * batch.size(), kernels::CropWalls{jobs_(jobs).data(), runs});

  const std::span<const Goal> on_device = goals_(goals);
  std::vector<kernels::Field> fields;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const Solved& guide = solved_[batch[i]];
    fields.push_back({windows[i].view(), on_device.subspan(i, 1), guide.distances->view(), {}});
    if (guide.links) fields.back().links = guide.links->view;
  }
  backend_.integrate(fields);
}

kernels::Guide Guides::guide_of(int index, const RegimentState& regiment) const {
  const Solved& guide = solved_[index];
  if (!guide.distances) return {};
  const int to_goal = 2 * kernels::walk_length(guide.plan.goal - regiment.middle());
  const int half_depth = regiment.depth / 2 * static_cast<int>(kCellDistance);
  return {.distances = guide.distances->view(),
          .corner = guide.plan.corner,
          .goal = guide.plan.goal,
          .front = static_cast<Distance>(std::max(to_goal - half_depth, 0)),
          .rear = static_cast<Distance>(to_goal + half_depth) + (kRoomBehind + regiment.width / 8) * kCellDistance,
          .links = guide.links ? guide.links->view : kernels::Links{}};
}

}  // namespace wf::detail
