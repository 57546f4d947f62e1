// ffmpeg works in a folder of its own, on files whose names are ours. So it never sees the name that the user gave.
#include "warfield/film.hpp"

#include <fmt/core.h>

#include <fstream>
#include <optional>
#include <sstream>

#include "host/maps/files/file_name.hpp"
#include "host/maps/files/text.hpp"
#include "host/maps/files/writing.hpp"
#include "host/pictures/ffmpeg.hpp"
#include "warfield/error.hpp"
#include "warfield/maps.hpp"
#include "warfield/picture.hpp"

namespace wf {

namespace fs = std::filesystem;

namespace picture {

using Words = std::vector<std::string>;

constexpr int kMaxFrameRate = 240;
/// A GIF counts time in hundredths of a second, and browsers slow down a frame of only one.
constexpr int kMaxGifRate = 50;

class WorkFolder {
 public:
  WorkFolder() {
    std::error_code error;
    path_ = files::temporary_name_in(fs::temp_directory_path(error));
    if (!error && !fs::create_directory(path_, error) && !error) error = std::make_error_code(std::errc::file_exists);
    if (!error) fs::permissions(path_, fs::perms::owner_all, error);
    if (error) throw Error("there is no temporary folder for the film: " + error.message(), Error::Cause::disk);
  }
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;
  ~WorkFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  [[nodiscard]] fs::path file(const char* name) const { return path_ / name; }
  [[nodiscard]] std::string url(const char* name) const { return "file:" + file(name).string(); }

 private:
  fs::path path_;
};

/// Makes an MP4 or a GIF.
class Encoder {
 public:
  Encoder(bool gif, int rate) : gif_(gif), rate_(rate) {
    // A film of one pixel shows whether ffmpeg is there, and has the encoder.
    add(Grid<Colour>(Size{1, 1}));
    ffmpeg_->wait();
    ffmpeg_.reset();
  }

  void add(const Grid<Colour>& frame) {
    if (!ffmpeg_) ffmpeg_.emplace(arguments_for(frame.size()), folder_.file("log"));
    ffmpeg_->write(std::as_bytes(frame.values()));
  }

  /// Returns the film's bytes.
  std::string finish() {
    ffmpeg_->wait();
    if (gif_) {
      // The palette depends on all frames. In one pass, ffmpeg would keep them all in memory.
      run({"-i", folder_.url("frames.nut"), "-vf", "palettegen", "-c:v", "png", folder_.url("palette.nut")});
      run({"-i", folder_.url("frames.nut"), "-i", folder_.url("palette.nut"), "-lavfi",
           "paletteuse=dither=none:diff_mode=rectangle", "-f", "gif", folder_.url("film")});
    }
    std::ostringstream bytes;
    bytes << std::ifstream(folder_.file("film"), std::ios::binary).rdbuf();
    if (bytes.view().empty()) throw Error("ffmpeg wrote no film", Error::Cause::disk);
    return std::move(bytes).str();
  }

 private:
  void run(Words arguments) const { Ffmpeg(std::move(arguments), folder_.file("log")).wait(); }

  [[nodiscard]] Words arguments_for(Size size) const {
    Words words{"-f",
                "rawvideo",
                "-pixel_format",
                "rgb24",
                "-video_size",
                fmt::format("{}x{}", size.width, size.height),
                "-framerate",
                std::to_string(rate_),
                "-i",
                "pipe:0"};
    if (gif_) {
      words.insert(words.end(), {"-c:v", "ffv1", folder_.url("frames.nut")});
      return words;
    }
    // Every player takes 4:2:0, which needs even sides.
    constexpr const char* kFilters =
        "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,"
        "setparams=color_primaries=bt709:color_trc=iec61966-2-1:colorspace=bt709";
    words.insert(words.end(), {"-vf", kFilters, "-c:v", "libx264", "-pix_fmt", "yuv420p", "-colorspace", "bt709",
                               "-color_primaries", "bt709", "-color_trc", "iec61966-2-1", "-crf", "20", "-movflags",
                               "+faststart", "-f", "mp4", folder_.url("film")});
    return words;
  }

  bool gif_;
  int rate_;
  WorkFolder folder_;
  std::optional<Ffmpeg> ffmpeg_;
};

/// The number takes the place of the name's last "%d" or "%0Nd", or else follows the name.
fs::path numbered(const fs::path& file, int number) {
  const std::string stem = file.stem().string();
  const std::size_t first = stem.rfind('%');
  const std::size_t last = first == std::string::npos ? first : stem.find_first_not_of("0123456789", first + 1);
  const bool has_place = last != std::string::npos && stem[last] == 'd' && last - first <= 3;
  const int digits = has_place && last > first + 1 ? stem[last - 1] - '0' : 0;
  const std::string name =
      has_place ? fmt::format("{}{:0{}}{}", stem.substr(0, first), number, std::max(digits, 1), stem.substr(last + 1))
                : fmt::format("{}-{:05}", stem, number);
  return file.parent_path() / files::file_named(name + file.extension().string());
}

}  // namespace picture

struct detail::FilmState {
  fs::path file;
  std::optional<picture::Encoder> encoder;  ///< None for numbered frames.
  Size size;
  int frames = 0;
  bool finished = false;

  void check_open() const {
    if (finished) throw Error(fmt::format("{}: the film is finished already", file.string()));
  }
};

Film::Film(const fs::path& file, int frames_per_second) : state_(std::make_shared<detail::FilmState>()) {
  const std::string extension = files::lowered(file.extension().string());
  if (extension != ".mp4" && extension != ".gif" && extension != ".png")
    throw Error(fmt::format("{}: a film's name must end in .mp4, .gif, or .png for numbered frames", file.string()));
  const int most = extension == ".gif" ? picture::kMaxGifRate : picture::kMaxFrameRate;
  if (frames_per_second < 1 || frames_per_second > most) {
    throw Error(
        fmt::format("{}: the frames a second are {}, but must be 1 to {}", file.string(), frames_per_second, most));
  }
  std::error_code ignored;
  if (file.has_parent_path() && !is_directory(file.parent_path(), ignored))
    throw files::cannot_write(file, "there is no folder " + file.parent_path().string());
  state_->file = file;
  if (extension != ".png") state_->encoder.emplace(extension == ".gif", frames_per_second);
}

void Film::add(const Grid<Colour>& frame) {
  detail::FilmState& film = *state_;
  film.check_open();
  if (frame.values().empty()) throw Error("the frame has no pixels");
  if (film.frames == 0) film.size = frame.size();
  if (frame.size() != film.size) {
    throw Error(fmt::format("the frame is {} x {} pixels, but the film's are {} x {}", frame.width(), frame.height(),
                            film.size.width, film.size.height));
  }
  film.encoder ? film.encoder->add(frame) : save_png(picture::numbered(film.file, film.frames), frame);
  ++film.frames;
}

void Film::finish() {
  detail::FilmState& film = *state_;
  film.check_open();
  if (film.frames == 0) throw Error(fmt::format("{}: the film has no frame", film.file.string()));
  film.finished = true;
  if (film.encoder) save_file(film.file, {film.encoder->finish()});
  film.encoder.reset();
}

int Film::frames() const { return state_->frames; }

}  // namespace wf
