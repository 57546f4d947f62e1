// The sprites and markers that are drawn over the map's textures.
#include <cmath>

#include "widgets.hpp"

namespace wf::view {
namespace {

constexpr Colour kAllowed{110, 255, 140};
constexpr Colour kForbidden{255, 40, 40};
constexpr float kShotTicks = 2;

class MarkPainter {
 public:
  explicit MarkPainter(const Frame& frame) : frame_(frame), scene_(frame.scene), zoom_(frame.camera.zoom()) {}

  void arrows() const {
    const SampleGrid grid = scene_.request.arrows;
    const float length = 0.3F * zoom_ * static_cast<float>(grid.stride);
    for (int y = 0; y < scene_.arrows.height(); ++y) {
      for (int x = 0; x < scene_.arrows.width(); ++x) {
        const auto direction = static_cast<Direction>(scene_.arrows[{x, y}]);
        const Point at = pixel(grid.cell_of({x, y}));
        if (direction == kArrived) list_.AddCircleFilled(vec(at), length / 4, im_colour(kBlack, 0.8F), 6);
        if (direction >= kArrived) continue;
        const Point ahead = corner_of(step_of(direction)) * (direction % 2 == 0 ? length : length * 0.707F);
        const Point aside{-ahead.y * 0.4F, ahead.x * 0.4F};
        list_.AddLine(vec(at - ahead), vec(at + ahead * 0.2F), im_colour(kBlack, 0.8F), frame_.scale);
        list_.AddTriangleFilled(vec(at + ahead), vec(at + aside), vec(at - aside), im_colour(kBlack, 0.8F));
      }
    }
  }

  void objectives() const {
    for (int faction = 0; faction < std::ssize(frame_.info.factions); ++faction) {
      const std::optional<Cell> objective = frame_.info.factions[faction].objective;
      if (!objective) continue;
      const float size = std::max(zoom_, 18 * frame_.scale);
      const Point base = pixel(*objective);
      const Point top = base - Point{0, size};
      const ImVec2 flag[] = {vec(top), vec(top + Point{0.7F, 0.25F} * size), vec(top + Point{0, 0.5F} * size)};
      list_.AddLine(vec(base), vec(top), im_colour(kBlack), 2 * frame_.scale);
      list_.AddConvexPolyFilled(flag, 3, im_colour(faction_colour(faction)));
      list_.AddPolyline(flag, 3, im_colour(kWhite), ImDrawFlags_Closed, frame_.scale);
    }
  }

  /// A ranged attack is a streak that flies to its target. A melee attack is a spark between the two units.
  void shots() const {
    for (const AnimatedUnit& animated : scene_.units) {
      const float progress = (static_cast<float>(animated.ticks_since_blow) + frame_.phase) / kShotTicks;
      if (!animated.unit.fighting || progress > 1) continue;
      const Point from = pixel(animated.unit.cell);
      const Point delta = pixel(animated.aim) - from;
      if (std::max(std::abs(delta.x), std::abs(delta.y)) < 1.5F * zoom_) {
        list_.AddCircleFilled(vec(from + delta * 0.55F), zoom_ * (0.26F - 0.18F * progress), im_colour(kGlow, 0.95F),
                              4);
      } else {
        list_.AddLine(vec(from + delta * std::max(1.4F * progress - 0.45F, 0.0F)),
                      vec(from + delta * std::min(1.4F * progress + 0.1F, 1.0F)), im_colour(kGlow, 0.85F),
                      std::max(zoom_ / 12, 1.0F));
      }
    }
  }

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
    } else if (scene_.request.hover && !std::holds_alternative<Idle>(scene_.mode) && !scene_.cell) {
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
  for (const AnimatedUnit& animated : frame.scene.units) {
    const Unit& unit = animated.unit;
    Sprite sprite =
        sprite_of(unit.kind, faction_colour(unit.faction), frame.camera.pixel_of(position_of(frame, animated)), zoom);
    if (!seen.contains(sprite.centre)) continue;
    sprite.health = static_cast<float>(unit.health) / static_cast<float>(frame.info.kinds[unit.kind].health);
    sprite.halo = is_selected(frame.scene, unit.id) ? 1 : 0;
    sprite.whiten = unit.activity == Activity::fleeing ? 120 : 0;
    sprites.push_back(sprite);
  }
  if (const std::optional<SummonPreview>& preview = frame.scene.preview) {
    const Colour colour = preview->refusal ? kDim : faction_colour(frame.scene.active_faction);
    sprites.push_back(sprite_of(preview->kind, colour, frame.camera.pixel_of(middle_of(preview->cell)),
                                std::max(zoom, 10 * frame.scale)));
    sprites.back().opacity = 0.55F;
  }
  return sprites;
}

void draw_marks(const Frame& frame) {
  const MarkPainter painter(frame);
  painter.arrows();
  painter.shots();
  painter.objectives();
  if (frame.scene.focus) painter.focus(*frame.scene.focus);
  painter.cursor();
}

}  // namespace wf::view
