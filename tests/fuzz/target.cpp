// libFuzzer's way in. The build names the parser.
#include <cstdint>

#include "parsers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  wf::test::parses(WARFIELD_PARSER, {reinterpret_cast<const char*>(data), size});
  return 0;
}
