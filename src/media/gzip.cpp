#include "media/gzip.h"

#include <libdeflate.h>

#include <memory>

#include "base/owned.h"
#include "media/av.h"

namespace letterstrings {

std::optional<std::string> gunzipped(std::string_view bytes, int most_megabytes,
                                     const Place& place) {
  const Owned<libdeflate_decompressor> inflater(av::allocated(libdeflate_alloc_decompressor()),
                                                libdeflate_free_decompressor);
  const std::size_t most = static_cast<std::size_t>(most_megabytes) << 20;
  // The size that the file states may be false, so the room grows until it is enough.
  for (std::size_t room = most >> 12; room <= most; room *= 8) {
    std::string unpacked(room, '\0');
    std::size_t size = 0;
    const libdeflate_result result = libdeflate_gzip_decompress(
        inflater.get(), bytes.data(), bytes.size(), unpacked.data(), room, &size);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) continue;
    if (result != LIBDEFLATE_SUCCESS) return std::nullopt;
    unpacked.resize(size);
    return unpacked;
  }
  refuse(place, "unpacked, this is over the limit of {} MB", most_megabytes);
}

}  // namespace letterstrings
