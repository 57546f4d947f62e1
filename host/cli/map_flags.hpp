#pragma once

#include <filesystem>
#include <string>

#include "flags.hpp"
#include "warfield/maps.hpp"

namespace wf::cli {

/// A map's file, and the flags that say how to read it.
class MapFlags {
 public:
  static constexpr const char* kHelp =
      "A .map, .txt, .npy or .csv file, a picture, a ROS .yaml, or Tiled's .tmx or .tmj";

  MapFlags() = default;
  explicit MapFlags(std::filesystem::path file) : file_(std::move(file)) {}

  /// Declares the positional argument MAP.
  void declare(Flags& flags);
  /// Declares a flag or an optional argument that names the file, and returns it. The other flags need it.
  Flag declare(Flags& flags, const std::string& name, const std::string& help);

  /// Empty if none was named.
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[nodiscard]] Grid<Cost> load() const { return load_map(file_, options_); }

 private:
  std::filesystem::path file_;
  MapOptions options_;
};

Flag declare_scale(Flags& flags, const std::string& name, std::optional<double>& scale, const std::string& help);

/// Reads a whole number from 0 to `most` for each cell of a map. `what` is the name of the file's flag.
Grid<std::uint8_t> load_codes(const std::filesystem::path& file, Size map, std::string_view what, int most);

/// Whether the file's extension is that of a map.
bool named_like_a_map(const std::filesystem::path& file);

}  // namespace wf::cli
