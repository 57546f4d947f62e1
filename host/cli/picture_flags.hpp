// The flags of pictures and films, which the commands and the viewer share.
#pragma once

#include "flags.hpp"
#include "report.hpp"
#include "warfield/film.hpp"
#include "warfield/painter.hpp"

namespace wf::cli {

/// --video, --every and --fps, and the film that they ask for.
class Filming {
 public:
  /// Returns --video. `every_help` says what --every counts.
  Flag declare(Flags& flags, const std::string& every_help);

  [[nodiscard]] bool wanted() const { return !file_.empty(); }
  /// The value of --every, if it was given.
  [[nodiscard]] std::optional<int> every() const { return every_ > 0 ? std::optional(every_) : std::nullopt; }

  /// Call this before any long work, since it throws if the film cannot be made.
  void open();
  /// Adds `paint()` as a frame if this is the first tick, or an Nth from there, or the `last`. No tick is added twice.
  void offer(std::int64_t tick, const std::function<Grid<Colour>()>& paint, bool last = false);
  void add(const Grid<Colour>& frame) { film_->add(frame); }
  /// For a line of progress; empty with no film.
  [[nodiscard]] std::string progress() const;
  void finish(Report& report);

 private:
  std::filesystem::path file_;
  int every_ = 0;
  int frames_per_second_ = 30;
  std::optional<Film> film_;
  std::int64_t first_tick_ = 0;
  std::int64_t last_tick_ = -1;
};

/// --area, --pixels and --caption.
std::vector<Flag> declare_framing(Flags& flags, PictureOptions& options);

/// --overlay, --faction and --fog.
class OverlayFlags {
 public:
  std::vector<Flag> declare(Flags& flags);
  /// Throws if the scenario has no faction of that name.
  void apply_to(PictureOptions& options, const std::vector<Faction>& factions) const;

 private:
  std::optional<Overlay> overlay_;
  std::string faction_;
  bool fog_ = false;
};

}  // namespace wf::cli
