// The sprites and markers that are drawn over the map's textures.
#include <cmath>

#include "layout.hpp"
#include "widgets.hpp"

namespace wf::view {
namespace {

constexpr Colour kAllowed{110, 255, 140};
constexpr Colour kForbidden{255, 40, 40};

std::span<const int> selected_regiments_of(const Frame& frame) {
  const auto* selected = std::get_if<RegimentsSelected>(&frame.scene.mode);
  return selected != nullptr ? std::span<const int>(selected->regiments) : std::span<const int>();
}

/// The ground that a formation covers, with a pointer on its front.
void draw_footprint(Canvas& canvas, const View& view, Point middle, Point extent, int facing, Tint fill) {
  const Point centre = view.pixel_of(middle);
  const Point ahead = way_of(facing);
  const Point front = ahead * std::max(extent.y * view.zoom / 2, 2 * view.scale);
  const Point right = right_of(ahead) * (extent.x * view.zoom / 2);
  const std::array corners{centre + front - right, centre + front + right, centre - front + right,
                           centre - front - right};
  canvas.polygon(corners, fill);
  for (const auto& [tint, width] : {std::pair{Tint::of(kBlack, 0.7F), 4.0F}, {Tint::of(kAccent), 2.0F}}) {
    for (std::size_t i = 0; i < corners.size(); ++i)
      canvas.line(corners[i], corners[(i + 1) % 4], width * view.scale, tint);
    canvas.arrowhead(centre + front, centre + front + ahead * ((8 + width) * view.scale), (10 + 2 * width) * view.scale,
                     tint);
  }
}

class MarkPainter {
 public:
  explicit MarkPainter(const Frame& frame) : frame_(frame), scene_(frame.scene), zoom_(frame.camera.zoom()) {}

  void focus(const UnitDetails& details) const {
    const std::vector<Cell>& path = details.intention.path;
    std::vector<ImVec2> corners;
    for (std::size_t i = 0; i < path.size(); ++i) {
      const bool straight = i > 0 && i + 1 < path.size() && path[i] - path[i - 1] == path[i + 1] - path[i];
      if (!straight) corners.push_back(vec(pixel(path[i])));
    }
    if (!corners.empty()) {
      // The line starts and ends at cell edges, so that it does not hide the units at its ends.
      if (path.size() > 1) {
        corners.front() = vec((pixel(path[0]) + pixel(path[1])) * 0.5F);
        corners.back() = vec((pixel(path.back()) + pixel(path[path.size() - 2])) * 0.5F);
      }
      const float width = std::max(zoom_ / 12, 2 * frame_.scale);
      list_.AddPolyline(corners.data(), static_cast<int>(corners.size()), im_colour(kBlack, 0.7F), 0,
                        width + 2 * frame_.scale);
      list_.AddPolyline(corners.data(), static_cast<int>(corners.size()), im_colour(kAccent), 0, width);
      outline(path.back(), kAccent);
    }
    if (details.intention.goal && scene_.request.overlay == Overlay::potential)
      outline(*details.intention.goal, kAllowed);
    if (!scene_.request.close_up)
      list_.AddCircle(vec(pixel(details.unit.cell)), 8 * frame_.scale, im_colour(kWhite), 0, 2 * frame_.scale);
  }

  void cursor() const {
    if (scene_.cell) outline(scene_.cell->cell, kWhite);
    if (scene_.preview) {
      outline(scene_.preview->cell, scene_.preview->refusal ? kForbidden : kAllowed);
      if (scene_.preview->refusal) ImGui::SetTooltip("%s", scene_.preview->refusal->c_str());
    } else if (scene_.request.hover && !std::holds_alternative<Idle>(scene_.mode) && !scene_.cell &&
               scene_.selected.empty()) {
      outline(*scene_.request.hover, kWhite, 0.6F);
    }
  }

 private:
  [[nodiscard]] Point pixel(Cell cell) const { return frame_.camera.pixel_of(middle_of(cell)); }

  void outline(Cell cell, Colour colour, float opacity = 1) const {
    const float half = std::max(zoom_ / 2 - frame_.scale, 5 * frame_.scale);
    const Point corner{half, half};
    list_.AddRect(vec(pixel(cell) - corner), vec(pixel(cell) + corner), im_colour(colour, opacity), 0, 0,
                  3 * frame_.scale);
  }

  const Frame& frame_;
  const Scene& scene_;
  float zoom_;
  ImDrawList& list_ = *ImGui::GetBackgroundDrawList();
};

}  // namespace

bool is_selected(const Scene& scene, UnitId id) {
  if (const auto* one = std::get_if<UnitSelected>(&scene.mode)) return one->unit == id;
  const auto* group = std::get_if<GroupSelected>(&scene.mode);
  return group != nullptr && std::ranges::binary_search(group->units, id);
}

// While the battle is paused or over, each unit is drawn on the cell that it occupies, with no interpolation.
Point position_of(const Frame& frame, const AnimatedUnit& animated) {
  const Point end = middle_of(animated.unit.cell);
  if (animated.step_ticks <= 0 || frame.scene.paused || frame.scene.over) return end;
  return end + (middle_of(animated.from) - end) *
                   std::min((animated.ticks_left + 1 - frame.phase) / animated.step_ticks, 1.0F);
}

Sprite sprite_of(int kind, Colour colour, Point centre, float size) {
  return {.centre = centre,
          .size = size,
          .shape = static_cast<float>(kind % kShapes),
          .health = -1,
          .halo = 0,
          .opacity = 1,
          .colour = colour};
}

std::vector<Sprite> sprites_of(const Frame& frame) {
  const float zoom = frame.camera.zoom();
  const Rectangle seen{{-zoom, -zoom}, frame.camera.window() + Point{zoom, zoom} * 2};
  std::vector<Sprite> sprites;
  for (const Cell cell : frame.scene.graves) {
    Sprite sprite = sprite_of(0, kGrave, frame.camera.pixel_of(middle_of(cell)), zoom);
    sprite.shape = kGraveShape;
    sprite.opacity = 0.55F;
    if (seen.contains(sprite.centre)) sprites.push_back(sprite);
  }
  for (const AnimatedUnit& animated : frame.scene.units) {
    const Unit& unit = animated.unit;
    Sprite sprite = sprite_of(unit.kind, frame.info.palette.unit(unit.faction, unit.kind),
                              frame.camera.pixel_of(position_of(frame, animated)), zoom);
    if (!seen.contains(sprite.centre)) continue;
    sprite.health = static_cast<float>(unit.health) / static_cast<float>(frame.info.kinds[unit.kind].health);
    sprite.halo =
        is_selected(frame.scene, unit.id) || std::ranges::binary_search(selected_regiments_of(frame), unit.regiment)
            ? 1
            : 0;
    sprite.whiten = unit.activity == Activity::fleeing ? static_cast<std::uint8_t>(255 * kPallor) : 0;
    sprites.push_back(sprite);
  }
  if (const std::optional<SummonPreview>& preview = frame.scene.preview) {
    const Colour colour = preview->refusal ? kDim : frame.info.palette.unit(frame.scene.active_faction, preview->kind);
    sprites.push_back(sprite_of(preview->kind, colour, frame.camera.pixel_of(middle_of(preview->cell)),
                                std::max(zoom, 10 * frame.scale)));
    sprites.back().opacity = 0.55F;
  }
  return sprites;
}

void place_banners(Frame& frame) {
  const Point top{0, frame.settings.panels ? layout::kTopBar * frame.scale : 0};
  frame.banners = place_banners(ListCanvas(), frame.view(), {top, frame.camera.window() - top}, frame.scene.banners,
                                selected_regiments_of(frame));
}

void draw_marks_under_units(const Frame& frame) {
  ListCanvas canvas;
  draw_flow_arrows(canvas, frame.view(), frame.scene.request.arrows, frame.scene.arrows);
}

void draw_line_preview(const Frame& frame, Point from, Point to) {
  ListCanvas canvas;
  for (const Post& post : draw_up(frame.scene.selected, from, to))
    draw_footprint(canvas, frame.view(), post.middle, post.extent, post.facing, Tint::of(kWhite, 0.45F));
}

void draw_marks(const Frame& frame) {
  const Scene& scene = frame.scene;
  const View view = frame.view();
  ListCanvas canvas;
  draw_shots(canvas, view, scene.units, frame.phase);
  draw_objectives(canvas, view, frame.info.palette, frame.info.factions);
  for (const Banner& selected : scene.selected) {
    const RegimentStatus& status = selected.status;
    if (scene.request.close_up || status.formation == Formation::none || status.condition != RegimentCondition::steady)
      continue;
    draw_footprint(canvas, view, middle_of(status.middle), corner_of({status.width + 1, status.depth + 1}),
                   status.facing, {});
  }
  draw_regiments(canvas, view, frame.info.palette, scene.banners, frame.banners);
  const MarkPainter painter(frame);
  if (frame.scene.focus) painter.focus(*frame.scene.focus);
  painter.cursor();
}

}  // namespace wf::view
