#include "codec/png.h"

#include <libdeflate.h>

#include <cstdlib>
#include <cstring>
#include <mutex>

#include "base/owned.h"

namespace {

/// stb's hook: a zlib stream from malloc. Level 1 beats stb's own compressor in both time and size.
unsigned char* deflate_for_stb(const unsigned char* data, int size, int* compressed_size,
                               int /*level*/) {
  thread_local const letterstrings::Owned<libdeflate_compressor> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!compressor) return nullptr;
  const std::size_t capacity = libdeflate_zlib_compress_bound(compressor.get(), size);
  auto* stream = static_cast<unsigned char*>(std::malloc(capacity));
  if (stream == nullptr) return nullptr;
  *compressed_size =
      static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, size, stream, capacity));
  return stream;
}

}  // namespace

#define STBIW_ZLIB_COMPRESS deflate_for_stb
#define STBIW_CRC32(data, size) libdeflate_crc32(0, data, size)
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace letterstrings {

PngEncoder::PngEncoder(Size size, bool has_alpha)
    : size_(size),
      channels_(has_alpha ? 4 : 3),
      samples_(static_cast<std::size_t>(size.width) * size.height * channels_) {
  // Letters on flat colour compress best unfiltered, and trying the filters is most of stb's time.
  static std::once_flag once;
  std::call_once(once, [] { stbi_write_force_png_filter = 0; });
}

const std::string& PngEncoder::encode(const Frame& frame) {
  for (const PixelBox& box : frame.changed) {
    for (int y = box.top; y < box.bottom; ++y) {
      std::uint8_t* to =
          &samples_[(static_cast<std::size_t>(y) * size_.width + box.left) * channels_];
      for (int x = box.left; x < box.right; ++x, to += channels_) {
        const Color pixel = straight(frame.image.row(y)[x]);
        std::memcpy(to, &pixel, 3);
        if (channels_ == 4) to[3] = pixel.a;
      }
    }
  }
  const auto keep = [](void* file, void* bytes, int count) {
    static_cast<std::string*>(file)->assign(static_cast<const char*>(bytes), count);
  };
  if (stbi_write_png_to_func(keep, &file_, size_.width, size_.height, channels_, samples_.data(),
                             0) == 0) {
    throw std::bad_alloc();
  }
  return file_;
}

std::string encode_opaque_png(Image image) {
  const PixelBox all = image.box();
  PngEncoder encoder(image.size(), /*has_alpha=*/false);
  return encoder.encode({std::move(image), {all}});
}

}  // namespace letterstrings
