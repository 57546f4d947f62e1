#pragma once

#include <filesystem>
#include <memory>

#include "warfield/colour.hpp"
#include "warfield/grid.hpp"

namespace wf {

namespace detail {
struct FilmState;
}

/// The size of a film's frames, unless another is asked for.
inline constexpr Size kFilmSize{1280, 720};

/// Writes pictures of one size as a film, in the format that the file's name ends with.
///
/// An `.mp4` or a `.gif` needs the program ffmpeg on the PATH. It is written by `finish`, as `save_file` does. With
/// `.png` each frame is written at once, to a file of its own: "a.png" gives "a-00000.png" and so on, and "a%03d.png"
/// gives "a000.png".
class WARFIELD_API Film {
 public:
  /// Throws if the format is unknown, or ffmpeg or the folder is missing. `frames_per_second` is 1 to 240.
  explicit Film(const std::filesystem::path& file, int frames_per_second = 30);
  Film(const Film&) = delete;
  Film& operator=(const Film&) = delete;
  Film(Film&&) noexcept = default;
  Film& operator=(Film&&) noexcept = default;
  /// Discards an MP4 or a GIF that was not finished.
  ~Film() = default;

  void add(const Grid<Colour>& frame);
  /// Blocks until the film is written. It must have a frame, and takes no more.
  void finish();
  [[nodiscard]] int frames() const;

 private:
  std::shared_ptr<detail::FilmState> state_;
};

}  // namespace wf
