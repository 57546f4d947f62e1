#include "picture_flags.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "progress.hpp"
#include "warfield/error.hpp"

namespace wf::cli {

Flag Filming::declare(Flags& flags, const std::string& every_help) {
  const Flag video = flags.output("--video", file_, Output::film,
                                  "Write a film: .mp4 or .gif through ffmpeg, or .png for numbered frames");
  flags.count("--every", every_, 1, std::numeric_limits<int>::max(), every_help);
  flags
      .count("--fps", frames_per_second_, 1, 240,
             fmt::format("The film's frames a second (default {})", frames_per_second_))
      .needs(video);
  return video;
}

void Filming::open() {
  if (wanted()) film_.emplace(file_, frames_per_second_);
}

void Filming::offer(std::int64_t tick, const std::function<Grid<Colour>()>& paint, bool last) {
  if (!film_ || tick == last_tick_) return;
  if (film_->frames() == 0) first_tick_ = tick;
  if (!last && (tick - first_tick_) % every().value_or(1) != 0) return;
  last_tick_ = tick;
  add(paint());
}

std::string Filming::progress() const { return film_ ? fmt::format(", {} frames", film_->frames()) : ""; }

void Filming::finish(Report& report) {
  if (!film_) return;
  const int frames = film_->frames();
  const Progress line;
  line.show(fmt::format("encoding {} frames", frames));
  film_->finish();
  report.set("video/frames", frames);
  report.say(fmt::format("{}: {} frames, {:.1f} s at {} a second", file_.string(), frames,
                         1.0 * frames / frames_per_second_, frames_per_second_));
}

std::vector<Flag> declare_framing(Flags& flags, PictureOptions& options) {
  const auto accept_area = [&options](const std::string& text) {
    const auto numbers = parse_numbers(text, ',', 4, kMaxSide);
    if (numbers) options.area = {{(*numbers)[0], (*numbers)[1]}, {(*numbers)[2], (*numbers)[3]}};
    return numbers.has_value();
  };
  const auto accept_pixels = [&options](const std::string& text) {
    const auto numbers =
        parse_numbers(text.find('x') == std::string::npos ? text + "x0" : text, 'x', 2, kMaxPictureSide);
    if (numbers) options.size = {(*numbers)[0], (*numbers)[1]};
    return numbers && options.size != Size{};
  };
  return {flags.custom("--area", "X,Y,W,H", "a top left cell and a size, such as 100,80,64,36", accept_area,
                       "Draw only this part of the map"),
          flags.custom("--pixels", "WxH",
                       fmt::format("a size such as 1920x1080, or a width alone, of up to {}", kMaxPictureSide),
                       accept_pixels,
                       fmt::format("The size of the picture or the film, or its width alone (a film's default: {}x{})",
                                   kFilmSize.width, kFilmSize.height)),
          flags.toggle("--caption", options.caption, "Show the time and the strengths in the picture or the film")};
}

std::vector<Flag> OverlayFlags::declare(Flags& flags) {
  const auto accept = [this](const std::string& name) {
    const auto* const found = std::ranges::find(kOverlayNames, name);
    overlay_ = static_cast<Overlay>(found - kOverlayNames.begin());
    return found != kOverlayNames.end();
  };
  const std::string names = fmt::format("{}", fmt::join(kOverlayNames, ", "));
  return {flags.custom("--overlay", "NAME", "one of " + names, accept, "One of " + names + " (default territory)"),
          flags.text("--faction", faction_, "Whose overlay and whose fog it is (default: the first)"),
          flags.toggle("--fog", fog_, "Hide what that faction does not see, in a battle with fog")};
}

void OverlayFlags::apply_to(PictureOptions& options, const std::vector<Faction>& factions) const {
  options.overlay = overlay_.value_or(options.overlay);
  options.fog = options.fog || fog_;
  if (faction_.empty()) return;
  auto found = std::ranges::find(factions, faction_, &Faction::name);
  if (found == factions.end()) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    found = std::ranges::find_if(
        factions, [&](const Faction& one) { return std::ranges::equal(one.name, faction_, {}, lower, lower); });
  }
  if (found == factions.end()) {
    std::string names;
    for (const Faction& faction : factions) names += fmt::format(" {:?}", faction.name);
    throw Error(fmt::format("--faction is {:?}, but the battle has only{}", faction_, names));
  }
  options.faction = static_cast<int>(found - factions.begin());
}

}  // namespace wf::cli
