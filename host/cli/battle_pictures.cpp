#include "battle_pictures.hpp"

#include "warfield/error.hpp"
#include "warfield/picture.hpp"

namespace wf::cli {

void BattlePictures::declare(Flags& flags) {
  flags.output("--png", png_, Output::png, "Draw the battle as it ends");
  filming_.declare(flags, "Film every Nth tick (default 1)");
  overlay_.declare(flags);
  declare_framing(flags, options_);
  flags.toggle("--banners", options_.banners, "Show each regiment's banner and orders");
}

void BattlePictures::open() {
  if (filming_.every() && !filming_.wanted()) throw Error("--every needs --video");
  filming_.open();
}

void BattlePictures::begin(const Battle& battle, std::optional<UnitId> explained) {
  options_.unit = explained;
  if (explained) options_.overlay = Overlay::potential;
  overlay_.apply_to(options_, battle.scenario().factions);
  if (options_.overlay == Overlay::potential && !explained)
    throw Error("--overlay potential needs the unit of --explain");
  if (!png_.empty()) of_picture_.emplace(battle, options_);
  options_.size = options_.size.value_or(kFilmSize);
  if (filming_.wanted()) of_film_.emplace(battle, options_);
  after_tick(battle);
}

void BattlePictures::after_tick(const Battle& battle, bool last) {
  if (of_picture_) of_picture_->observe(battle);
  if (of_film_) of_film_->observe(battle);
  filming_.offer(
      battle.tick(), [&] { return of_film_->paint(battle); }, last);
}

void BattlePictures::finish(const Battle& battle, Report& report) {
  if (of_picture_) save_png(png_, of_picture_->paint(battle));
  after_tick(battle, true);
  filming_.finish(report);
}

}  // namespace wf::cli
