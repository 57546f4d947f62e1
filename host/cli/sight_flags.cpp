#include "sight_flags.hpp"

#include <algorithm>

#include "map_flags.hpp"

namespace wf::cli {

void SightSetting::apply_to(Terrain& terrain) const {
  if (!elevation.values().empty()) terrain.edit_elevation({}, elevation);
  if (!opacity.values().empty()) terrain.edit_opacity({}, opacity);
}

std::vector<Flag> SightFlags::declare(Flags& flags) {
  std::vector all{
      flags.file("--elevation", elevation_,
                 "Each cell's height, 0 to 65535: a .npy file, or a picture of 8 or 16 bits"),
      declare_scale(flags, "--elevation-scale", scale_, "Multiply the heights by S, and round them"),
      flags.file("--opacity", opacity_,
                 "For each cell 0 (clear), 1 (blocks sight) or 2 (if a wall): a .npy, .csv, .tsv, .png or .pgm file"),
      flags.count("--eye-height", options_.eye_height, 0, kMaxElevation,
                  "A viewer's height above the ground (default 2)"),
      up_to(flags, "--target-height", options_.target_height, kMaxElevation,
            "The height of what it looks at (default: the eye's)")};
  all[1].needs(all[0]);
  for (const Flag flag : all) flag.list_under("Height and sight");
  return all;
}

SightSetting SightFlags::load(Size map) const {
  SightSetting setting{.options = options_};
  if (!elevation_.empty()) setting.elevation = load_elevation(elevation_, scale_, map);
  if (opacity_.empty()) return setting;
  const Grid<std::uint8_t> codes = load_codes(opacity_, map, "opacity", static_cast<int>(Opacity::if_wall));
  setting.opacity = Grid<Opacity>(map);
  std::ranges::transform(codes.values(), setting.opacity.values().begin(),
                         [](std::uint8_t code) { return Opacity{code}; });
  return setting;
}

}  // namespace wf::cli
