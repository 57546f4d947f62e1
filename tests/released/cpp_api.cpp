// Uses each public C++ declaration of 0.1.0, by its released name. If this file does not compile, link or pass, the
// source of a program written for that release would break. Functions are called and their addresses are never taken,
// since they may gain overloads and default arguments.
#include <concepts>

#include "cpp_checks.hpp"
#include "warfield/battle.hpp"
#include "warfield/costs.hpp"
#include "warfield/device.hpp"
#include "warfield/error.hpp"
#include "warfield/export.h"
#include "warfield/flow.hpp"
#include "warfield/grid.hpp"
#include "warfield/layers.hpp"
#include "warfield/live.hpp"
#include "warfield/maps.hpp"
#include "warfield/orders.hpp"
#include "warfield/path_service.hpp"
#include "warfield/paths.hpp"
#include "warfield/picture.hpp"
#include "warfield/replay.hpp"
#include "warfield/scenario.hpp"
#include "warfield/sights.hpp"
#include "warfield/tactics.hpp"
#include "warfield/terrain.hpp"
#include "warfield/types.hpp"
#include "warfield/warfield.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define AGGREGATE(Type, ...)                \
  {                                         \
    using T = Type;                         \
    check_aggregate<T>(#Type, __VA_ARGS__); \
  }
#define M(name, ...) member(#name, &T::name, __VA_ARGS__)
#define CONSTANT(Type, name, value) static_assert(std::is_same_v<decltype(name), const Type> && name == value)
// NOLINTEND(bugprone-macro-parentheses)

namespace released {

using namespace wf;
using std::int64_t, std::size_t, std::uint64_t, std::uint8_t;
using std::optional, std::span, std::string, std::vector;
using File = std::filesystem::path;

// ---- Aliases, constants and enumerations ----

static_assert(std::is_same_v<Cost, std::uint16_t> && std::is_same_v<Distance, std::uint32_t>);
static_assert(std::is_same_v<Direction, uint8_t> && std::is_same_v<Influence, std::int32_t>);
static_assert(std::is_same_v<UnitId, std::uint32_t> && std::is_same_v<SourceId, uint64_t>);
static_assert(std::is_same_v<Ticket, uint64_t>);
static_assert(std::is_same_v<Moment::Layers, span<const std::reference_wrapper<const Layer>>>);

CONSTANT(Cost, kWall, 0);
CONSTANT(Cost, kOpenGround, 1);
CONSTANT(Cost, kMaxCost, 65535);
CONSTANT(Cost, ground::kField, 2);
CONSTANT(Cost, ground::kHill, 3);
CONSTANT(Cost, ground::kWood, 4);
CONSTANT(Cost, ground::kShallows, 5);
CONSTANT(Cost, ground::kScree, 6);
CONSTANT(Distance, kCellDistance, 140);
CONSTANT(Distance, kMaxDistance, 0x7FFFFFFF);
CONSTANT(Distance, kNoDistance, 0xFFFFFFFF);
CONSTANT(Direction, kArrived, 8);
CONSTANT(Direction, kNoDirection, 255);
CONSTANT(int, kMaxSide, 16384);
CONSTANT(size_t, kMaxCount, 16'000'000);
CONSTANT(int, kMaxFactions, 8);
CONSTANT(int, kMaxStrength, 16383);
CONSTANT(int, kMaxReach, 255);
CONSTANT(int, kMaxLandmarks, 64);
CONSTANT(size_t, kMaxTerms, 16);
CONSTANT(double, kMaxWeight, 65536);
CONSTANT(uint8_t, kNobody, 255);

static_assert(counts_up<uint8_t>(Spread::walk, Spread::disc, Spread::square));
static_assert(counts_up<uint8_t>(FalloffId::linear));
static_assert(counts_up<int>(Backend::cpu, Backend::cuda));
static_assert(counts_up<int>(Error::Cause::input, Error::Cause::device, Error::Cause::disk, Error::Cause::memory));
static_assert(counts_up<int>(FieldStatus::ok, FieldStatus::too_far));
static_assert(counts_up<int>(PathStatus::found, PathStatus::partial, PathStatus::unreachable, PathStatus::start_blocked,
                             PathStatus::goal_blocked, PathStatus::too_far));
static_assert(counts_up<uint8_t>(Sample::territory, Sample::influence, Sample::cost, Sample::distance,
                                 Sample::direction));
static_assert(counts_up<uint8_t>(Control::ai, Control::player));
static_assert(counts_up<uint8_t>(Stance::assault, Stance::hold, Stance::territory, Stance::reach));
static_assert(counts_up<uint8_t>(Activity::free, Activity::fleeing, Activity::halted, Activity::on_errand,
                                 Activity::in_group));
static_assert(counts_up<uint8_t>(Ending::none, Ending::elimination, Ending::objective, Ending::time_limit));
static_assert(counts_up<uint8_t>(BattleFile::other, BattleFile::save, BattleFile::replay));

// ---- Traits, and what works at compile time ----

static_assert(kAllCopyable<Device, Terrain, CostSnapshot, Grid<Cost>, Picture, Error, DeviceSpan<Cell>>);
static_assert(kAllMovable<InfluenceMap, LiveInfluence, PotentialField, InfluenceMemory, Forecast, Moment, CostMap,
                          FlowField, FieldCache, PathFinder, PathSearch, PathService, Battle, Replay>);
static_assert(std::derived_from<Error, std::runtime_error> && std::derived_from<SourceLayer, Layer>);
static_assert(std::derived_from<InfluenceMap, SourceLayer> && std::derived_from<LiveInfluence, SourceLayer>);
static_assert(std::derived_from<PotentialField, Layer> && std::derived_from<InfluenceMemory, Layer> &&
              std::derived_from<Forecast, Layer>);

template <class... T>
constexpr bool kAllComparable = (std::equality_comparable<T> && ...);
static_assert(kAllComparable<Cell, Size, Area, Source, Grid<Cost>, Terrain, Lens, Crowd, Path, PathResult, Spot,
                             Moment::Shift, MapQuery, Colour, Refusal, Unit, FactionStatus, CellPotential>);

// Users copy arrays of these to a device.
template <class... T>
constexpr bool kAllTriviallyCopyable = (std::is_trivially_copyable_v<T> && ...);
static_assert(kAllTriviallyCopyable<Cell, Size, Area, Source, Goal, DeviceGrid<Cost>, DeviceSpan<Cell>>);

static_assert(Cell{1, 2} + Cell{3, 5} == Cell{4, 7} && Cell{3, 5} - Cell{1, 2} == Cell{2, 3});
static_assert(Size{3, 2}.cells() == 6 && Size{3, 2}.contains({2, 1}) && Area{{1, 1}, {2, 2}}.contains({2, 2}));
static_assert(step_of(1) == Cell{1, 1});
static_assert(Lens{{{1, 1}, {5, 4}}, 2}.blocks() == Size{3, 2} &&
              Lens{{{1, 1}, {5, 4}}, 2}.cell_of({0, 0}) == Cell{2, 2});
static_assert(Size{1, 2} != Size{} && Area{{1, 2}, {}} != Area{} && Source{{1, 2}} != Source{} &&
              Lens{{}, 2} != Lens{} && Crowd{1} != Crowd{} && Colour{1} != Colour{});

// ---- Orders ----

using Action = std::variant<Move, Follow, Attack, Halt, MoveGroup, Summon, BuildWall, RemoveWall>;

/// A user's visitor has no case for anything else, so the variant may never grow.
struct EachAction {
  int operator()(const Move&) const { return 0; }
  int operator()(const Follow&) const { return 1; }
  int operator()(const Attack&) const { return 2; }
  int operator()(const Halt&) const { return 3; }
  int operator()(const MoveGroup&) const { return 4; }
  int operator()(const Summon&) const { return 5; }
  int operator()(const BuildWall&) const { return 6; }
  int operator()(const RemoveWall&) const { return 7; }
};

int visit_action(const Order& order) { return std::visit(EachAction{}, order.action); }

// ---- Functions. These are compiled and linked, but never run. ----

void use_devices_and_grids(const Device& device, const DeviceOptions& options, Grid<Cost>& grid, Cell* cells) {
  is<string>(version(), to_string(Backend::cpu), device.name(), device.simd());
  is<Device>(Device::best(), Device::best(options), Device::cpu(), Device::cpu(options), Device::cuda(),
             Device::cuda(options));
  is<vector<string>>(Device::simd_targets());
  is<Backend>(device.backend());
  is<int>(device.threads());
  is<void*>(device.stream());
  device.synchronize();

  const DeviceSpan on_device(cells, size_t{2});
  is<const DeviceSpan<Cell>&>(on_device);
  is<Cell*>(on_device.data());
  is<const Cell*>(DeviceSpan<const Cell>(cells, 2).data());
  is<size_t>(on_device.size());

  const Error error("text", Error::Cause::disk);
  is<Error::Cause>(error.cause());
  static_assert(noexcept(error.cause()));

  const Grid<Cost>& fixed = grid;
  is<Grid<Cost>>(Grid<Cost>(), Grid<Cost>({2, 2}, 1), Grid<Cost>(Size{2, 2}));
  is<Size>(checked_size({1, 1}), fixed.size());
  is<Cell>(checked_cell({0, 0}, {1, 1}, "the goal"));
  is<Area>(checked_area({{0, 0}, {1, 1}}, {1, 1}));
  is<Cost>(checked_cost(1.0, {0, 0}));
  is<Lens>(checked_lens(Lens{}, {1, 1}));
  is<int>(fixed.width(), fixed.height());
  is<Cost&>(grid[{0, 0}]);
  is<const Cost&>(fixed[{0, 0}]);
  is<span<Cost>>(grid.values());
  is<span<const Cost>>(fixed.values());

  Terrain terrain(device, fixed);
  terrain.edit({0, 0}, fixed);
  terrain.fill({{0, 0}, {1, 1}}, kWall);
  is<Device>(std::as_const(terrain).device());
  is<Size>(std::as_const(terrain).size());
  is<Grid<Cost>>(std::as_const(terrain).read());
}

/// A user's own layers may build on the protected constructors.
struct OwnLayer : Layer {
  explicit OwnLayer(const Terrain& terrain) : Layer(terrain) {}
};
struct OwnSourceLayer : SourceLayer {
  explicit OwnSourceLayer(const Terrain& terrain) : SourceLayer(terrain) {}
};
static_assert(kAllMovable<OwnLayer, OwnSourceLayer>);

void use_layers(const Terrain& terrain, const Layer& layer, SourceLayer& curves, const vector<Cell>& cells,
                const vector<Source>& sources, const vector<Term>& terms, Grid<Influence>& out) {
  is<Size>(layer.size(), OwnLayer(terrain).size(), OwnSourceLayer(terrain).size());
  is<Grid<Influence>>(layer.read(), layer.sample(Lens{}));
  layer.read(out);
  is<vector<Influence>>(layer.at(cells));
  is<DeviceGrid<Influence>>(layer.on_device());
  is<FalloffId>(curves.add_falloff(vector<std::int16_t>{1}), curves.add_falloff(3, [](double) { return 1.0; }));

  InfluenceMap map(terrain);
  map.spread(sources);
  map.spread({{{1, 1}, 5, 3}, {.cell = {2, 2}, .strength = 1}});
  map.spread(DeviceSpan<const Source>(sources.data(), 1));

  LiveInfluence live(terrain);
  live.set(SourceId{1}, {{1, 1}, 5, 3});
  live.move(SourceId{1}, {2, 2});
  is<bool>(live.remove(SourceId{1}));
  is<size_t>(std::as_const(live).pending(), live.apply(), live.apply(size_t{1}));

  PotentialField potential(terrain);
  potential.blend(terms);
  potential.blend({{layer}, {map, 0.5}, {live, 1, 4}});
  potential.balance(layer, layer);
  potential.tension(layer, layer);
  potential.front(layer, layer);
  potential.difference(layer, layer);

  InfluenceMemory(terrain).remember(layer, 0.5);
  Forecast(terrain).observe(layer, int64_t{1});
  Forecast(terrain, 8).predict(2);

  CostMap costs(terrain);
  costs.blend(terms);
  costs.blend({{layer}, {map, 0.5}});
}

void use_costs_and_fields(const Terrain& terrain, const CostMap& costs, const CostSnapshot& snapshot,
                          const Layer& threat, const vector<Goal>& goals, const vector<Cell>& cells,
                          vector<Direction>& headings) {
  Grid<Cost> cost_grid;
  is<Size>(costs.size(), snapshot.size());
  is<CostSnapshot>(costs.snapshot());
  is<Grid<Cost>>(costs.read());
  costs.read(cost_grid);
  is<DeviceGrid<Cost>>(costs.on_device());
  is<Cost>(snapshot.at({0, 0}));
  is<uint64_t>(snapshot.version());
  is<bool>(snapshot.reachable({0, 0}, {1, 1}), snapshot.reachable({0, 0}, {1, 1}, 2),
           snapshot.in_sight({0, 0}, {1, 1}));

  FlowField flow(terrain);
  const DeviceSpan<const Goal> device_goals(goals.data(), 1);
  flow.solve(costs, {0, 5});
  flow.solve(costs, goals);
  flow.solve(costs, device_goals);
  flow.solve_retreat(costs, threat);
  flow.solve_retreat(costs, threat, 3);
  flow.integrate(costs, {0, 5});
  flow.integrate(costs, goals);
  flow.integrate(costs, device_goals);
  flow.orient();
  solve_fields(vector<FieldRequest>{{flow, costs, goals}});

  const FlowField& field = flow;
  Grid<Distance> distances;
  Grid<Direction> directions;
  is<Size>(field.size());
  is<bool>(field.stale());
  field.steer(cells, headings);
  field.steer(DeviceSpan<const Cell>(cells.data(), 1), DeviceSpan(headings.data(), 1));
  is<FieldSummary>(field.summary());
  is<string>(to_string(FieldStatus::ok));
  is<Grid<Distance>>(field.distances());
  is<Grid<Direction>>(field.directions());
  field.distances(distances);
  field.directions(directions);
  is<DeviceGrid<Distance>>(field.distances_on_device());
  is<DeviceGrid<Direction>>(field.directions_on_device());

  FieldCache cache(costs, size_t{4});
  is<std::shared_ptr<const FlowField>>(cache.to({0, 5}));
  is<size_t>(std::as_const(cache).size());
}

void use_paths(const CostSnapshot& costs, const Layer& threat, const PathOptions& options, const vector<Cell>& goals,
               const vector<PathQuery>& queries, vector<Path>& paths) {
  PathFinder owned(costs);
  owned.use(costs);
  owned.prepare();
  owned.prepare(8);
  const PathFinder& finder = owned;
  is<bool>(finder.prepared());
  is<Path>(finder.find({0, 0}, {1, 1}), finder.find({0, 0}, {1, 1}, options),
           finder.find({0, 0}, {1, 1}, {.nearest = true}), finder.find_any({0, 0}, goals),
           finder.find_any({0, 0}, goals, options));
  finder.find({0, 0}, {1, 1}, paths[0]);
  finder.find({0, 0}, {1, 1}, paths[0], options);
  is<vector<Path>>(finder.find(queries), finder.find(queries, options));
  finder.find(queries, paths);
  finder.find(queries, paths, options);
  is<string>(to_string(PathStatus::found));
  is<Exposure>(exposure(std::as_const(paths[0]), threat));

  is<PathSearch>(finder.begin({0, 0}, {1, 1}), finder.begin({0, 0}, {1, 1}, options));
  PathSearch search = finder.begin({0, 0}, {1, 1});
  is<bool>(search.advance(size_t{256}));
  is<const Path&>(std::as_const(search).path());

  PathService service(costs);
  service = PathService(costs, {.threads = 2});
  service.publish(costs);
  is<Ticket>(service.request({0, 0}, {1, 1}), service.request({0, 0}, {1, 1}, options));
  is<bool>(service.cancel(Ticket{1}));
  is<vector<PathResult>>(service.tick(), service.finish());
}

void use_tactics(const Layer& layer, const PathFinder& travel, const vector<Reach>& reaches,
                 const vector<Cell>& targets, const SpotOptions& options, Moment::Layers layers) {
  is<optional<Spot>>(safest_cell(layer, travel, {{0, 0}, 140}));
  is<vector<optional<Spot>>>(safest_cells(layer, travel, reaches));
  is<vector<Spot>>(best_cells(layer), best_cells(layer, options), best_cells(layer, travel, reaches[0]),
                   best_cells(layer, travel, reaches[0], options), weak_spots(layer, layer, targets),
                   weak_spots(layer, layer, targets, {.count = 2}));
  is<vector<vector<Spot>>>(best_cells(layer, travel, reaches), best_cells(layer, travel, reaches, options));

  const Moment earlier(layers);
  const Moment later{layer, layer};
  is<const Layer&>(later.influence(0));
  is<vector<Moment::Shift>>(later.since(earlier));
}

void use_files_and_pictures(const File& file, const Grid<Cost>& map, const Grid<Colour>& pixels, const MapQuery& query,
                            const vector<Cell>& cells, const vector<Unit>& units) {
  is<Grid<Cost>>(load_map(file), load_map("a.map"), generate_map({8, 8}, uint64_t{1}));
  is<vector<Source>>(load_sources(file, {8, 8}), load_sources(file, {8, 8}, std::string_view("red")));
  is<MapQueries>(load_queries(file));
  is<bool>(query.matches(kNoDistance));
  save_file(file, {"one", string("two")});
  save_npy(file, map);
  save_npy(file, Grid<Distance>());
  save_npy(file, Grid<Direction>());
  save_npy<Influence>(file, Grid<Influence>());

  is<Colour>(faction_colour(0));
  is<Grid<Colour>>(shade_terrain(map, {8, 8}));
  is<string>(encode_png(pixels));
  save_png(file, pixels);
  Picture picture(map);
  picture.draw_influence(Grid<Influence>());
  picture.draw_flow(Grid<Distance>(), Grid<Direction>());
  picture.draw_path({0, 0}, {1, 1}, cells);
  picture.draw_territory(Grid<uint8_t>());
  picture.draw_units(units);
  is<const Grid<Colour>&>(std::as_const(picture).pixels());
  is<Cell>(std::as_const(picture).pixel_of({0, 0}));
  std::as_const(picture).save(file);
}

void use_battles(const Device& device, const Grid<Cost>& map, const Scenario& scenario, const ScenarioOptions& options,
                 const Order& order, const File& file, std::string_view bytes) {
  is<vector<UnitKind>>(builtin_kinds());
  is<Scenario>(skirmish(map, 10), skirmish(map, 10, uint64_t{2}), load_scenario(file), load_scenario(file, options),
               load_scenario("a.toml", {.seed = 3}), parse_scenario(bytes, file), parse_scenario(bytes, file, options));
  Battle::check_room(device, {8, 8}, size_t{10});
  Battle::check_room(device, {8, 8}, size_t{10}, 3);
  is<Battle>(Battle::restore(device, bytes), Battle::load(device, file), Battle::load(device, "a.save"));

  Battle owned(device, scenario);
  owned.run();
  owned.run(5);
  owned.move_to(device);
  owned.record();
  const Battle& battle = owned;
  is<optional<string>>(owned.order(order), battle.check(order));
  // An overload for a new kind of order must not make these braces ambiguous.
  is<optional<string>>(owned.order({0, Halt{1}}), battle.check({0, Move{1, {2, 2}}}),
                       owned.order({.faction = 0, .action = Halt{1}}));
  is<vector<Refusal>>(battle.refusals());
  is<int64_t>(battle.tick());
  is<bool>(battle.decided());
  is<Ending>(battle.ending());
  is<optional<int>>(battle.winner());
  is<uint64_t>(battle.hash());
  is<const Scenario&>(battle.setting());
  is<vector<FactionStatus>>(battle.factions());
  is<vector<Unit>>(battle.units());
  is<optional<Unit>>(battle.unit(0), battle.unit_at({0, 0}));
  is<Grid<uint8_t>>(battle.territory());
  is<const Layer&>(battle.influence(0));
  is<optional<Cell>>(battle.weak_spot(0, {0, 0}));
  is<Grid<CellPotential>>(battle.potential(0), battle.potential(0, Lens{}), battle.potential(0, std::nullopt));
  is<float>(CellPotential{}.total());
  is<Intention>(battle.intention(0));
  is<Grid<std::int32_t>>(battle.sample(Sample::cost, 0, Lens{}));
  is<Grid<Crowd>>(battle.crowds(Lens{}));
  is<vector<Figure>>(battle.figures(Area{}));
  is<StageTimes>(battle.last_tick_times());
  is<double>(StageTimes{}.total());
  is<Device>(battle.device());
  is<Terrain>(battle.terrain());
  is<string>(battle.save(), to_string(Activity::free), to_string(Ending::none));
  battle.save(file);
  battle.save_replay(file);

  is<BattleFile>(identify_battle_file(file));
  Replay playing(device, file);
  playing.run();
  playing.run(5);
  playing.resume(device, bytes);
  const Replay& replay = playing;
  is<int64_t>(replay.first_tick(), replay.last_tick());
  is<bool>(replay.finished());
  is<optional<int64_t>>(replay.diverged_at());
  is<const Battle&>(replay.battle());
}

// ---- Structs: each member's name, type, position and default ----

void check_field_structs() {
  AGGREGATE(Cell, M(x, 0), M(y, 0));
  AGGREGATE(Size, M(width, 0), M(height, 0));
  AGGREGATE(Area, M(corner, Cell{}), M(size, Size{}));
  AGGREGATE(Source, M(cell, Cell{}), M(strength, 0), M(reach, 0), M(hold, 0), M(spread, Spread::walk),
            M(falloff, FalloffId::linear));
  AGGREGATE(Goal, M(cell, Cell{}), M(start, Distance{0}));
  AGGREGATE(DeviceOptions, M(threads, 0), M(simd, string()), M(gpu, 0));
  AGGREGATE(DeviceGrid<Cost>, M(data, static_cast<const Cost*>(nullptr)), M(size, Size{}), M(pitch, std::ptrdiff_t{0}));
  AGGREGATE(Lens, M(area, Area{}), M(stride, 1));
  AGGREGATE(FieldSummary, M(status, FieldStatus::ok), M(reached, size_t{0}));
  AGGREGATE(Path, M(status, PathStatus::unreachable), M(cost, kNoDistance), M(cells, vector<Cell>()));
  AGGREGATE(PathOptions, M(unit_size, 1), M(within, 0), M(nearest, false), M(smooth, false));
  AGGREGATE(Exposure, M(total, 0.0), M(peak, Influence{0}));
  AGGREGATE(PathQuery, M(from, Cell{}), M(to, Cell{}));
  AGGREGATE(ServiceOptions, M(threads, 1), M(lockstep_ticks, 0), M(landmarks, 0));
  AGGREGATE(PathResult, M(ticket, Ticket{0}), M(version, uint64_t{0}), M(path, Path{}));
  AGGREGATE(Spot, M(cell, Cell{}), M(value, Influence{0}), M(way, Distance{0}));
  AGGREGATE(SpotOptions, M(count, 1), M(apart, 0), M(lowest, false));
  AGGREGATE(Reach, M(from, Cell{}), M(budget, Distance{0}));
  AGGREGATE(WeakSpotOptions, M(count, 1), M(apart, 0), M(from, optional<Cell>()));
  AGGREGATE(Moment::Shift, M(won, size_t{0}), M(lost, size_t{0}), M(held, size_t{0}));
  AGGREGATE(MapQuery, M(from, Cell{}), M(to, Cell{}), M(length, 0.0));
  AGGREGATE(MapQueries, M(map, File()), M(size, Size{}), M(queries, vector<MapQuery>()));
  AGGREGATE(Colour, M(red, uint8_t{0}), M(green, uint8_t{0}), M(blue, uint8_t{0}));

  const Terrain terrain(Device::cpu({.threads = 1}), Grid<Cost>({2, 2}, 1));
  const InfluenceMap map(terrain);
  const CostMap costs(terrain);
  FlowField flow(terrain);
  AGGREGATE(Term, M(layer, std::cref<Layer>(map)), M(weight, 1.0), M(cap, Influence{1}));
  expect(Term{map}.weight == 1 && Term{map}.cap == 0x7FFFFFFF, "the defaults of Term");
  AGGREGATE(FieldRequest, M(field, std::ref(flow)), M(costs, std::cref(costs)), M(goals, span<const Goal>()));
}

void check_battle_structs() {
  AGGREGATE(Move, M(unit, UnitId{0}), M(to, Cell{}));
  AGGREGATE(Follow, M(unit, UnitId{0}), M(leader, UnitId{0}));
  AGGREGATE(Attack, M(unit, UnitId{0}), M(target, UnitId{0}));
  AGGREGATE(Halt, M(unit, UnitId{0}));
  AGGREGATE(MoveGroup, M(units, vector<UnitId>()), M(area, optional<Area>()), M(to, optional<Cell>()), M(fight, true));
  AGGREGATE(Summon, M(kind, 0), M(at, Cell{}));
  AGGREGATE(BuildWall, M(area, Area{}));
  AGGREGATE(RemoveWall, M(area, Area{}));
  AGGREGATE(Order, M(faction, 0), M(action, Action{}));
  AGGREGATE(TimedOrder, M(tick, int64_t{0}), M(order, Order{}));
  AGGREGATE(Refusal, M(tick, int64_t{0}), M(faction, 0), M(reason, string()));

  AGGREGATE(UnitInfluence, M(strength, 5), M(reach, 5), M(hold, 0));
  AGGREGATE(UnitKind, M(name, string()), M(health, 100), M(damage, 10), M(armour, 0), M(range, 1), M(move_ticks, 2),
            M(reload_ticks, 2), M(price, 1), M(influence, UnitInfluence{}));
  AGGREGATE(Placement, M(cell, Cell{}), M(kind, 0), M(health, 0));
  AGGREGATE(Budget, M(start, 0), M(limit, 0), M(refill_ticks, 0));
  AGGREGATE(Weights, M(support, 10.0), M(friends, 1.0), M(friend_cap, 4), M(enemies, 1.0), M(enemy_cap, 4),
            M(free_ground, 2.0), M(enemy_ground, 1.0), M(near, 1.0), M(attack, 110.0), M(weakest, 1.0), M(focus, 40.0),
            M(flee_health, 25), M(threat, 0.5), M(crowd, 1.0 / 32));
  AGGREGATE(Faction, M(name, string()), M(units, vector<Placement>()), M(control, Control::ai),
            M(stance, Stance::assault), M(objective, optional<Cell>()), M(home, optional<Cell>()), M(raiders, 0),
            M(budget, Budget{}), M(weights, Weights{}));
  AGGREGATE(Victory, M(time_limit, 0), M(quorum, 0));
  AGGREGATE(Rules, M(flank_bonus, 50), M(rally_ticks, 120), M(solve_ticks, 8));
  AGGREGATE(Scenario, M(map, Grid<Cost>()), M(kinds, vector<UnitKind>()), M(factions, vector<Faction>()),
            M(seed, uint64_t{1}), M(victory, Victory{}), M(rules, Rules{}), M(orders, vector<TimedOrder>()));
  AGGREGATE(Setting, M(key, string()), M(value, string()));
  AGGREGATE(ScenarioOptions, M(seed, optional<uint64_t>()), M(settings, vector<Setting>()));

  AGGREGATE(Unit, M(id, UnitId{0}), M(faction, 0), M(kind, 0), M(cell, Cell{}), M(health, 0), M(fighting, false),
            M(activity, Activity::free));
  AGGREGATE(Figure, M(unit, Unit{}), M(from, Cell{}), M(step_ticks, 0.0F), M(ticks_left, 0.0F), M(aim, Cell{}),
            M(ticks_since_blow, 0));
  AGGREGATE(Crowd, M(count, std::uint16_t{0}), M(faction, uint8_t{0}), M(attacked, false));
  AGGREGATE(StageTimes, M(orders, 0.0), M(influence, 0.0), M(fields, 0.0), M(decisions, 0.0), M(moves, 0.0),
            M(upkeep, 0.0));
  AGGREGATE(FactionStatus, M(name, string()), M(alive, size_t{0}), M(fallen, size_t{0}), M(territory, size_t{0}),
            M(health, uint64_t{0}), M(lead, size_t{0}), M(funds, 0));
  AGGREGATE(CellPotential, M(support, 0.0F), M(friends, 0.0F), M(enemies, 0.0F), M(ground, 0.0F), M(near, 0.0F),
            M(reachable, false));
  AGGREGATE(Intention, M(target, optional<UnitId>()), M(step, optional<Cell>()), M(goal, optional<Cell>()),
            M(flees, false), M(path, vector<Cell>()));
}

// ---- Values that only show when the library runs ----

template <class... Enum>
string names_of(Enum... values) {
  return ((to_string(values) + " ") + ...);
}

void check_values() {
  expect(names_of(Backend::cpu, Backend::cuda, FieldStatus::ok, FieldStatus::too_far) == "cpu cuda ok too_far ",
         "the names of Backend or FieldStatus");
  expect(names_of(PathStatus::found, PathStatus::partial, PathStatus::unreachable, PathStatus::start_blocked,
                  PathStatus::goal_blocked,
                  PathStatus::too_far) == "found partial unreachable start_blocked goal_blocked too_far ",
         "the names of PathStatus");
  expect(names_of(Activity::free, Activity::fleeing, Activity::halted, Activity::on_errand, Activity::in_group) ==
             "free fleeing halted on_errand in_group ",
         "the names of Activity");
  expect(names_of(Ending::none, Ending::elimination, Ending::objective, Ending::time_limit) ==
             "none elimination objective time_limit ",
         "the names of Ending");
  expect(Error("text").cause() == Error::Cause::input, "the default cause of an Error");
  expect(Grid<Cost>(Size{1, 1})[{0, 0}] == 0, "the default fill of a Grid");

  string kinds;
  for (const UnitKind& kind : Scenario{}.kinds) kinds += kind.name + " ";
  expect(kinds.starts_with("infantry archer cavalry gunner tank turret "), "the default kinds");

  const Scenario scenario = skirmish(Grid<Cost>({20, 20}, 1), 4);
  expect(scenario.seed == 1, "the default seed of skirmish");
  Battle battle(Device::cpu({.threads = 1}), scenario);
  battle.run();
  expect(battle.tick() == 1, "the default ticks of Battle::run");
}

}  // namespace released

int main() {
  released::check_field_structs();
  released::check_battle_structs();
  released::check_values();
  return released::failures == 0 ? 0 : 1;
}
