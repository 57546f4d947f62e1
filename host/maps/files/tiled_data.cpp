// Decodes a Tiled layer's data: a list, CSV, or base64 of little-endian ids that zlib, gzip or zstd may have
// compressed.
#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include <algorithm>
#include <bit>
#include <memory>
#include <new>

#include "host/maps/files/input.hpp"
#include "host/maps/files/text.hpp"
#include "host/maps/files/tiled_document.hpp"

namespace wf::files {
namespace {

constexpr std::string_view kXmlBlanks = " \t\r\n";

class TileDecoder {
 public:
  using Take = std::function<void(std::span<const TileId>)>;

  TileDecoder(const std::filesystem::path& file, const TiledLayer& layer, Size size, const Take& take)
      : file_(file), layer_(layer), size_(size), take_(take) {}

  void decode(const TileChunk& chunk) {
    if (layer_.encoding.empty()) {
      pass_on(chunk.ids);
    } else if (layer_.encoding == "csv") {
      split(chunk.text);
    } else if (layer_.encoding == "base64") {
      unpack(from_base64(chunk.text));
    } else {
      fail(fmt::format("the encoding is {}, but must be csv or base64", shown(layer_.encoding)));
    }
    if (count_ < size_.cells()) {
      fail(fmt::format("the data has {} tiles, but must have {} x {}", count_, size_.width, size_.height));
    }
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const { fail_in(file_, "layer " + shown(layer_.name), cause); }
  [[noreturn]] void fail_to_unpack() const {
    fail(fmt::format("the {} data is damaged or cut short", layer_.compression));
  }

  void pass_on(std::span<const TileId> ids) {
    count_ += ids.size();
    if (count_ > size_.cells()) fail(fmt::format("the data has more than {} x {} tiles", size_.width, size_.height));
    take_(ids);
  }

  void split(std::string_view text) {
    constexpr std::string_view kSeparators = ", \t\r\n";
    for (std::size_t start = text.find_first_not_of(kSeparators); start != std::string_view::npos;) {
      const std::size_t end = text.find_first_of(kSeparators, start);
      const TileId id = tiled_id(file_, "a tile's id", text.substr(start, end - start));
      pass_on({&id, 1});
      start = text.find_first_not_of(kSeparators, end);
    }
  }

  [[nodiscard]] std::string from_base64(std::string text) const {
    namespace iterators = boost::archive::iterators;
    using Bytes = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
    std::erase_if(text, [](char letter) { return kXmlBlanks.find(letter) != std::string_view::npos; });
    text.erase(text.find_last_not_of('=') + 1);
    std::string bytes(text.size() * 3 / 4, '\0');
    try {
      std::copy_n(Bytes(text.c_str()), bytes.size(), bytes.begin());
    } catch (const iterators::dataflow_exception&) {
      fail("the data is not base64");
    }
    return bytes;
  }

  /// `fill` writes the next bytes into a buffer and returns their number, which is less than fit only at the end.
  void pass_on_bytes(const std::function<std::size_t(std::span<std::uint8_t>)>& fill) {
    constexpr std::size_t kRunTiles = 16384;
    std::vector<TileId> ids(std::min(kRunTiles, size_.cells() + 1));
    std::vector<std::uint8_t> bytes(ids.size() * sizeof(TileId));
    for (std::size_t filled = bytes.size(); filled == bytes.size();) {
      filled = fill(bytes);
      if (filled % sizeof(TileId) != 0) fail("the data ends within a tile");
      for (std::size_t at = 0; at < filled; at += sizeof(TileId)) {
        ids[at / sizeof(TileId)] =
            bytes[at] | TileId{bytes[at + 1]} << 8U | TileId{bytes[at + 2]} << 16U | TileId{bytes[at + 3]} << 24U;
      }
      pass_on(std::span(ids).first(filled / sizeof(TileId)));
    }
  }

  void unpack(std::string packed) {
    if (layer_.compression == "zlib" || layer_.compression == "gzip") return unpack_deflate(packed);
    if (layer_.compression == "zstd") return unpack_zstd(packed);
    if (!layer_.compression.empty()) {
      fail(fmt::format("the compression is {}, but must be zlib, gzip or zstd", shown(layer_.compression)));
    }
    std::size_t done = 0;
    pass_on_bytes([&](std::span<std::uint8_t> bytes) {
      const std::size_t count = packed.copy(reinterpret_cast<char*>(bytes.data()), bytes.size(), done);
      done += count;
      return count;
    });
  }

  void unpack_deflate(std::string& packed) {
    constexpr int kZlibOrGzip = MAX_WBITS + 32;
    z_stream stream{};
    if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> release(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    pass_on_bytes([&](std::span<std::uint8_t> bytes) {
      stream.next_out = bytes.data();
      stream.avail_out = static_cast<uInt>(bytes.size());
      const int status = inflate(&stream, Z_NO_FLUSH);
      if (status == Z_MEM_ERROR) throw std::bad_alloc();
      if (status != Z_STREAM_END && (status != Z_OK || stream.avail_out > 0)) fail_to_unpack();
      return bytes.size() - stream.avail_out;
    });
  }

  void unpack_zstd(const std::string& packed) {
    const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();
    // A frame chooses the size of its window. Allow 8 MiB, or up to 128 MiB if the data could fill that: zstd packs at
    // most 2^15 bytes into one.
    const int most_bits = static_cast<int>(std::bit_width(packed.size())) + 15;
    ZSTD_DCtx_setParameter(context.get(), ZSTD_d_windowLogMax, std::clamp(most_bits, 23, 27));
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    bool ended = false;
    pass_on_bytes([&](std::span<std::uint8_t> bytes) {
      ZSTD_outBuffer out{bytes.data(), bytes.size(), 0};
      if (ended) return out.pos;
      const std::size_t status = ZSTD_decompressStream(context.get(), &out, &in);
      ended = status == 0;
      if (ZSTD_isError(status) != 0 || (!ended && out.pos < out.size)) fail_to_unpack();
      return out.pos;
    });
  }

  const std::filesystem::path& file_;
  const TiledLayer& layer_;
  Size size_;
  const Take& take_;
  std::size_t count_ = 0;
};

}  // namespace

void decode_tiles(const std::filesystem::path& file, const TiledLayer& layer, const TileChunk& chunk,
                  const std::function<void(std::span<const TileId>)>& take) {
  TileDecoder(file, layer, chunk.area.size, take).decode(chunk);
}

}  // namespace wf::files
