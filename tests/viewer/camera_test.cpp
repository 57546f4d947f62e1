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
  const Point place = camera.place_of(cursor);
  const float before = camera.zoom();
  camera.zoom_by(8, cursor);
  for (int frame = 0; frame < 60; ++frame) {
    camera.advance(1.0F / 60);
    EXPECT_NEAR(camera.place_of(cursor).x, place.x, 0.01);
    EXPECT_NEAR(camera.place_of(cursor).y, place.y, 0.01);
    EXPECT_TRUE(frame > 3 || camera.zoom() < 4 * before);
  }
  EXPECT_FLOAT_EQ(camera.zoom(), 8 * before);
}

TEST(Cameras, AskForWhatIsInViewAndForNoMoreBlocksThanPixels) {
  for (const Size map : {Size{1, 1}, Size{16384, 3}, Size{333, 777}, Size{16384, 16384}}) {
    Camera camera = camera_on(map);
    for (const float zoom : {0.001F, 0.3F, 1.0F, 7.0F, 1000.0F}) {
      for (const float share : {-1.0F, 0.37F, 2.0F}) {
        camera.look_at(extent_of(map) * share, zoom);
        camera.arrive();
        const SampleGrid lens = camera.lens(1.25F);
        EXPECT_TRUE(map.contains(lens.area.corner));
        EXPECT_TRUE(map.contains(lens.area.corner + Cell{lens.area.size.width - 1, lens.area.size.height - 1}));
        EXPECT_LE(lens.blocks().cells(), 1280 * 720);
        EXPECT_EQ(lens.area.corner.x % lens.stride, 0);
        for (const Point pixel : {Point{}, Point{640, 360}, Point{1279, 719}}) {
          EXPECT_EQ(lens.area.contains(camera.cell_at(pixel)), map.contains(camera.cell_at(pixel)));
        }
      }
    }
  }
}

}  // namespace
}  // namespace wf::view
