// Each of our parsers, behind one signature, for libFuzzer and for the replay of what it has found.
#pragma once

#include <string>
#include <string_view>

namespace wf::test {

/// Reads the bytes as a file with that extension, and uses what it holds. Returns false if they are refused as bad
/// input; anything else that goes wrong escapes. For `save` and `replay` they are the contents before packing.
bool parses(const std::string& extension, std::string_view bytes);

}  // namespace wf::test
