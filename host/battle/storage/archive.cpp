#include "host/battle/storage/archive.hpp"

#include <fmt/core.h>
#include <xxhash.h>
#include <zstd.h>

#include <bit>
#include <cstring>

#include "host/battle/scenario/check.hpp"
#include "host/maps/files/input.hpp"
#include "warfield/error.hpp"
#include "warfield/replay.hpp"

namespace wf::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are stored as they lie in memory");

constexpr std::uint32_t kLatestFormat = 2;
constexpr std::string_view kMarks[] = {"WFBATTLE", "WFREPLAY"};
constexpr std::string_view kNouns[] = {"save", "replay"};
constexpr std::size_t kMarkSize = 8;
constexpr std::size_t kHeadSize = kMarkSize + 2 * sizeof(std::uint32_t);
constexpr int kWindowBits = 21;
constexpr std::size_t kFreeBytes = 1 << 20;
constexpr std::size_t kMostRatio = 128;

template <class Number>
void append(std::string& bytes, Number number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

template <class Number>
Number number_at(std::string_view bytes, std::size_t place) {
  Number number{};
  std::memcpy(&number, bytes.data() + place, sizeof number);
  return number;
}

template <class Context>
std::shared_ptr<Context> owned(Context* context, std::size_t (*release)(Context*)) {
  if (context == nullptr) throw std::bad_alloc();
  return {context, release};
}

}  // namespace

Writer::Writer(Stored what, int rules_version)
    : packer_(owned(ZSTD_createCCtx(), ZSTD_freeCCtx)), packed_(kMarks[static_cast<int>(what)]) {
  ZSTD_CCtx_setParameter(packer_.get(), ZSTD_c_compressionLevel, 1);
  append(packed_, kLatestFormat);
  append(packed_, static_cast<std::uint32_t>(rules_version));
}

void Writer::pack(bool last) {
  ZSTD_inBuffer input{pending_.data(), pending_.size(), 0};
  for (std::size_t left = 1; input.pos < input.size || (last && left != 0);) {
    const std::size_t filled = packed_.size();
    packed_.resize(filled + kPiece);
    ZSTD_outBuffer output{packed_.data(), packed_.size(), filled};
    left = ZSTD_compressStream2(packer_.get(), &output, &input, last ? ZSTD_e_end : ZSTD_e_continue);
    if (ZSTD_isError(left) != 0)
      throw Error(fmt::format("packing failed: {}", ZSTD_getErrorName(left)), Error::Cause::memory);
    packed_.resize(output.pos);
  }
  unpacked_ += pending_.size();
  pending_.clear();
}

std::string Writer::finish(std::size_t least_bytes) {
  pack(true);
  least_bytes = std::max(least_bytes, (std::max(unpacked_, kFreeBytes) - kFreeBytes + kMostRatio - 1) / kMostRatio);
  while (packed_.size() < least_bytes) {
    const auto padding = static_cast<std::uint32_t>(std::min<std::size_t>(least_bytes - packed_.size(), INT32_MAX));
    append(packed_, std::uint32_t{ZSTD_MAGIC_SKIPPABLE_START});
    append(packed_, padding);
    packed_.append(padding, '\0');
  }
  append(packed_, XXH3_64bits(packed_.data(), packed_.size()));
  return std::move(packed_);
}

Reader::Reader(Stored what, std::string name, std::string_view packed)
    : name_(std::move(name)),
      unpacker_(owned(ZSTD_createDCtx(), ZSTD_freeDCtx)),
      piece_(ZSTD_DStreamOutSize(), '\0'),
      allowance_(kFreeBytes + kMostRatio * packed.size()) {
  const auto refuse = [&](const std::string& cause) { return Error(fmt::format("{}: {}", name_, cause)); };
  const int wanted = static_cast<int>(what);
  if (packed.starts_with(kMarks[1 - wanted])) {
    throw refuse(fmt::format("this is a {}, not a {}", kNouns[1 - wanted], kNouns[wanted]));
  }
  if (!kMarks[wanted].starts_with(packed.substr(0, kMarkSize))) {
    throw refuse(fmt::format("this is not a warfield {}", kNouns[wanted]));
  }
  const std::size_t checked = packed.size() - sizeof(XXH64_hash_t);
  if (packed.size() < kHeadSize + sizeof(XXH64_hash_t) ||
      XXH3_64bits(packed.data(), checked) != number_at<XXH64_hash_t>(packed, checked)) {
    throw refuse(fmt::format("the {} is damaged or cut off: its checksum does not match", kNouns[wanted]));
  }
  const auto format = number_at<std::uint32_t>(packed, kMarkSize);
  const auto rules = number_at<std::uint32_t>(packed, kMarkSize + sizeof format);
  const auto require_known = [&](const char* part, std::uint32_t version, std::uint32_t latest) {
    if (version >= 1 && version <= latest) return;
    throw refuse(fmt::format("it has {} {}, but this warfield knows {}", part, version,
                             versions_up_to(static_cast<int>(latest))));
  };
  require_known("format", format, kLatestFormat);
  require_known("rules", rules, kLatestRulesVersion);
  format_ = static_cast<int>(format);
  rules_version_ = static_cast<int>(rules);
  ZSTD_DCtx_setParameter(unpacker_.get(), ZSTD_d_windowLogMax, kWindowBits);
  packed_ = packed.substr(kHeadSize, checked - kHeadSize);
}

void Reader::fail(std::string_view cause) const { throw Error(fmt::format("{}: it is damaged: {}", name_, cause)); }

void Reader::fail_as_unknown(std::string_view what) const {
  throw Error(
      fmt::format("{}: it is damaged, or from a later warfield: it holds {} that this one does not know", name_, what));
}

bool Reader::unpack() {
  ZSTD_inBuffer input{packed_.data(), packed_.size(), 0};
  ZSTD_outBuffer output{piece_.data(), piece_.size(), 0};
  do {
    const std::size_t result = ZSTD_decompressStream(unpacker_.get(), &output, &input);
    if (ZSTD_isError(result) != 0) fail(ZSTD_getErrorName(result));
  } while (output.pos == 0 && input.pos < input.size);
  packed_.remove_prefix(input.pos);
  unread_ = {piece_.data(), output.pos};
  return !unread_.empty();
}

void Reader::expect(std::size_t size) const {
  if (size > allowance_) fail(fmt::format("it would unpack to over {} times its size", kMostRatio));
}

void Reader::bytes(void* data, std::size_t size) {
  expect(size);
  allowance_ -= size;
  for (char* next = static_cast<char*>(data); size > 0;) {
    if (unread_.empty() && !unpack()) fail("its contents end too soon");
    const std::size_t count = unread_.copy(next, size);
    unread_.remove_prefix(count);
    next += count;
    size -= count;
  }
}

std::uint32_t Reader::count() {
  std::uint32_t length = 0;
  bytes(&length, sizeof length);
  expect(length);
  return length;
}

void Reader::finish() {
  if (!unread_.empty() || unpack()) fail("its contents go on past their end");
}

std::string read_stored(const std::filesystem::path& file) {
  files::InputFile input(file);
  std::string bytes = input.read_up_to(kMarkSize);
  if (bytes == kMarks[0] || bytes == kMarks[1]) bytes += input.read_up_to(SIZE_MAX);
  return bytes;
}

}  // namespace wf::detail

wf::BattleFile wf::identify_battle_file(const std::filesystem::path& file) {
  const std::string mark = files::InputFile(file).read_up_to(detail::kMarkSize);
  if (mark == detail::kMarks[0]) return BattleFile::save;
  return mark == detail::kMarks[1] ? BattleFile::replay : BattleFile::other;
}
