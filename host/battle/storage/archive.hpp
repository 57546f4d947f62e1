// The envelope of saves and replays: a magic string, two versions, one zstd frame, and a checksum of all that. A file
// is padded until its compression ratio is within the reader's limit, so a small one never costs much to read.
// docs/files.md has the layout.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace wf::detail {

enum class Stored { save, replay };

class Writer {
 public:
  /// It writes the latest format.
  Writer(Stored what, int rules_version);

  void bytes(const void* data, std::size_t size) {
    pending_.append(static_cast<const char*>(data), size);
    if (pending_.size() >= kPiece) pack(false);
  }
  /// The result has at least `least_bytes`.
  std::string finish(std::size_t least_bytes = 0);

 private:
  static constexpr std::size_t kPiece = std::size_t{1} << 17;
  void pack(bool last);

  std::shared_ptr<ZSTD_CCtx_s> packer_;
  std::string pending_;
  std::string packed_;
  std::size_t unpacked_ = 0;
};

/// Unpacks only as far as it is read.
class Reader {
 public:
  /// Checks the envelope. Errors start with `name`. `packed` outlives it.
  Reader(Stored what, std::string name, std::string_view packed);

  [[nodiscard]] int format() const { return format_; }
  [[nodiscard]] int rules_version() const { return rules_version_; }

  void bytes(void* data, std::size_t size);
  /// Reads the length of a list, and fails unless that many bytes could follow.
  std::uint32_t count();
  /// Fails unless that many more bytes could follow. Ask before allocating by what a file claims.
  void expect(std::size_t size) const;
  /// Fails if anything is left.
  void finish();
  /// For contents that no version of warfield would have written.
  [[noreturn]] void fail(std::string_view cause) const;
  /// For contents that only a later version could have written.
  [[noreturn]] void fail_as_unknown(std::string_view what) const;

 private:
  bool unpack();

  std::string name_;
  std::shared_ptr<ZSTD_DCtx_s> unpacker_;
  std::string_view packed_;
  std::string piece_;
  std::string_view unread_;
  std::size_t allowance_;
  int format_ = 0;
  int rules_version_ = 0;
};

/// The bytes of a file, or only its first few if those show that it is not a save or a replay.
std::string read_stored(const std::filesystem::path& file);

}  // namespace wf::detail
