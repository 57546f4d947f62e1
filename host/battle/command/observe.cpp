#include "host/battle/command/observe.hpp"

#include <fmt/core.h>

#include "host/battle/scenario/check.hpp"
#include "warfield/error.hpp"

namespace wf {
namespace detail {
namespace {

static_assert(kChannelNames.size() == kernels::kChannels);

kernels::ChannelLayout layout_of_channels(const std::vector<Channel>& channels) {
  if (channels.empty()) throw Error("there are no channels, but an observation needs at least one");
  kernels::ChannelLayout layout;
  std::ranges::fill(layout.places, kernels::ChannelLayout::kLeftOut);
  for (const Channel channel : channels) {
    const auto index = static_cast<int>(channel);
    check_range("a channel", index, 0, kernels::kChannels - 1);
    if (layout.has(channel)) throw Error(fmt::format("the channel {} is listed twice", kChannelNames[index]));
    layout.places[index] = static_cast<std::int8_t>(layout.count++);
  }
  return layout;
}

void copy_from_canvas(DeviceState& device, const kernels::Scene& scene, kernels::Canvas canvas,
                      const kernels::WindowRows& windows, std::size_t count) {
  kernels::Backend& backend = device.backend();
  device.scratch.canvas.resize(canvas.all_bytes() + canvas.all_tiles());
  device.scratch.corners.resize(count);
  canvas.bytes = device.scratch.canvas.data();
  canvas.wanted = canvas.bytes + canvas.all_bytes();
  const std::uint8_t** const corners = device.scratch.corners.data();
  backend.fill(canvas.wanted, 0, canvas.all_tiles());
  backend.for_each(count, kernels::PlaceWindows{windows, canvas, corners});
  backend.for_each(canvas.all_tiles(), kernels::PaintTiles{scene, canvas});

  const std::size_t at_once = INT32_MAX / windows.bytes();
  for (std::size_t first = 0; first < count; first += at_once) {
    backend.for_each(std::min(at_once, count - first) * windows.bytes(),
                     kernels::CopyWindows{corners + first, canvas.pitch(), windows.line_bytes(),
                                          static_cast<std::uint32_t>(windows.side()), windows.out_of(first)});
  }
}

/// The map with a margin for any window. Its tiles line up with the blocks of the occupancy bits.
kernels::Canvas canvas_for(Size map, int radius, std::uint32_t factions, int channels) {
  constexpr int kBlock = kernels::OccupancyBits::kBlock;
  const int margin = kernels::divide_up(radius, kBlock) * kBlock;
  return kernels::Canvas::of({{-margin, -margin}, {map.width + 2 * margin, map.height + 2 * margin}}, factions,
                             channels);
}

class Overview {
 public:
  /// Checks the arguments, and brings what it shows up to date.
  Overview(const BattleState& battle, int faction, const OverviewOptions& options, std::size_t room)
      : device_(battle.device()),
        grid_(checked_sample_grid({{{}, battle.scenario().map.size()}, options.stride}, battle.scenario().map.size())),
        faction_bit_(1U << checked_faction(faction, battle.scenario())),
        scene_(scene_of(battle, options.channels, faction_bit_, std::nullopt)) {
    check_room_for("out", room, grid_.blocks().cells() * options.channels.size());
  }

  /// It paints a band of the map at a time, so that a huge map needs no huge canvas. `out` is in device memory.
  void write(std::uint8_t* out) const {
    constexpr int kCellsAtOnce = 1 << 22;
    const kernels::ChannelLayout& channels = scene_.channels;
    const Size blocks = grid_.blocks();
    const int width = grid_.area.size.width;
    const int rows_at_once = kCellsAtOnce / width / grid_.stride + 1;
    for (int row = 0; row < blocks.height; row += rows_at_once) {
      const int rows = std::min(rows_at_once, blocks.height - row);
      auto canvas =
          kernels::Canvas::of({{0, row * grid_.stride}, {width, rows * grid_.stride}}, faction_bit_, channels.count);
      device_.scratch.canvas.resize(canvas.all_bytes());
      canvas.bytes = device_.scratch.canvas.data();
      device_.backend().for_each(canvas.all_tiles(), kernels::PaintTiles{scene_, canvas});
      const std::size_t bytes = Size{blocks.width, rows}.cells() * channels.count;
      device_.backend().for_each(bytes, kernels::SummarizeBlocks{canvas, grid_, row, channels.place_of(Channel::kind),
                                                                 channels.place_of(Channel::flow), out});
      out += bytes;
    }
  }

 private:
  DeviceState& device_;
  SampleGrid grid_;
  std::uint32_t faction_bit_;
  kernels::Scene scene_;
};

}  // namespace

void check_window(const WindowOptions& window) {
  check_range("the radius", window.radius, 0, kMaxWindowRadius);
  layout_of_channels(window.channels);
}

kernels::Scene scene_of(const BattleState& battle, const std::vector<Channel>& channels, std::uint32_t factions,
                        std::optional<int> radius) {
  kernels::Scene scene{battle.view(), layout_of_channels(channels), {}};
  const bool fog = battle.scenario().rules.fog;

  for (; factions != 0; factions &= factions - 1) {
    const int faction = std::countr_zero(factions);
    kernels::Viewpoint& viewpoint = scene.viewpoints[faction];
    if (scene.channels.has(Channel::threat) && fog)
      viewpoint.seen_threat = battle.fields.seen_threat(faction).on_device().data;
    if (scene.channels.has(Channel::flow)) viewpoint.flow = battle.fields.distances_of(faction);
  }
  if (scene.channels.has(Channel::threat) && !fog) {
    radius ? battle.fields.update_threat_near_units(*radius) : battle.fields.update_influence();
  }
  return scene;
}

void write_windows(const UnitRows& rows, const kernels::Scene& scene, int radius, std::uint8_t* out) {
  const BattleState& battle = rows.battle();
  const kernels::WindowRows windows{battle.units.states(), rows.slots(), radius, scene.channels.count, out};
  const kernels::Canvas canvas = canvas_for(battle.scenario().map.size(), radius, rows.factions(), windows.channels);
  if (canvas.all_bytes() < rows.size() * windows.bytes()) {
    copy_from_canvas(battle.device(), scene, canvas, windows, rows.size());
  } else {
    battle.device().backend().for_each(rows.size(), kernels::PaintWindows{scene, windows});
  }
}

}  // namespace detail

WindowOptions checked_window(WindowOptions window) {
  detail::check_window(window);
  return window;
}

void Battle::observe(DeviceSpan<const UnitId> ids, const WindowOptions& window, DeviceSpan<std::uint8_t> out) const {
  const detail::Turn turn = state_->device().take_turn();
  detail::check_window(window);
  detail::check_room_for("out", out.size(), ids.size() * window.bytes());
  const detail::UnitRows rows(state(), detail::span_of(ids));
  write_windows(rows, scene_of(state(), window.channels, rows.factions(), window.radius), window.radius, out.data());
}

void Battle::observe(std::span<const UnitId> ids, const WindowOptions& window, std::span<std::uint8_t> out) const {
  const detail::Turn turn = state_->device().take_turn();
  detail::check_window(window);
  detail::check_room_for("out", out.size(), ids.size() * window.bytes());
  detail::DeviceScratch& scratch = state().device().scratch;
  const detail::UnitRows rows(state(), scratch.ids(ids));
  const kernels::Scene scene = scene_of(state(), window.channels, rows.factions(), window.radius);
  scratch.readback(out, [&](std::uint8_t* windows) { write_windows(rows, scene, window.radius, windows); });
}

void Battle::overview(int faction, const OverviewOptions& options, DeviceSpan<std::uint8_t> out) const {
  const detail::Turn turn = state_->device().take_turn();
  detail::Overview(state(), faction, options, out.size()).write(out.data());
}

void Battle::overview(int faction, const OverviewOptions& options, std::span<std::uint8_t> out) const {
  const detail::Turn turn = state_->device().take_turn();
  const detail::Overview overview(state(), faction, options, out.size());
  state().device().scratch.readback(out, [&](std::uint8_t* blocks) { overview.write(blocks); });
}

}  // namespace wf
