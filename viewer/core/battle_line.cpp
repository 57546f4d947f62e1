#include "battle_line.hpp"

#include <algorithm>

namespace wf::view {
namespace {

constexpr float kInterval = 2;  // Cells between two regiments.
constexpr int kMostFiles = 4096;

Post shape_of(const Banner& regiment, float room) {
  const RegimentStatus& status = regiment.status;
  Post post{regiment.regiment, {}, corner_of({status.width, status.depth}), 0, status.formation, 0};
  if (status.formation == Formation::square || status.formation == Formation::wedge) return post;
  if (status.formation != Formation::loose) post.formation = Formation::line;
  const int spacing = post.formation == Formation::loose ? 2 : 1;
  post.files =
      std::clamp((static_cast<int>(std::lround(room)) + spacing - 1) / spacing, 1, std::min(status.alive, kMostFiles));
  const int ranks = (status.alive + post.files - 1) / post.files;
  post.extent = corner_of({(post.files - 1) * spacing + 1, (ranks - 1) * spacing + 1});
  return post;
}

}  // namespace

std::vector<Post> draw_up(std::span<const Banner> regiments, Point from, Point to) {
  const Point along = length_of(to - from) > 0 ? normalised(to - from) : Point{1, 0};
  const Point behind = right_of(along);
  std::vector<const Banner*> order;
  float units = 0;
  for (const Banner& regiment : regiments) {
    order.push_back(&regiment);
    units += static_cast<float>(regiment.status.alive);
  }
  std::ranges::stable_sort(order, {}, [&](const Banner* one) { return dot(middle_of(one->status.middle), along); });

  const float length = std::max(length_of(to - from) - kInterval * static_cast<float>(order.size() - 1), 0.0F);
  std::vector<Post> posts;
  Point left = from;
  for (const Banner* regiment : order) {
    const float share = length * static_cast<float>(regiment->status.alive) / units;
    Post& post = posts.emplace_back(shape_of(*regiment, share));
    const float room = std::max(share, post.extent.x);
    post.middle = left + along * (room / 2) + behind * (post.extent.y / 2);
    post.facing = bearing_of(behind * -1);
    left = left + along * (room + kInterval);
  }
  return posts;
}

}  // namespace wf::view
