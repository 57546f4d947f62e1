#include "raster.hpp"

#include <algorithm>
#include <vector>

#include "font.hpp"

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#include <stb_truetype.h>
#include <utf8.h>

namespace wf::drawing {
namespace {

const stbtt_fontinfo& font() {
  static const stbtt_fontinfo kInfo = [] {
    stbtt_fontinfo info{};
    stbtt_InitFont(&info, kFont, 0);
    return info;
  }();
  return kInfo;
}

/// Calls `visit(letter, x)` for each letter, and returns the width of all.
template <class Visit>
float lay_out(float height, const std::string& content, const Visit& visit) {
  const float scale = stbtt_ScaleForPixelHeight(&font(), height);
  float x = 0;
  for (const char32_t letter : utf8::utf8to32(utf8::replace_invalid(content))) {
    visit(static_cast<int>(letter), x);
    int advance = 0;
    stbtt_GetCodepointHMetrics(&font(), static_cast<int>(letter), &advance, nullptr);
    x += scale * static_cast<float>(advance);
  }
  return x;
}

/// A pixel's share of the cells of a row or a column of some grid: `first` has the rest of it.
struct Overlap {
  int first;
  int second;
  float share_of_second;
};

/// Cell 0 begins at the pixel `origin`, and each is `step` pixels wide.
Overlap overlap_of(int pixel, float origin, float step, int cells) {
  const float from = (static_cast<float>(pixel) - origin) / step;
  const float edge = std::floor(from + 1e-3F) + 1;
  const auto cell = [cells](float place) { return std::clamp(static_cast<int>(place), 0, cells - 1); };
  return {cell(edge - 1), cell(edge), std::clamp(1 - (edge - from) * step, 0.0F, 1.0F)};
}

/// Calls `visit(pixel, tint)` for the pixels from `first` up to `end`, with the mean of the cells under each.
template <class TintAt, class Visit>
void resample(Size cells, Point origin, Point step, Cell first, Cell end, const TintAt& tint_at, const Visit& visit) {
  std::vector<Overlap> columns;
  for (int x = first.x; x < end.x; ++x) columns.push_back(overlap_of(x, origin.x, step.x, cells.width));
  for (int y = first.y; y < end.y; ++y) {
    const Overlap rows = overlap_of(y, origin.y, step.y, cells.height);
    for (int x = first.x; x < end.x; ++x) {
      const Overlap& across = columns[x - first.x];
      const auto in_row = [&](int row) {
        return tint_at(Cell{across.first, row}).towards(tint_at(Cell{across.second, row}), across.share_of_second);
      };
      visit(Cell{x, y}, in_row(rows.first).towards(in_row(rows.second), rows.share_of_second));
    }
  }
}

/// The pixels whose middles lie in a rectangle, as the first and the one past the last.
std::pair<Cell, Cell> pixels_in(const Rectangle& bounds, Size picture) {
  const auto edge = [picture](Point at) {
    const Cell pixel = cell_under(at + Point{0.5F, 0.5F});
    return Cell{std::clamp(pixel.x, 0, picture.width), std::clamp(pixel.y, 0, picture.height)};
  };
  return {edge(bounds.corner), edge(bounds.end())};
}

}  // namespace

void Raster::blend(Cell at, Tint tint, float coverage) {
  if (coverage > 0) pixels_[at] = Tint{}.towards(tint, std::min(coverage, 1.0F)).over(pixels_[at]);
}

void Raster::clip(const Rectangle& bounds) { std::tie(first_, end_) = pixels_in(bounds, pixels_.size()); }

// A pixel is covered by how far its middle lies inside the edges.
void Raster::polygon(std::span<const Point> corners, Tint tint) {
  const auto [top, bottom] = std::ranges::minmax(corners, {}, &Point::y);
  const auto [left, right] = std::ranges::minmax(corners, {}, &Point::x);
  const auto [first, end] =
      pixels_in(Rectangle{{left.x, top.y}, {right.x - left.x, bottom.y - top.y}}.grown(1), pixels_.size());
  if (first.x == end.x || first.y == end.y) return;
  std::vector<Point> inwards;
  for (std::size_t i = 0; i < corners.size(); ++i)
    inwards.push_back(right_of(normalised(corners[(i + 1) % corners.size()] - corners[i])));
  for (int y = std::max(first.y, first_.y); y < std::min(end.y, end_.y); ++y) {
    for (int x = std::max(first.x, first_.x); x < std::min(end.x, end_.x); ++x) {
      float depth = 0.5F;
      for (std::size_t i = 0; i < corners.size() && depth > -0.5F; ++i)
        depth = std::min(depth, dot(middle_of({x, y}) - corners[i], inwards[i]));
      blend({x, y}, tint, depth + 0.5F);
    }
  }
}

float Raster::width_of(float height, const std::string& content) const {
  return lay_out(height, content, [](int /*letter*/, float /*x*/) {});
}

void Raster::text(Point corner, float height, const std::string& content, Colour colour) {
  const float scale = stbtt_ScaleForPixelHeight(&font(), height);
  int ascent = 0;
  stbtt_GetFontVMetrics(&font(), &ascent, nullptr, nullptr);
  const float baseline = std::round(corner.y + scale * static_cast<float>(ascent));
  const Area open{first_, {end_.x - first_.x, end_.y - first_.y}};
  lay_out(height, content, [&](int letter, float x) {
    const Cell pen = cell_under({corner.x + x, baseline});
    if (pen.x > end_.x) return;
    Size size;
    Cell offset;
    unsigned char* const glyph =
        stbtt_GetCodepointBitmapSubpixel(&font(), scale, scale, corner.x + x - static_cast<float>(pen.x), 0, letter,
                                         &size.width, &size.height, &offset.x, &offset.y);
    for (int i = 0; glyph != nullptr && i < size.width * size.height; ++i) {
      const Cell at = pen + offset + Cell{i % size.width, i / size.width};
      if (open.contains(at)) blend(at, Tint::of(colour), static_cast<float>(glyph[i]) / 230);
    }
    stbtt_FreeBitmap(glyph, nullptr);
  });
}

void Raster::lay(const TintImage& image, const View& view) {
  if (image.tints.values().empty()) return;
  const float step = view.zoom * static_cast<float>(image.grid.stride);
  resample(
      image.tints.size(), view.pixel_of(corner_of(image.grid.area.corner)), {step, step}, first_, end_,
      [&](Cell block) { return image.tints[block]; },
      [this](Cell pixel, Tint tint) { pixels_[pixel] = tint.over(pixels_[pixel]); });
}

Grid<Colour> backdrop_of(const Grid<Colour>& texture, Size map, const Viewport& viewport) {
  Grid<Colour> pixels(viewport.pixels, kBeyondTheMap);
  const auto [first, end] = pixels_in(viewport.bounds(), pixels.size());
  const Point whole = extent_of(map) * viewport.view.zoom;
  const Point step{whole.x / static_cast<float>(texture.width()), whole.y / static_cast<float>(texture.height())};
  resample(
      texture.size(), viewport.view.origin, step, first, end, [&](Cell texel) { return Tint::of(texture[texel]); },
      [&](Cell pixel, Tint tint) { pixels[pixel] = tint.over(kBlack); });
  return pixels;
}

}  // namespace wf::drawing
