#pragma once

/* Marks what the shared library exports. All else in it is hidden. A DLL exports the C API alone, from a list. */
#ifdef _WIN32
#define WARFIELD_API
#else
#define WARFIELD_API __attribute__((visibility("default")))
#endif
