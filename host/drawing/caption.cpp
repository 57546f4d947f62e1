#include "caption.hpp"

#include <fmt/ranges.h>

#include <map>

#include "symbols.hpp"

namespace wf::drawing {

std::string outcome_of(const Battle& battle) {
  const std::vector<std::string> names = battle.winners();
  if (names.empty()) return battle.decided() ? "A draw" : "";
  return fmt::format("{} {} won", fmt::join(names, " and "), names.size() > 1 ? "have" : "has");
}

Caption caption_of(const Battle& battle, const Palette& palette) {
  Caption caption{"tick " + with_commas(battle.tick()), {}};
  if (battle.decided()) caption.title += ": " + outcome_of(battle);
  for (const FactionStatus& faction : battle.factions()) {
    caption.strengths.push_back({faction.name, palette.on_panel(static_cast<int>(caption.strengths.size())),
                                 faction.alive, faction.alive + faction.fallen});
  }
  return caption;
}

void draw_caption(Canvas& canvas, Point picture, float scale, const Caption& caption) {
  const float margin = 10 * scale;
  canvas.fill({{}, {picture.x, std::round(kCaptionHeight * scale)}}, Tint::of(kBeyondTheMap));
  canvas.text({margin, 7 * scale}, 18 * scale, caption.title, kWhite);

  // The strengths keep their places while the tick's digits change.
  const float taken = std::max(canvas.width_of(18 * scale, caption.title), 100 * scale) + 2 * margin;
  const auto count = static_cast<float>(caption.strengths.size());
  const float pitch = std::min((picture.x - taken) / count, 190 * scale);
  float x = picture.x - count * pitch;
  for (const Caption::Strength& strength : caption.strengths) {
    const float width = pitch - margin;
    std::string label = strength.name + "  " + with_commas(static_cast<std::int64_t>(strength.count));
    if (canvas.width_of(11 * scale, label) > width) label = with_commas(static_cast<std::int64_t>(strength.count));
    const float height = 15 * scale * std::min(1.0F, width / canvas.width_of(15 * scale, label));
    if (height < 5) return;
    canvas.text({x, 20 * scale - height}, height, label, kWhite);
    const float share = static_cast<float>(strength.count) / static_cast<float>(std::max<std::size_t>(strength.of, 1));
    canvas.fill({{x, 22 * scale}, {width, 5 * scale}}, Tint::of(kDim, 0.3F));
    if (strength.count > 0) canvas.fill({{x, 22 * scale}, {width * share, 5 * scale}}, Tint::of(strength.colour));
    x += pitch;
  }
}

void draw_scale(Canvas& canvas, const Rectangle& bar, std::span<const Tint> tints) {
  constexpr int kSteps = 32;
  // Each step runs to the bar's end, so that no seam shows between two.
  for (int step = 0; step < kSteps; ++step) {
    const Point offset{bar.size.x * static_cast<float>(step) / kSteps, 0};
    canvas.fill({bar.corner + offset, bar.size - offset},
                Tint::of(tints[step * (tints.size() - 1) / (kSteps - 1)].over(kMeadow)));
  }
}

void draw_key(Canvas& canvas, Point picture, float scale, const Palette& palette, const Scenario& scenario,
              std::span<const KindTally> tallies, const Legend& legend) {
  constexpr std::size_t kMostKinds = 12;
  constexpr float kLeastWidthWithKey = 600;
  const float text = 13 * scale;
  const float line = 17 * scale;
  const float margin = 6 * scale;
  std::map<int, std::vector<int>> factions_by_kind;
  for (const KindTally& tally : tallies) factions_by_kind[tally.kind].push_back(tally.faction);
  while (factions_by_kind.size() > kMostKinds) factions_by_kind.erase(std::prev(factions_by_kind.end()));

  // The territory's colours are those of the factions, which the caption has.
  const bool explains = !legend.caption.empty() && (legend.scale || legend.swatches.size() != scenario.factions.size());
  const float icons = static_cast<float>(scenario.factions.size()) * line;
  float width = explains ? canvas.width_of(text, legend.caption) : 0;
  for (const auto& [kind, factions] : factions_by_kind)
    width = std::max(width, icons + margin / 2 + canvas.width_of(text, scenario.kinds[kind].name));
  const std::size_t lines =
      factions_by_kind.size() + (explains ? 1 + legend.swatches.size() + (legend.scale ? 1 : 0) : 0);
  // In a small picture it would hide too much.
  if (lines == 0 || picture.x < kLeastWidthWithKey) return;
  Point at{2 * margin, picture.y - 2 * margin - static_cast<float>(lines) * line};
  canvas.fill(Rectangle{at, {width, static_cast<float>(lines) * line}}.grown(margin), Tint::of(kBeyondTheMap, 0.85F));
  const auto label = [&](float indent, const std::string& content) {
    canvas.text(at + Point{indent, (line - text) / 2}, text, content, kWhite);
    at.y += line;
  };

  for (const auto& [kind, factions] : factions_by_kind) {
    for (const int faction : factions) {
      const Point centre = at + Point{static_cast<float>(faction) + 0.5F, 0.5F} * line;
      draw_unit(canvas, kind, centre, line, palette.unit(faction, kind), kMeadow);
    }
    label(icons + margin / 2, scenario.kinds[kind].name);
  }
  if (!explains) return;
  label(0, legend.caption);
  if (legend.scale) {
    const float left = canvas.width_of(text, legend.scale->low) + margin;
    const float right = canvas.width_of(text, legend.scale->high);
    draw_scale(canvas, {at + Point{left, line / 4}, {width - left - right - margin, line / 2}}, legend.scale->tints);
    canvas.text(at + Point{width - right, (line - text) / 2}, text, legend.scale->high, kWhite);
    label(0, legend.scale->low);
  }
  for (const Legend::Swatch& swatch : legend.swatches) {
    canvas.fill(Rectangle{at, {line, line}}.grown(-3 * scale), Tint::of(swatch.tint.over(kMeadow)));
    label(line + margin / 2, swatch.label);
  }
}

}  // namespace wf::drawing
