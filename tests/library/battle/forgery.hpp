// Saves and replays with other contents than warfield wrote, and a checksum that matches.
#pragma once

#include <xxhash.h>
#include <zstd.h>

#include <string>

namespace wf::test {

inline constexpr std::size_t kHead = 16;
inline constexpr std::size_t kChecksum = 8;

inline std::string sealed(std::string bytes) {
  const XXH64_hash_t sum = XXH3_64bits(bytes.data(), bytes.size());
  return bytes.append(reinterpret_cast<const char*>(&sum), sizeof sum);
}

inline std::string contents_in(const std::string& stored) {
  std::string contents(1 << 20, '\0');
  contents.resize(ZSTD_decompress(contents.data(), contents.size(), &stored[kHead], stored.size() - kHead - kChecksum));
  return contents;
}

/// `stored` with other contents, and a checksum that matches them.
inline std::string forged(const std::string& stored, const std::string& contents) {
  std::string packed(ZSTD_compressBound(contents.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), contents.data(), contents.size(), 1));
  return sealed(stored.substr(0, kHead) + packed);
}

}  // namespace wf::test
