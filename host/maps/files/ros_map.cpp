// ROS occupancy maps: a YAML file that names a picture, and says how its greys become occupancy.
#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <cmath>

#include "host/maps/files/map_formats.hpp"
#include "host/maps/files/picture_file.hpp"
#include "host/maps/files/text.hpp"

namespace wf::files {
namespace {

constexpr std::size_t kMaxYamlBytes = std::size_t{1} << 16;
constexpr int kOccupied = 100;  // Percent.

enum class RosMode : std::uint8_t { trinary, scale, raw };

struct RosSettings {
  std::filesystem::path image;
  RosMode mode = RosMode::trinary;
  bool negate = false;
  double occupied_thresh = 0;
  double free_thresh = 0;
};

/// The top-level keys of a YAML file. Only their scalars are looked at, so an alias is never expanded.
class YamlKeys {
 public:
  explicit YamlKeys(const std::filesystem::path& file) : input_(file) {
    try {
      root_ = YAML::Load(input_.read_all(kMaxYamlBytes));
    } catch (const YAML::Exception& error) {
      // yaml-cpp has no other word for passing its limit on depth.
      const bool too_deep = error.msg == YAML::ErrorMsg::BAD_FILE;
      input_.fail(fmt::format("line {}", error.mark.line + 1),
                  "cannot be read as YAML: " + (too_deep ? "it is nested too deeply" : printable(error.msg)));
    }
    if (!root_.IsMap()) input_.fail("this is not a ROS map, which has keys such as image and free_thresh");
  }

  [[nodiscard]] std::optional<std::string> find(std::string_view key) const {
    std::optional<std::string> value;
    for (const auto& entry : root_) {
      if (!entry.first.IsScalar() || lowered(entry.first.Scalar()) != key) continue;
      const std::string line = fmt::format("line {}", entry.first.Mark().line + 1);
      if (value) input_.fail(line, fmt::format("{} is given twice", key));
      if (!entry.second.IsScalar()) input_.fail(line, fmt::format("{} must have a single value", key));
      value = entry.second.Scalar();
    }
    return value;
  }

  [[nodiscard]] std::string required(std::string_view key) const {
    if (std::optional<std::string> value = find(key)) return *std::move(value);
    input_.fail(fmt::format("{} is missing, which a ROS map must have", key));
  }

  [[noreturn]] void fail(std::string_view key, std::string_view right) const {
    input_.fail(fmt::format("{} is {}, but must be {}", key, shown(required(key)), right));
  }

 private:
  InputFile input_;
  YAML::Node root_;
};

double ros_threshold(const YamlKeys& keys, std::string_view key) {
  const double value = parse_number(keys.required(key)).value_or(-1);
  if (value < 0 || value > 1) keys.fail(key, "a number from 0 to 1");
  return value;
}

RosMode ros_mode(const YamlKeys& keys) {
  const std::string mode = lowered(keys.find("mode").value_or("trinary"));
  if (mode == "trinary") return RosMode::trinary;
  if (mode == "scale") return RosMode::scale;
  if (mode == "raw") return RosMode::raw;
  keys.fail("mode", "trinary, scale or raw");
}

bool ros_negate(const YamlKeys& keys) {
  const std::string text = keys.find("negate").value_or("0");
  if (const double number = parse_number(text).value_or(-1); number == 0 || number == 1) return number == 1;
  bool negate = false;
  if (!YAML::convert<bool>::decode(YAML::Node(text), negate)) keys.fail("negate", "0, 1, false or true");
  return negate;
}

RosSettings read_ros_settings(const std::filesystem::path& file) {
  const YamlKeys keys(file);
  RosSettings settings{.image = linked_file(file, keys.required("image")), .mode = ros_mode(keys)};
  if (settings.mode == RosMode::raw) return settings;

  settings.negate = ros_negate(keys);
  settings.occupied_thresh = ros_threshold(keys, "occupied_thresh");
  settings.free_thresh = ros_threshold(keys, "free_thresh");
  if (settings.free_thresh > settings.occupied_thresh) keys.fail("free_thresh", "no more than occupied_thresh");
  return settings;
}

/// In percent; nothing for unknown space.
std::optional<int> occupancy_of(Pixel pixel, int white, const RosSettings& settings) {
  const double grey = (pixel.red + pixel.green + pixel.blue) / 3.0;
  if (settings.mode == RosMode::raw) {
    const auto percent = static_cast<int>(std::round(grey * 255 / white));
    return percent <= kOccupied ? std::optional(percent) : std::nullopt;
  }
  if (pixel.alpha != white) return std::nullopt;

  const double probability = (settings.negate ? grey : white - grey) / white;
  if (probability > settings.occupied_thresh) return kOccupied;
  if (probability < settings.free_thresh) return 0;
  if (settings.mode == RosMode::trinary) return std::nullopt;
  const double span = settings.occupied_thresh - settings.free_thresh;
  return span == 0 ? 0 : static_cast<int>(std::rint((probability - settings.free_thresh) / span * kOccupied));
}

}  // namespace

Grid<Cost> read_ros_map(const std::filesystem::path& file, const MapOptions& options) {
  const RosSettings settings = read_ros_settings(file);
  if (!is_ordinary_file(settings.image)) {
    fail_in(file, fmt::format("its image {} is missing, or is not an ordinary file", settings.image.string()));
  }
  const Raster raster = read_picture(settings.image, Samples::stored);

  Grid<Cost> map(raster.size());
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      int cost = options.unknown_cost.value_or(kWall);
      if (const std::optional<int> percent = occupancy_of(raster[{x, y}], raster.white(), settings)) {
        cost = *percent == kOccupied ? kWall : kOpenGround + *percent;
      }
      map[{x, y}] = cost_in(file, cost, {x, y}, options.scale);
    }
  }
  return map;
}

std::vector<std::filesystem::path> ros_map_links(const std::filesystem::path& file) {
  return {linked_file(file, YamlKeys(file).required("image"))};
}

}  // namespace wf::files
