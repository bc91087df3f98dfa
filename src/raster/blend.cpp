#include "raster/blend.h"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/blend.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace letterstrings::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Works on two channels in each 32-bit lane; neither sum can carry into the other.
template <typename Tag, typename Vector>
HWY_INLINE Vector divide_pairs_by_255(Tag tag, Vector sums) {
  const Vector low_bytes = hn::Set(tag, 0x00ff00ffU);
  const Vector rounded = hn::Add(sums, hn::Set(tag, 0x00800080U));
  const Vector carried = hn::Add(rounded, hn::And(hn::ShiftRight<8>(rounded), low_bytes));
  return hn::And(hn::ShiftRight<8>(carried), low_bytes);
}

void blend_rows(Image& image, const PixelBox& box, const std::uint8_t* coverage, int stride,
                Color color) {
  const hn::CappedTag<std::uint32_t, 8> tag;
  const hn::Rebind<std::uint8_t, decltype(tag)> bytes;
  const int lanes = static_cast<int>(hn::Lanes(tag));
  const auto low_bytes = hn::Set(tag, 0x00ff00ffU);
  const auto red_blue = hn::Set(tag, color.r | std::uint32_t{color.b} << 16);
  const auto green_alpha = hn::Set(tag, color.g | 255U << 16);
  const int width = box.width();
  // Lanes past the box get no opacity, so they are written back unchanged.
  for (int x = 0; x < width; x += lanes) {
    const auto opacity = hn::IfThenElseZero(hn::FirstN(tag, width - x), hn::Set(tag, color.a));
    const std::uint8_t* from = coverage + x;
    for (int y = box.top; y < box.bottom; ++y, from += stride) {
      auto* pixels = reinterpret_cast<std::uint32_t*>(image.row(y) + box.left + x);
      const auto alpha =
          divide_pairs_by_255(tag, hn::Mul(hn::PromoteTo(tag, hn::LoadU(bytes, from)), opacity));
      const auto rest = hn::Sub(hn::Set(tag, 255U), alpha);
      const auto ground = hn::LoadU(tag, pixels);
      const auto even =
          hn::Add(hn::Mul(red_blue, alpha), hn::Mul(hn::And(ground, low_bytes), rest));
      const auto odd = hn::Add(hn::Mul(green_alpha, alpha),
                               hn::Mul(hn::And(hn::ShiftRight<8>(ground), low_bytes), rest));
      hn::StoreU(
          hn::Or(divide_pairs_by_255(tag, even), hn::ShiftLeft<8>(divide_pairs_by_255(tag, odd))),
          tag, pixels);
    }
  }
}

void overlay_rows(Image& image, const PixelBox& box, const Color* picture, int stride,
                  int opacity) {
  const hn::CappedTag<std::uint32_t, 8> tag;
  const int lanes = static_cast<int>(hn::Lanes(tag));
  const auto low_bytes = hn::Set(tag, 0x00ff00ffU);
  const auto scaled = [&](auto pixels, auto share) {
    const auto even = divide_pairs_by_255(tag, hn::Mul(hn::And(pixels, low_bytes), share));
    const auto odd =
        divide_pairs_by_255(tag, hn::Mul(hn::And(hn::ShiftRight<8>(pixels), low_bytes), share));
    return hn::Or(even, hn::ShiftLeft<8>(odd));
  };
  for (int x = 0; x < box.width(); x += lanes) {
    const auto share = hn::IfThenElseZero(hn::FirstN(tag, box.width() - x), hn::Set(tag, opacity));
    const Color* from = picture + x;
    for (int y = box.top; y < box.bottom; ++y, from += stride) {
      auto* pixels = reinterpret_cast<std::uint32_t*>(image.row(y) + box.left + x);
      const auto above =
          scaled(hn::LoadU(tag, reinterpret_cast<const std::uint32_t*>(from)), share);
      const auto rest = hn::Sub(hn::Set(tag, 255U), hn::ShiftRight<24>(above));
      hn::StoreU(hn::Add(above, scaled(hn::LoadU(tag, pixels), rest)), tag, pixels);
    }
  }
}

}  // namespace letterstrings::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace letterstrings {

HWY_EXPORT(blend_rows);
HWY_EXPORT(overlay_rows);

void blend_picture(Image& image, const PixelBox& box, const Color* pixels, int stride,
                   int opacity) {
  HWY_DYNAMIC_DISPATCH(overlay_rows)(image, box, pixels, stride, opacity);
}

void blend_box(Image& image, const PixelBox& box, const std::uint8_t* coverage, int stride,
               Color color) {
  HWY_DYNAMIC_DISPATCH(blend_rows)(image, box, coverage, stride, color);
}

}  // namespace letterstrings
#endif
