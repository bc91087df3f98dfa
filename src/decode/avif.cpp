#include "decode/avif.h"

#include <avif/avif.h>

#include <array>

#include "base/owned.h"
#include "decode/file_bytes.h"
#include "decode/frame_image.h"

namespace letterstrings {
namespace {

avifROData data_of(std::string_view bytes) {
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

/// Quarter turns anticlockwise, and then a mirror.
ExifTurn turn_of(const avifImage& image) {
  constexpr std::array<ExifTurn, 4> kTurns = {
      {{1, 0, 0, 1}, {0, -1, 1, 0}, {-1, 0, 0, -1}, {0, 1, -1, 0}}};
  const auto [a, b, c, d] =
      kTurns[(image.transformFlags & AVIF_TRANSFORM_IROT) != 0 ? image.irot.angle % 4 : 0];
  if ((image.transformFlags & AVIF_TRANSFORM_IMIR) == 0) return {a, b, c, d};
  const auto [sideways] = image.imir;  // The field's name differs between releases.
  return sideways != 0 ? ExifTurn{-a, b, -c, d} : ExifTurn{a, -b, c, -d};
}

/// The part that the file says to show: all of it, if the file names no part or an impossible one.
PixelBox shown_box(const avifImage& image) {
  avifCropRect part{};
  avifDiagnostics unused{};
  // The cut is made in RGB, so it need not fall between blocks of chroma.
  if ((image.transformFlags & AVIF_TRANSFORM_CLAP) == 0 ||
      avifCropRectConvertCleanApertureBox(&part, &image.clap, image.width, image.height,
                                          AVIF_PIXEL_FORMAT_YUV444, &unused) == 0) {
    part = {0, 0, image.width, image.height};
  }
  return {static_cast<int>(part.x), static_cast<int>(part.y), static_cast<int>(part.x + part.width),
          static_cast<int>(part.y + part.height)};
}

Plane<Color> cropped(Plane<Color> pixels, const PixelBox& box) {
  const Size size{box.right - box.left, box.bottom - box.top};
  if (size == pixels.size()) return pixels;
  Plane<Color> part(size);
  for (int y = 0; y < size.height; ++y)
    std::copy_n(pixels.row(box.top + y) + box.left, size.width, part.row(y));
  return part;
}

/// In an AVIF, a profile outranks the codes.
ColorTags tags_of(const avifImage& image) {
  if (image.icc.size > 0)
    return {.profile = std::string(image.icc.data, image.icc.data + image.icc.size)};
  return {.codes = ColorCodes{image.colorPrimaries, image.transferCharacteristics}};
}

}  // namespace

bool is_avif(std::string_view bytes) {
  const avifROData data = data_of(bytes);
  return avifPeekCompatibleFileType(&data) != 0;
}

StoredPicture decode_avif(std::string_view bytes, const Place& place) {
  const Owned<avifDecoder> decoder(av::allocated(avifDecoderCreate()), avifDecoderDestroy);
  const auto check = [&](avifResult result) {
    if (result != AVIF_RESULT_OK) refuse_damaged(place, avifResultToString(result));
  };
  decoder->strictFlags = AVIF_STRICT_DISABLED;  // As in browsers.
  check(avifDecoderSetIOMemory(decoder.get(), data_of(bytes).data, bytes.size()));
  check(avifDecoderParse(decoder.get()));
  decoder->imageSizeLimit = kMostPixels;
  check_pixel_count(decoder->image->width, decoder->image->height, place);
  check(avifDecoderNextImage(decoder.get()));

  avifRGBImage rgb{};
  avifRGBImageSetDefaults(&rgb, decoder->image);
  Plane<Color> image({static_cast<int>(rgb.width), static_cast<int>(rgb.height)});
  rgb.depth = 8;
  rgb.avoidLibYUV = AVIF_TRUE;  // Its result varies with the processor.
  rgb.pixels = reinterpret_cast<std::uint8_t*>(image.row(0));
  rgb.rowBytes = rgb.width * 4;
  check(avifImageYUVToRGB(decoder->image, &rgb));
  return {.pixels = cropped(std::move(image), shown_box(*decoder->image)),
          .tags = tags_of(*decoder->image),
          .turn = turn_of(*decoder->image)};
}

}  // namespace letterstrings
