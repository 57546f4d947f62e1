#include "host/maps/files/tiled_document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "host/maps/files/input.hpp"
#include "host/maps/files/text.hpp"
#include "warfield/error.hpp"

namespace wf::files {
namespace {

std::int64_t tiled_number(const std::filesystem::path& file, std::string_view name, std::string_view text,
                          std::int64_t min, std::int64_t max) {
  if (text.empty()) fail_in(file, fmt::format("{} is missing", name));
  const double value = parse_number(text).value_or(0.5);
  if (value != std::floor(value) || value < static_cast<double>(min) || value > static_cast<double>(max)) {
    fail_in(file, fmt::format("{} is {}, but must be a whole number from {} to {}", name, shown(text), min, max));
  }
  return static_cast<std::int64_t>(value);
}

}  // namespace

WallTiles::WallTiles(std::vector<TileId> ids) : ids_(std::move(ids)) {
  std::ranges::sort(ids_);
  if (!ids_.empty() && unflipped(ids_.back()) != ids_.back()) {
    throw Error(fmt::format("wall_tiles has {}, but must have ids without their flip bits, such as {}", ids_.back(),
                            unflipped(ids_.back())));
  }
}

bool WallTiles::contains(TileId id) const { return std::ranges::binary_search(ids_, id); }

std::size_t TiledDocument::add_layer(const std::filesystem::path& file, TiledLayer layer, int depth) {
  constexpr std::size_t kMaxLayers = 4096;
  constexpr int kMaxGroupDepth = 32;
  if (layers.size() == kMaxLayers) fail_in(file, fmt::format("the map has more than {} layers", kMaxLayers));
  if (depth > kMaxGroupDepth) fail_in(file, fmt::format("the groups are nested more than {} deep", kMaxGroupDepth));
  layers.push_back(std::move(layer));
  return layers.size() - 1;
}

TileId tiled_id(const std::filesystem::path& file, std::string_view name, std::string_view text) {
  return static_cast<TileId>(tiled_number(file, name, text, 0, std::numeric_limits<TileId>::max()));
}

int tiled_cells(const std::filesystem::path& file, std::string_view name, std::string_view text) {
  constexpr int kFar = 500'000'000;  // A corner plus a side less another corner fits an int.
  return static_cast<int>(tiled_number(file, name, text, -kFar, kFar));
}

}  // namespace wf::files
