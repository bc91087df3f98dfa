#include "codec/sha256.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <fstream>

#include "codec/av.h"

extern "C" {
#include <libavutil/sha.h>
}

namespace letterstrings {

Sha256::Sha256() : state_(av::allocated(av_sha_alloc()), av_free) {
  av_sha_init(state_.get(), 256);
}

Sha256& Sha256::add(std::string_view bytes) {
  if (!bytes.empty())
    av_sha_update(state_.get(), reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  return *this;
}

std::int64_t Sha256::add_file(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  std::array<char, 65536> chunk{};
  std::int64_t size = 0;
  while (stream) {
    stream.read(chunk.data(), chunk.size());
    add({chunk.data(), static_cast<std::size_t>(stream.gcount())});
    size += stream.gcount();
  }
  return stream.eof() && !stream.bad() ? size : -1;
}

std::string Sha256::finish() {
  std::array<std::uint8_t, 32> digest{};
  av_sha_final(state_.get(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace letterstrings
