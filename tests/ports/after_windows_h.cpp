// The headers compile after windows.h, and leave its macros as they were.
#include <windows.h>

// MinGW's standard library takes these two away, and MSVC's does not.
#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))

#include <warfield/warfield.h>

#include <warfield/warfield.hpp>

#ifndef near
#error "near is no longer defined"
#endif
#undef near
static_assert(wf::Weights{}.near == 1 && wf::CellPotential{.near = 2}.near == 2);
