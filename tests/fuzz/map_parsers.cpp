#include "map_parsers.hpp"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "warfield/error.hpp"
#include "warfield/maps.hpp"

namespace wf::test {
namespace {

/// A map may name the files beside it, so it gets a folder of its own.
class MapFolder {
 public:
  MapFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "warfield-fuzz-XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr) throw std::system_error(errno, std::generic_category());
    folder_ = pattern;
  }
  MapFolder(const MapFolder&) = delete;
  MapFolder& operator=(const MapFolder&) = delete;
  ~MapFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  std::filesystem::path write(const std::string& extension, std::string_view bytes) {
    std::filesystem::path file = folder_ / ("map." + extension);
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
  }

 private:
  std::filesystem::path folder_;
};

void load_or_retry(const std::filesystem::path& file, const MapOptions& first, const MapOptions& second) {
  try {
    load_map(file, first);
  } catch (const Error&) {
    load_map(file, second);
  }
}

/// A good map may hold no good heights, so only a crash counts.
void try_as_elevation(const std::filesystem::path& file) {
  try {
    load_elevation(file, 0.5);
  } catch (const Error& error) {
    if (error.cause() != Error::Cause::input) throw;
  }
}

}  // namespace

void parse_map(const std::string& extension, std::string_view bytes) {
  MapFolder folder;
  const std::filesystem::path file = folder.write(extension == "grid" ? "csv" : extension, bytes);
  if (extension == "grid") {
    load_or_retry(file, {.scale = 2}, {.wall_tiles = {2}});
  } else if (extension == "tmx" || extension == "tmj") {
    load_or_retry(file, {.wall_layers = {"Walls"}, .wall_tiles = {2}}, {});
  } else if (extension == "tsx" || extension == "tsj") {
    load_map(folder.write("tmx", R"(<map width="3" height="1"><tileset firstgid="1" source="map.)" + extension +
                                     R"("/><layer><data encoding="csv">1,2,3</data></layer></map>)"));
  } else if (extension == "yaml") {
    folder.write("pgm", "P2 4 1 255 0 90 205 254");
    load_map(file);
  } else {
    if (extension != "txt" && extension != "map") try_as_elevation(file);
    load_map(file);
    if (extension == "png" || extension == "pgm") load_map(file, {.invert = true, .grey_as_cost = true});
  }
}

}  // namespace wf::test
