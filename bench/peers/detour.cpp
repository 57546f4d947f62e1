// DetourCrowd on open ground, as a library that crowds.py loads.
#include <DetourCrowd.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <chrono>
#include <cstdint>
#include <span>

namespace {

/// A row of the caller's array. Detour's ground is its plane of x and z.
struct Walker {
  float x, y, heading_x, heading_y;
};

/// The map as one polygon, which is the least work that a mesh can be.
bool make_open_mesh(dtNavMesh& mesh, std::uint16_t width, std::uint16_t height) {
  constexpr std::uint16_t kEdge = 0xFFFF;
  const std::uint16_t corners[] = {0, 0, 0, 0, 0, height, width, 0, height, width, 0, 0};
  const std::uint16_t polygon[] = {0, 1, 2, 3, kEdge, kEdge, kEdge, kEdge};
  const std::uint16_t flags = 1;
  const std::uint8_t area = 0;
  dtNavMeshCreateParams tile{};
  tile.verts = corners;
  tile.vertCount = tile.nvp = 4;
  tile.polys = polygon;
  tile.polyFlags = &flags;
  tile.polyAreas = &area;
  tile.polyCount = 1;
  tile.bmax[0] = width;
  tile.bmax[2] = height;
  tile.bmax[1] = tile.cs = tile.ch = tile.walkableHeight = 1;
  unsigned char* data = nullptr;
  int size = 0;
  return dtCreateNavMeshData(&tile, &data, &size) && dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

/// It samples velocities as coarsely as RecastDemo's lowest quality does, which is its fastest.
void set_avoidance(dtCrowd& crowd, float horizon) {
  dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
  avoidance.horizTime = horizon;
  avoidance.velBias = 0.5F;
  avoidance.adaptiveDivs = 5;
  avoidance.adaptiveRings = 2;
  avoidance.adaptiveDepth = 1;
  crowd.setObstacleAvoidanceParams(0, &avoidance);
}

}  // namespace

/// Moves the walkers by one step and then by `steps`, and returns the seconds that those took, or 0 if it failed.
extern "C" double detour_seconds(Walker* rows, int count, int width, int height, int steps, float radius, float speed,
                                 float range, float horizon) {
  dtNavMesh mesh;
  dtCrowd crowd;
  if (!make_open_mesh(mesh, width, height) || !crowd.init(count, radius, &mesh)) return 0;
  set_avoidance(crowd, horizon);
  dtCrowdAgentParams body{};
  body.radius = radius;
  body.height = 1;
  body.maxSpeed = speed;
  body.maxAcceleration = speed / 4;
  body.collisionQueryRange = range;
  body.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
  const std::span walkers(rows, count);
  for (const Walker& walker : walkers) {
    const float position[] = {walker.x, 0, walker.y};
    const float velocity[] = {speed * walker.heading_x, 0, speed * walker.heading_y};
    if (!crowd.requestMoveVelocity(crowd.addAgent(position, &body), velocity)) return 0;
  }

  crowd.update(1, nullptr);
  const auto start = std::chrono::steady_clock::now();
  for (int step = 0; step < steps; ++step) crowd.update(1, nullptr);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  for (int index = 0; index < count; ++index) {
    walkers[index].x = crowd.getAgent(index)->npos[0];
    walkers[index].y = crowd.getAgent(index)->npos[2];
  }
  return taken.count();
}
