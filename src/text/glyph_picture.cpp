#include "text/glyph_picture.h"

#include <png.h>

#include <algorithm>

#include "base/owned.h"

namespace letterstrings {
namespace {

Image decode(std::string_view bytes) {
  constexpr png_uint_32 kMostSide = 512;
  png_image png{.version = PNG_IMAGE_VERSION};
  const Owned<png_image> owner(&png, png_image_free);
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0 ||
      std::max(png.width, png.height) > kMostSide)
    return {};
  png.format = PNG_FORMAT_RGBA;
  Image image({static_cast<int>(png.width), static_cast<int>(png.height)});
  if (png_image_finish_read(&png, nullptr, image.row(0), 0, nullptr) == 0) return {};
  std::transform(image.row(0), image.row(image.height()), image.row(0), premultiplied);
  return image;
}

}  // namespace

GlyphShape glyph_from_png(std::string_view png, const Rect& box) {
  const Image image = decode(png);
  const PixelBox ink = painted_box(image);
  if (ink.empty()) return {};
  const auto corner = [&](int x, int y) {
    return Vec2{box.left + box.width() * x / image.width(),
                box.top + box.height() * y / image.height()};
  };
  GlyphShape glyph{
      .picture = std::make_shared<const Image>(resized(image, ink, {ink.width(), ink.height()}))};
  glyph.outline.move_to(corner(ink.left, ink.top));
  glyph.outline.line_to(corner(ink.right, ink.top));
  glyph.outline.line_to(corner(ink.right, ink.bottom));
  glyph.outline.line_to(corner(ink.left, ink.bottom));
  return glyph;
}

}  // namespace letterstrings
