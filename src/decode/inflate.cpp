#include "decode/inflate.h"

#include <libdeflate.h>

#include "base/owned.h"
#include "codec/av.h"

namespace letterstrings {

Inflated inflated(std::string_view packed, Wrapping wrapping, int most_megabytes) {
  const Owned<libdeflate_decompressor> inflater(av::allocated(libdeflate_alloc_decompressor()),
                                                libdeflate_free_decompressor);
  const auto inflate =
      wrapping == Wrapping::kGzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress;
  const std::size_t most = static_cast<std::size_t>(most_megabytes) << 20;
  // A size that the file states may be false, so the buffer grows until it is enough.
  for (std::size_t capacity = most >> 12; capacity <= most; capacity *= 8) {
    std::string unpacked(capacity, '\0');
    std::size_t size = 0;
    const libdeflate_result result =
        inflate(inflater.get(), packed.data(), packed.size(), unpacked.data(), capacity, &size);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) continue;
    if (result != LIBDEFLATE_SUCCESS) return {};
    unpacked.resize(size);
    return {std::move(unpacked)};
  }
  return {.bytes = std::nullopt, .is_too_large = true};
}

}  // namespace letterstrings
