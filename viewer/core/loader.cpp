#include "loader.hpp"

#include "warfield/error.hpp"

namespace wf::view {

Loader::Loader(Source source) : source_(std::move(source)) {
  watch();
  runner_ = std::make_unique<Runner>([this] { return source_.open({}); });
}

Loader::Stamps Loader::stamps() const {
  Stamps all;
  all.reserve(watched_.size());
  std::error_code ignored;  // A missing file has a stamp of its own.
  for (const std::filesystem::path& file : watched_)
    all.emplace_back(last_write_time(file, ignored), file_size(file, ignored));
  return all;
}

void Loader::watch() {
  watched_ = source_.watched(file_);
  last_stamps_ = loaded_stamps_ = stamps();
}

void Loader::open(std::filesystem::path file) { wanted_ = std::move(file); }

void Loader::start_loading() {
  watch();
  loading_ = std::async(std::launch::async,
                        [this, file = file_] { return std::make_unique<Runner>([&] { return source_.open(file); }); });
}

Loader::Change Loader::poll() {
  constexpr double kLookSeconds = 0.25;
  if (loading()) {
    if (loading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return Change::none;
    try {
      std::unique_ptr<Runner> loaded = loading_.get();
      runner_->call(source_.leave);
      runner_ = std::move(loaded);
      error_.clear();
      return std::exchange(shown_, file_) == file_ ? Change::reloaded : Change::opened;
    } catch (const std::bad_alloc&) {
      error_ = "There is not enough memory to open it";
    } catch (const std::runtime_error& error) {
      error_ = error.what();
    }
  } else if (wanted_) {
    file_ = std::exchange(wanted_, std::nullopt);
    start_loading();
  } else if (seconds_since(looked_at_) >= kLookSeconds) {
    looked_at_ = Clock::now();
    // An editor may write a file in several steps, so it must be the same in two looks.
    const Stamps now = stamps();
    if (std::exchange(last_stamps_, now) == now && now != loaded_stamps_) start_loading();
  }
  return Change::none;
}

}  // namespace wf::view
