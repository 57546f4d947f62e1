/* The version of these headers, for C and C++. CMake and the Python package read theirs from here.
 * `wf_version` and `wf::version` give the version of the library that is loaded. See docs/compatibility.md. */
#pragma once

#define WF_VERSION_MAJOR 0
#define WF_VERSION_MINOR 2
#define WF_VERSION_PATCH 0

/* One number that rises with each version: `#if WF_VERSION >= WF_MAKE_VERSION(0, 2, 0)`. */
#define WF_MAKE_VERSION(major, minor, patch) (1000000 * (major) + 1000 * (minor) + (patch))
#define WF_VERSION WF_MAKE_VERSION(WF_VERSION_MAJOR, WF_VERSION_MINOR, WF_VERSION_PATCH)
