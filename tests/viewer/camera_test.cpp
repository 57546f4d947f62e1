#include "core/camera.hpp"

#include <gtest/gtest.h>

namespace wf::view {
namespace {

Camera camera_on(Size map) {
  Camera camera(map);
  camera.set_window({1280, 720}, {200, 50}, {800, 600});
  return camera;
}

TEST(Cameras, ShowTheWholeMapBetweenThePanels) {
  const Camera camera = camera_on({100, 50});
  EXPECT_FLOAT_EQ(camera.pixel_of({0, 0}).x, 200);
  EXPECT_FLOAT_EQ(camera.pixel_of({100, 50}).x, 1000);
  EXPECT_FLOAT_EQ(camera.pixel_of({100, 50}).y, 550);
}

TEST(Cameras, KeepThePlaceUnderTheCursorAllThroughAZoom) {
  Camera camera = camera_on({1000, 1000});
  const Point cursor{700, 200};
  const Point position = camera.position_of(cursor);
  const float before = camera.zoom();
  camera.zoom_by(8, cursor);
  for (int frame = 0; frame < 60; ++frame) {
    camera.advance(1.0F / 60);
    EXPECT_NEAR(camera.position_of(cursor).x, position.x, 0.01);
    EXPECT_NEAR(camera.position_of(cursor).y, position.y, 0.01);
    EXPECT_TRUE(frame > 3 || camera.zoom() < 4 * before);
  }
  EXPECT_FLOAT_EQ(camera.zoom(), 8 * before);
}

TEST(Cameras, AskForWhatIsInViewAndForNoMoreBlocksThanPixels) {
  for (const Size map : {Size{1, 1}, Size{16384, 3}, Size{333, 777}, Size{16384, 16384}}) {
    Camera camera = camera_on(map);
    for (const float zoom : {0.001F, 0.3F, 1.0F, 7.0F, 1000.0F}) {
      for (const float fraction : {-1.0F, 0.37F, 2.0F}) {
        camera.look_at(extent_of(map) * fraction, zoom);
        camera.snap_to_target();
        const SampleGrid grid = camera.visible_grid(1.25F);
        EXPECT_TRUE(map.contains(grid.area.corner));
        EXPECT_TRUE(map.contains(grid.area.corner + Cell{grid.area.size.width - 1, grid.area.size.height - 1}));
        EXPECT_LE(grid.blocks().cells(), 1280 * 720);
        EXPECT_EQ(grid.area.corner.x % grid.stride, 0);
        for (const Point pixel : {Point{}, Point{640, 360}, Point{1279, 719}}) {
          EXPECT_EQ(grid.area.contains(camera.cell_at(pixel)), map.contains(camera.cell_at(pixel)));
        }
      }
    }
  }
}

}  // namespace
}  // namespace wf::view
