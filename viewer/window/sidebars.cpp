// The panels beside the map: the overlays on the left; the factions, the profiler and the minimap on the right.
#include "drawing/caption.hpp"
#include "layout.hpp"
#include "widgets.hpp"

namespace wf::view {
namespace {

using namespace layout;

/// Reserves a rectangle as wide as the panel.
Rectangle reserve_strip(float height) {
  const Rectangle rectangle{point(ImGui::GetCursorScreenPos()), {ImGui::GetContentRegionAvail().x, height}};
  ImGui::Dummy(vec(rectangle.size));
  return rectangle;
}

void draw_legend(const Legend& legend, float scale) {
  if (legend.caption.empty()) return;
  ImGui::Separator();
  note(legend.caption);
  if (legend.scale) {
    ListCanvas canvas(ImGui::GetWindowDrawList());
    draw_scale(canvas, reserve_strip(12 * scale), legend.scale->tints);
    row(legend.scale->low, legend.scale->high);
  }
  for (const Legend::Swatch& entry : legend.swatches) {
    swatch(entry.tint.over(kMeadow));
    text(entry.label);
  }
}

void draw_plot(const Frame& frame, const char* title, std::array<float, kMaxFactions> History::Entry::*series) {
  const std::vector<History::Entry>& entries = frame.scene.history.entries();
  float top = 1;
  for (const History::Entry& entry : entries) top = std::max(top, std::ranges::max(entry.*series));
  row(title, "up to " + with_commas(static_cast<std::int64_t>(top)));
  const Rectangle box = reserve_strip(48 * frame.scale);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(vec(box.corner), vec(box.corner + box.size), im_colour(kBlack), 3 * frame.scale);
  const auto span = static_cast<float>(std::max<std::int64_t>(entries.back().tick - entries.front().tick, 1));
  std::vector<ImVec2> points;
  for (int faction = 0; faction < std::ssize(frame.scene.factions); ++faction) {
    points.clear();
    for (const History::Entry& entry : entries) {
      points.push_back(vec(box.corner + Point{static_cast<float>(entry.tick - entries.front().tick) / span * box.size.x,
                                              (0.96F - 0.9F * (entry.*series)[faction] / top) * box.size.y}));
    }
    list.AddPolyline(points.data(), static_cast<int>(points.size()), im_colour(frame.info.palette.on_panel(faction)), 0,
                     2 * frame.scale);
  }
  if (frame.scene.tick >= entries.back().tick) return;
  const Point now =
      box.corner + Point{static_cast<float>(frame.scene.tick - entries.front().tick) / span * box.size.x, 0};
  list.AddLine(vec(now), vec(now + Point{0, box.size.y}), im_colour(kAccent), frame.scale);
}

void draw_times(const Scene& scene) {
  const auto milliseconds = [](double seconds) { return fmt::format("{:.2f} ms", seconds * 1000); };
  const StageTimes& times = scene.times;
  note(scene.device);
  row("a tick", milliseconds(times.total()));
  for (const auto& [stage, seconds] : {std::pair{"orders", times.orders},
                                       {"influence", times.influence},
                                       {"flow fields", times.fields},
                                       {"decisions", times.decisions},
                                       {"moves", times.moves},
                                       {"upkeep", times.upkeep}}) {
    const Point corner = point(ImGui::GetCursorScreenPos());
    const float fraction = times.total() > 0 ? static_cast<float>(seconds / times.total()) : 0;
    const Point size{ImGui::GetContentRegionAvail().x * fraction, ImGui::GetTextLineHeight()};
    ImGui::GetWindowDrawList()->AddRectFilled(vec(corner), vec(corner + size), im_colour(kAccent, 0.16F), 2);
    row(std::string("  ") + stage, milliseconds(seconds));
  }
}

}  // namespace

float draw_minimap(Frame& frame) {
  const Point map = extent_of(frame.info.map);
  const Point window = frame.camera.window();
  const float inner = (kRightSide - 2 * kPadding) * frame.scale;
  const float zoom = std::min(inner / map.x, std::min(inner, window.y * 0.25F) / map.y);
  const Point size{std::max(map.x * zoom, 2.0F), std::max(map.y * zoom, 2.0F)};
  const float height = size.y + 2 * kPadding * frame.scale;
  const Panel panel(frame, "minimap", window - Point{kGap, kGap} * frame.scale, {kRightSide * frame.scale, height},
                    {1, 1});
  ImGui::SetCursorPosX(kPadding * frame.scale + (inner - size.x) / 2);
  const Point corner = point(ImGui::GetCursorScreenPos());
  ImGui::InvisibleButton("map", vec(size));
  if (ImGui::IsItemActive())
    frame.camera.look_at((point(ImGui::GetMousePos()) - corner) * (1 / zoom), frame.camera.zoom());

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const SampleGrid grid = frame.scene.minimap->grid;
  const Point covered = extent_of(grid.blocks()) * static_cast<float>(grid.stride);
  list.AddImage(frame.map.terrain().id(), vec(corner), vec(corner + size));
  list.AddImage(frame.map.minimap().id(), vec(corner), vec(corner + size), {0, 0},
                {map.x / covered.x, map.y / covered.y});
  list.PushClipRect(vec(corner), vec(corner + size), true);
  list.AddRect(vec(corner + frame.camera.position_of({}) * zoom - Point{1, 1}),
               vec(corner + frame.camera.position_of(window) * zoom + Point{1, 1}), im_colour(kWhite), 0, 0,
               2 * frame.scale);
  list.PopClipRect();
  return height;
}

void draw_overlay_panel(Frame& frame) {
  ViewSettings& settings = frame.settings;
  const Panel panel(frame, "overlays", Point{kGap, kTopBar + kGap} * frame.scale, {kLeftSide * frame.scale, 0}, {},
                    frame.camera.window().y * (frame.inspects() ? 0.52F : 0.74F));
  for (std::size_t index = 0; index < kOverlayEntries.size(); ++index) {
    const auto overlay = static_cast<Overlay>(index);
    if (ImGui::Selectable(kOverlayEntries[index].title, overlay == settings.overlay)) settings.overlay = overlay;
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize("0").x);
    text(std::string(1, kOverlayEntries[index].key), kDim);
  }
  const bool has_regiments = !frame.scene.accounts.empty();
  if (has_regiments) ImGui::Checkbox("Banners (K)", &settings.banners);
  if (has_regiments && frame.info.rules.fog) ImGui::SameLine();
  if (frame.info.rules.fog) ImGui::Checkbox("Fog (Y)", &settings.fog);
  if (settings.fog || kOverlayEntries[static_cast<std::size_t>(settings.overlay)].per_faction) {
    settings.faction = pick_faction(frame, "##whose", settings.faction, false, -1).value_or(settings.faction);
  }
  draw_legend(frame.scene.legend, frame.scale);
}

void draw_faction_panel(Frame& frame) {
  const Point window = frame.camera.window();
  const float room = window.y - draw_minimap(frame) - (kTopBar + 3 * kGap) * frame.scale;
  const Panel panel(frame, "factions", {window.x - kGap * frame.scale, (kTopBar + kGap) * frame.scale},
                    {kRightSide * frame.scale, 0}, {1, 0}, room);
  if (std::ranges::count(frame.info.commandable, true) > 1) {
    ImGui::AlignTextToFramePadding();
    text("you command", kDim);
    ImGui::SameLine();
    if (const auto picked = pick_faction(frame, "##side", frame.scene.active_faction, true, -1))
      frame.send(PickFaction{*picked});
  }
  for (int index = 0; index < std::ssize(frame.scene.factions); ++index) {
    const FactionStatus& faction = frame.scene.factions[index];
    const bool spends = frame.info.factions[index].budget.limit > 0;
    swatch(frame.info.palette.faction(index));
    row(faction.name + (spends ? ", funds " + with_commas(faction.funds) : ""),
        with_commas(static_cast<std::int64_t>(faction.alive)));
    ImGui::Indent(10 * frame.scale);
    for (const KindTally& tally : frame.scene.tallies) {
      if (tally.faction != index) continue;
      kind_icon(frame, index, tally.kind);
      row(frame.info.kinds[tally.kind].name, with_commas(tally.fallen) + " lost");
    }
    ImGui::Unindent(10 * frame.scale);
  }
  ImGui::Separator();
  for (const auto& [colour, label] :
       {std::pair{kGlow, "fighting"}, {kWhite, "fleeing"}, {Tint::of(kGrave, 0.5F).over(kMeadow), "fallen"}}) {
    swatch(colour);
    text(label, kDim);
    ImGui::SameLine();
  }
  ImGui::NewLine();
  ImGui::Separator();
  draw_plot(frame, "Units", &History::Entry::units);
  draw_plot(frame, "Territory", &History::Entry::territory);
  if (button("Profiler", "Where a tick's time goes (F3)", -1)) frame.settings.profiler = !frame.settings.profiler;
}

void draw_profiler(Frame& frame) {
  const Point corner{frame.camera.window().x - (kRightSide + 2 * kGap) * frame.scale,
                     (kTopBar + 6 * kGap) * frame.scale};
  const Panel panel(frame, "profiler", corner, {kRightSide * frame.scale, 0}, {1, 0});
  draw_times(frame.scene);
  const char* other = frame.scene.backend == Backend::cpu ? "Use the GPU###backend" : "Use the CPU###backend";
  if (button(other, "Go on with the other back end (G)", -1)) frame.switch_backend();
}

}  // namespace wf::view
