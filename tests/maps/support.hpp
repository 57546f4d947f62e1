#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <initializer_list>
#include <string>

#include "scratch.hpp"
#include "warfield/error.hpp"
#include "warfield/maps.hpp"

namespace wf::test {

using testing::HasSubstr;

template <class T = Cost>
Grid<T> grid_of(Size size, std::initializer_list<int> values) {
  Grid<T> grid(size);
  EXPECT_EQ(values.size(), size.cells());
  auto cell = grid.values().begin();
  for (const int value : values) *cell++ = static_cast<T>(value);
  return grid;
}

inline std::string repeated(std::string_view text, int times) {
  std::string result;
  for (int time = 0; time < times; ++time) result += text;
  return result;
}

/// The message of the error that `work` must throw, having checked that it is one line and has that cause.
inline std::string refusal(const std::function<void()>& work, Error::Cause cause = Error::Cause::input) {
  try {
    work();
  } catch (const Error& error) {
    EXPECT_EQ(error.cause(), cause) << error.what();
    EXPECT_THAT(error.what(), testing::Not(HasSubstr("\n")));
    return error.what();
  }
  ADD_FAILURE() << "nothing was thrown";
  return "";
}

class WithMapFiles : public WithScratch {
 protected:
  Grid<Cost> load(std::string_view name, std::string_view bytes, const MapOptions& options = {}) {
    return load_map(write(name, bytes), options);
  }
  std::string refused(std::string_view name, std::string_view bytes, const MapOptions& options = {}) {
    return refusal([&] { load(name, bytes, options); });
  }

  /// Every prefix of the file must be refused with an error that names the file, unless it lacks only some of the last
  /// `spare` bytes.
  void expect_truncations_refused(std::string_view name, std::string_view bytes, std::size_t spare) {
    const Grid<Cost> whole = load(name, bytes);
    for (std::size_t length = 0; length < bytes.size(); ++length) {
      SCOPED_TRACE(length);
      if (length + spare >= bytes.size()) {
        EXPECT_EQ(load(name, bytes.substr(0, length)), whole);
      } else {
        EXPECT_THAT(refused(name, bytes.substr(0, length)), HasSubstr(name));
      }
    }
  }
};

}  // namespace wf::test
