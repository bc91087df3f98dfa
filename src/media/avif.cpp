#include "media/avif.h"

#include <avif/avif.h>

#include <array>
#include <memory>

#include "base/limits.h"
#include "base/owned.h"
#include "media/frame_image.h"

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

}  // namespace

bool is_avif(std::string_view bytes) {
  const avifROData data = data_of(bytes);
  return avifPeekCompatibleFileType(&data) != 0;
}

Image decode_avif(std::string_view bytes, const Place& place) {
  const Owned<avifDecoder> decoder(av::allocated(avifDecoderCreate()), avifDecoderDestroy);
  const auto check = [&](avifResult result) {
    if (result == AVIF_RESULT_OK) return;
    refuse(place, "the image is damaged or cut short: {}", avifResultToString(result));
  };
  decoder->strictFlags = AVIF_STRICT_DISABLED;  // As in browsers.
  check(avifDecoderSetIOMemory(decoder.get(), data_of(bytes).data, bytes.size()));
  check(avifDecoderParse(decoder.get()));
  decoder->imageSizeLimit = limits::kMaskMegapixels * 1'000'000;
  if (std::int64_t{decoder->image->width} * decoder->image->height > decoder->imageSizeLimit)
    refuse(place, "the image is over the limit of {} megapixels; scale it down",
           limits::kMaskMegapixels);
  check(avifDecoderNextImage(decoder.get()));

  avifRGBImage rgb{};
  avifRGBImageSetDefaults(&rgb, decoder->image);
  Image image({static_cast<int>(rgb.width), static_cast<int>(rgb.height)});
  rgb.depth = 8;
  rgb.avoidLibYUV = AVIF_TRUE;  // Its result varies with the processor.
  rgb.pixels = reinterpret_cast<std::uint8_t*>(image.row(0));
  rgb.rowBytes = rgb.width * 4;
  check(avifImageYUVToRGB(decoder->image, &rgb));
  std::transform(image.row(0), image.row(image.height()), image.row(0), premultiplied);
  return upright(std::move(image), turn_of(*decoder->image));
}

}  // namespace letterstrings
