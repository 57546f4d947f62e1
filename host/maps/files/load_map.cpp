#include "host/maps/files/map_formats.hpp"
#include "host/maps/files/text.hpp"
#include "warfield/error.hpp"
#include "warfield/maps.hpp"

namespace wf {

Grid<Cost> load_map(const std::filesystem::path& file) {
  // The readers measure a file before they read it, which a pipe does not allow.
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(file, ignored);
  if (exists(status) && !is_regular_file(status)) throw Error(file.string() + ": a map must be an ordinary file");

  const std::string extension = files::lowered(file.extension().string());
  if (extension == ".map") return files::read_moving_ai_map(file);
  if (extension == ".txt") return files::read_text_map(file);
  if (extension == ".png") return files::read_png_map(file);
  if (extension == ".npy") return files::read_npy_map(file);
  throw Error(file.string() + ": a map's name must end in .map, .txt, .png or .npy");
}

}  // namespace wf
