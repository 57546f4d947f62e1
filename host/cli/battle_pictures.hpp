#pragma once

#include "picture_flags.hpp"

namespace wf::cli {

/// The picture and the film that `battle` and `replay` make.
class BattlePictures {
 public:
  void declare(Flags& flags);

  /// Call this before the battle is made.
  void open();
  /// `explained` is the unit whose potential is drawn, unless the flags name another overlay.
  void begin(const Battle& battle, std::optional<UnitId> explained);
  [[nodiscard]] bool wanted() const { return !png_.empty() || filming_.wanted(); }
  void after_tick(const Battle& battle, bool last = false);
  [[nodiscard]] std::string progress() const { return filming_.progress(); }
  void finish(const Battle& battle, Report& report);

 private:
  std::filesystem::path png_;
  Filming filming_;
  OverlayFlags overlay_;
  PictureOptions options_;
  std::optional<BattlePainter> of_picture_;
  std::optional<BattlePainter> of_film_;
};

}  // namespace wf::cli
