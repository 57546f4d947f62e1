// The frames of a strategy game: buildings, the repair of its groups' fields, moving threats, paths and steering.
#include <fmt/core.h>

#include "game_script.hpp"
#include "job.hpp"
#include "warfield/live.hpp"

namespace wf::bench {
namespace {

constexpr std::size_t kCheckedFrames = 4;
constexpr FieldOptions kMarch{.within = 2, .leave_walls = true};

/// What the game and its baseline both keep.
struct GameWorld {
  GameWorld(const Scene& scene, const Device& device, int frames)
      : script(game_script(scene.map, frames)), terrain(script.terrain(device)), threatened(terrain, script.movers[0]) {
    for (const Mover& mover : script.movers) costs.emplace_back(terrain, mover);
  }

  /// Evenly spaced frames, of which the last is the game's last.
  [[nodiscard]] bool is_checked(std::size_t frame) const {
    return (frame + 1) * kCheckedFrames % script.frames.size() < kCheckedFrames;
  }
  void edit(const GameScript::Frame& frame) {
    if (frame.edit) terrain.edit(frame.edit->corner, frame.edit->costs);
  }
  void check(const Path& path) { digest = digest_of(std::array<std::size_t, 2>{path.cost, path.cells.size()}, digest); }

  GameScript script;
  Terrain terrain;
  CostMap threatened;
  std::vector<CostMap> costs;  ///< For each mover, without the threat.
  std::vector<Step> steps;
  Digest digest = 0;
};

/// Works out the checked frames from scratch, with no repair, live layer or landmark. Only the solves are timed.
void solve_checked_frames(GameWorld& world) {
  const GameScript& script = world.script;
  std::vector<FlowField> fields;
  while (fields.size() < script.groups.size()) fields.emplace_back(world.terrain);
  const auto solve_all = [&] {
    for (std::size_t index = 0; index < fields.size(); ++index)
      fields[index].solve(world.costs[script.groups[index].mover], script.groups[index].goal, kMarch);
  };
  solve_all();  // The first solves allocate, so they are not timed.
  for (std::size_t index = 0; index < script.frames.size(); ++index) {
    const GameScript::Frame& frame = script.frames[index];
    world.edit(frame);
    if (!world.is_checked(index)) continue;
    world.steps.push_back({seconds_for(world.terrain.device(), solve_all)});
    for (const FlowField& field : fields) world.digest = digest_of_field(field, world.digest);
    InfluenceMap threat(world.terrain);
    threat.spread(frame.threats);
    world.threatened.blend({{threat, 1}});
    for (const Path& path : PathFinder(world.threatened.snapshot()).find(frame.paths)) world.check(path);
  }
}

class Game {
 public:
  Game(const Scene& scene, const Device& device, int frames)
      : world_(scene, device, frames), threat_(world_.terrain), finder_(world_.threatened.snapshot()) {
    finder_.prepare();
    for (const CostMap& costs : world_.costs) caches_.emplace_back(costs, world_.script.groups.size());
    for (const GameScript::Group& group : world_.script.groups)
      groups_.push_back({caches_[group.mover].to(group.goal, kMarch), group.camp});
  }

  void play() {
    for (std::size_t index = 0; index < world_.script.frames.size(); ++index) {
      world_.steps.push_back(time_frame(world_.script.frames[index]));
      move_units();
      for (const Path& path : paths_) {
        paths_found_ += path.cells.empty() ? 0 : 1;
        path_cells_ += path.cells.size();
      }
      if (!world_.is_checked(index)) continue;
      for (const Group& group : groups_) world_.digest = digest_of_field(*group.field, world_.digest);
      for (const Path& path : paths_) world_.check(path);
    }
  }

  [[nodiscard]] GameWorld& world() { return world_; }
  [[nodiscard]] std::string note() const {
    return fmt::format("{} paths found, of {} cells in the mean; units arrived {} times and took links {} times",
                       paths_found_, path_cells_ / std::max<std::size_t>(paths_found_, 1), arrivals_, links_taken_);
  }

 private:
  struct Group {
    std::shared_ptr<const FlowField> field;
    std::vector<Cell> units;
    std::vector<Direction> headings = std::vector<Direction>(units.size());
    std::vector<Crossing> crossings{};  ///< For the units that are told to take a link, in their order.
  };

  /// Every call of warfield in a frame.
  Step time_frame(const GameScript::Frame& frame) {
    Step step;
    const auto stage = [&](const char* name, const std::function<void()>& work) {
      step.seconds += step.stages.emplace_back(name, seconds_for(world_.terrain.device(), work)).second;
    };
    stage("edit", [&] { world_.edit(frame); });
    stage("repairs", [&] {
      for (FieldCache& cache : caches_) cache.refresh();
    });
    stage("threats", [&] {
      for (SourceId id = 0; id < frame.threats.size(); ++id) threat_.set(id, frame.threats[id]);
      threat_.apply();
      world_.threatened.blend({{threat_, 1}});
    });
    stage("snapshot", [&] { finder_.use(world_.threatened.snapshot()); });
    paths_.resize(frame.paths.size());
    stage("paths", [&] {
      for (std::size_t i = 0; i < paths_.size(); ++i) finder_.find(frame.paths[i].from, frame.paths[i].to, paths_[i]);
    });
    stage("steering", [&] {
      for (Group& group : groups_) steer(group);
    });
    step.stages.emplace_back("whole", step.seconds);
    return step;
  }

  static void steer(Group& group) {
    group.field->steer(group.units, group.headings);
    std::vector<Cell> at_links;
    for (std::size_t unit = 0; unit < group.units.size(); ++unit) {
      if (group.headings[unit] == kTakeLink) at_links.push_back(group.units[unit]);
    }
    if (!at_links.empty()) group.crossings = group.field->link_at(at_links);
  }

  void move_units() {
    for (std::size_t index = 0; index < groups_.size(); ++index) {
      Group& group = groups_[index];
      auto crossing = group.crossings.begin();
      for (std::size_t unit = 0; unit < group.units.size(); ++unit) {
        Cell& at = group.units[unit];
        if (group.headings[unit] == kArrived) {
          at = world_.script.groups[index].camp[unit];
          ++arrivals_;
        } else if (group.headings[unit] == kTakeLink) {
          at = crossing++->to;
          ++links_taken_;
        } else {
          at = at + step_of(group.headings[unit]);
        }
      }
    }
  }

  GameWorld world_;
  LiveInfluence threat_;
  PathFinder finder_;
  std::vector<FieldCache> caches_;
  std::vector<Group> groups_;
  std::vector<Path> paths_;
  std::size_t paths_found_ = 0;
  std::size_t path_cells_ = 0;
  std::size_t arrivals_ = 0;
  std::size_t links_taken_ = 0;
};

}  // namespace

Job game_job(int frames) {
  const auto baseline = [=](const Scene& scene) -> Workload {
    const auto world = std::make_shared<GameWorld>(scene, baseline_column().device, frames);
    return {[=] { solve_checked_frames(*world); }, [=] { return world->digest; }, {world, &world->steps}};
  };
  const auto ours = [=](const Scene& scene, const Column& column) -> Workload {
    const auto game = std::make_shared<Game>(scene, column.device, frames);
    return {[=] { game->play(); },
            [=] { return game->world().digest; },
            {game, &game->world().steps},
            [=] { return game->note(); }};
  };
  return {"game_frame", {{"30 full solves", baseline}}, ours, Job::Gpu::always_transfers, false};
}

}  // namespace wf::bench
