#include "banners.hpp"

#include <algorithm>

#include "symbols.hpp"

namespace wf::drawing {
namespace {

constexpr std::size_t kMostBanners = 64;
// In pixels, before scaling.
constexpr float kPole = 13;
constexpr float kLongerPole = 22;
constexpr float kText = 13;
constexpr float kNameText = 11;
constexpr float kIcon = 15;
constexpr float kMoraleBar = 5;
constexpr float kMargin = 3;

bool routs(const RegimentStatus& status) { return status.condition == RegimentCondition::routing; }
bool has_facing(const RegimentStatus& status) { return !routs(status) && status.formation != Formation::none; }
std::string strength_of(const RegimentStatus& status) {
  return (routs(status) ? "ROUT " : "") + with_commas(status.alive);
}

class BannerPainter {
 public:
  BannerPainter(Canvas& canvas, const View& view, const Palette& palette)
      : canvas_(canvas), view_(view), scale_(view.scale), palette_(palette) {}

  void orders(const Banner& banner, bool selected) const {
    std::vector<Point> corners{view_.pixel_of(banner.status.middle)};
    for (const Cell waypoint : banner.status.waypoints) corners.push_back(view_.pixel_of(waypoint));
    if (banner.target && !banner.status.in_contact) corners.push_back(view_.pixel_of(*banner.target));
    const Colour colour = selected ? kAccent : Tint::of(kWhite, 0.35F).over(palette_.faction(banner.status.faction));
    for (const auto& [tint, more] : {std::pair{Tint::of(kBlack, 0.55F), 2.0F}, {Tint::of(colour), 0.0F}}) {
      for (std::size_t leg = 1; leg < corners.size(); ++leg) arrow(corners[leg - 1], corners[leg], more * scale_, tint);
    }
  }

  void facing(const RegimentStatus& status) const {
    const Point middle = view_.pixel_of(status.middle);
    if (!has_facing(status)) {
      canvas_.disc(middle, 2.5F * scale_, Tint::of(kBlack));
      return;
    }
    const Point ahead = way_of(status.facing) * scale_;
    canvas_.arrowhead(middle - ahead * 4.5F, middle + ahead * 11, 15 * scale_, Tint::of(kBlack));
    canvas_.arrowhead(middle - ahead * 3, middle + ahead * 7.5F, 10 * scale_, Tint::of(kWhite));
  }

  void pole(const RegimentStatus& status, const Rectangle& plate) const {
    const Point middle = view_.pixel_of(status.middle);
    const Point top{std::clamp(middle.x, plate.corner.x + 2, plate.end().x - 2), plate.corner.y + plate.size.y / 2};
    canvas_.line(middle, top, 1.5F * scale_, Tint::of(kBlack));
  }

  void plate(const RegimentStatus& status, const PlacedBanner& placed) const {
    const Rectangle& plate = placed.plate;
    const Colour own = palette_.faction(status.faction);
    const Colour cloth = routs(status) ? kWhite : own;
    const Colour ink = ink_on(cloth);
    const float rim = placed.selected || routs(status) ? 3 : 1;
    canvas_.fill(plate.grown(std::round(rim * scale_)), Tint::of(placed.selected ? kAccent
                                                                 : routs(status) ? own
                                                                                 : kBlack));
    canvas_.fill(plate, Tint::of(cloth));
    Point at = plate.corner + Point{kMargin, 1} * scale_;
    if (placed.named) {
      canvas_.text(at, kNameText * scale_, status.name, ink);
      at.y += kNameText * scale_;
    }
    draw_shape(canvas_, status.kind, at + Point{kIcon / 2 - 2, kText / 2 + 0.5F} * scale_, (kIcon - 3) * scale_, ink);
    canvas_.text(at + Point{kIcon * scale_, 0}, kText * scale_, strength_of(status), ink);

    const float morale =
        std::clamp(static_cast<float>(status.morale) / static_cast<float>(std::max(status.full_morale, 1)), 0.0F, 1.0F);
    const Rectangle bar{{plate.corner.x, plate.end().y - kMoraleBar * scale_}, {plate.size.x, kMoraleBar * scale_}};
    canvas_.fill(bar, Tint::of(kBlack));
    if (morale == 0) return;
    canvas_.fill({bar.corner + Point{0, scale_}, {bar.size.x * morale, bar.size.y - scale_}},
                 Tint::of(morale > 0.5F ? kWhite : kAccent));
  }

 private:
  void arrow(Point from, Point to, float more, Tint tint) const {
    const float head = 11 * scale_;
    if (length_of(to - from) < 1.5F * head) return;
    const Point ahead = normalised(to - from);
    canvas_.line(from, to - ahead * head, 2.5F * scale_ + more, tint);
    canvas_.arrowhead(to - ahead * (head + more / 2), to + ahead * more, head + 2 * more, tint);
  }

  Canvas& canvas_;
  const View& view_;
  float scale_;
  const Palette& palette_;
};

/// The sides of a regiment's middle on which its banner may stand, best first. Behind a formation it hides no fighting.
std::array<Point, 4> sides_for(const RegimentStatus& status) {
  const int rear = has_facing(status) ? (status.facing + 180 + 45) / 90 * 90 : 0;
  return {way_of(rear), way_of(rear + 90), way_of(rear + 270), way_of(rear + 180)};
}

/// To whole pixels.
Rectangle moved_into(const Rectangle& bounds, const Rectangle& plate) {
  const Point last = bounds.end() - plate.size;
  return {{std::round(std::max(std::min(plate.corner.x, last.x), bounds.corner.x)),
           std::round(std::max(std::min(plate.corner.y, last.y), bounds.corner.y))},
          plate.size};
}

/// A name is shown if it is no wider than the regiment, give or take.
PlacedBanner measure(const Canvas& canvas, const View& view, const RegimentStatus& status, bool selected) {
  const float scale = view.scale;
  const float name = canvas.width_of(kNameText * scale, status.name);
  const bool named =
      name < (selected ? 240 * scale : std::min(static_cast<float>(status.width) * view.zoom, 160 * scale));
  const float strength = kIcon * scale + canvas.width_of(kText * scale, strength_of(status));
  const Point size{std::round(std::max(strength, named ? name : 0) + 2 * kMargin * scale),
                   std::round((kText + kMoraleBar + 2 + (named ? kNameText : 0)) * scale)};
  return {0, {{}, size}, named, selected};
}

}  // namespace

std::vector<PlacedBanner> place_banners(const Canvas& canvas, const View& view, const Rectangle& bounds,
                                        std::span<const Banner> banners, std::span<const int> selected) {
  std::vector<PlacedBanner> placed;
  const auto is_free = [&](const Rectangle& plate) {
    return std::ranges::none_of(
        placed, [&](const PlacedBanner& other) { return other.plate.grown(2 * view.scale).overlaps(plate); });
  };
  for (const bool chosen : {true, false}) {
    for (std::size_t index = 0; index < banners.size() && placed.size() < kMostBanners; ++index) {
      const Point middle = view.pixel_of(banners[index].status.middle);
      if (!bounds.contains(middle) || std::ranges::binary_search(selected, banners[index].regiment) != chosen) continue;
      if (!chosen && !is_free({middle, {}}) && banners.size() > kMostBanners) continue;
      PlacedBanner banner = measure(canvas, view, banners[index].status, chosen);
      banner.index = index;
      const Point size = banner.plate.size;
      const std::array<Point, 4> sides = sides_for(banners[index].status);
      // Each round of the four sides has a longer pole. Where banners must be left out anyway, one try will do.
      const int tries = banners.size() > kMostBanners && !chosen ? 1 : 16;
      for (int attempt = 0; attempt < tries; ++attempt) {
        const Point side = sides[attempt % 4];
        const int round = attempt / 4;
        const float pole = (kPole + kLongerPole * static_cast<float>(round)) * view.scale;
        const Point offset = side * pole + Point{(side.x - 1) * size.x, (side.y - 1) * size.y} * 0.5F;
        banner.plate = moved_into(bounds.grown(-2), {middle + offset, size});
        if (!banner.plate.grown(kMargin * view.scale).contains(middle) && is_free(banner.plate)) {
          placed.push_back(banner);
          break;
        }
      }
    }
  }
  return placed;
}

void draw_regiments(Canvas& canvas, const View& view, const Palette& palette, std::span<const Banner> banners,
                    std::span<const PlacedBanner> placed) {
  const BannerPainter painter(canvas, view, palette);
  for (const PlacedBanner& banner : placed) painter.orders(banners[banner.index], banner.selected);
  for (const PlacedBanner& banner : placed) {
    painter.pole(banners[banner.index].status, banner.plate);
    painter.facing(banners[banner.index].status);
  }
  for (const PlacedBanner& banner : placed) painter.plate(banners[banner.index].status, banner);
}

}  // namespace wf::drawing
