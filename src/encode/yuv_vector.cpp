#include "encode/yuv.h"

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "encode/yuv_vector.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace letterstrings::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::int32_t, 8>;
using Vector = hn::Vec<Tag>;

/// `red_blue` has a channel in each half of a lane; both arguments are sums of 2^(Shift - 16)
/// pixels.
template <int Shift>
HWY_INLINE Vector weigh(const bt709::Weights& weights, Vector red_blue, Vector green,
                        Vector threshold) {
  const Tag tag;
  const Vector red = hn::Mul(hn::And(red_blue, hn::Set(tag, 0xffff)), hn::Set(tag, weights.r));
  const Vector blue = hn::Mul(hn::ShiftRight<16>(red_blue), hn::Set(tag, weights.b));
  const Vector bias =
      hn::Add(hn::Set(tag, weights.offset << Shift), hn::ShiftLeft<Shift - 16>(threshold));
  return hn::ShiftRight<Shift>(
      hn::Add(hn::Add(red, blue), hn::Add(hn::Mul(green, hn::Set(tag, weights.g)), bias)));
}

/// Converts two vectors' worth of one row to luma, and adds the pairs to the chroma sums.
HWY_INLINE void convert_row(const Color* pixels, const std::int32_t* dither, std::uint8_t* luma,
                            Vector& red_blue, Vector& green) {
  const Tag tag;
  const hn::Rebind<std::uint16_t, Tag> pairs;
  Vector even;
  Vector odd;
  hn::LoadInterleaved2(tag, reinterpret_cast<const std::int32_t*>(pixels), even, odd);
  const Vector even_red_blue = hn::And(even, hn::Set(tag, 0x00ff00ff));
  const Vector odd_red_blue = hn::And(odd, hn::Set(tag, 0x00ff00ff));
  const Vector even_green = hn::And(hn::ShiftRight<8>(even), hn::Set(tag, 0xff));
  const Vector odd_green = hn::And(hn::ShiftRight<8>(odd), hn::Set(tag, 0xff));
  Vector even_threshold = hn::Set(tag, 32768);
  Vector odd_threshold = even_threshold;
  if (dither != nullptr) hn::LoadInterleaved2(tag, dither, even_threshold, odd_threshold);
  const Vector both =
      hn::Or(weigh<16>(bt709::kY, even_red_blue, even_green, even_threshold),
             hn::ShiftLeft<8>(weigh<16>(bt709::kY, odd_red_blue, odd_green, odd_threshold)));
  hn::StoreU(hn::DemoteTo(pairs, both), pairs, reinterpret_cast<std::uint16_t*>(luma));
  red_blue = hn::Add(red_blue, hn::Add(even_red_blue, odd_red_blue));
  green = hn::Add(green, hn::Add(even_green, odd_green));
}

/// The box's height is even, and its left edge and width are multiples of 16.
void convert_blocks(const Image& image, const PixelBox& box, const YuvPlanes& planes) {
  const Tag tag;
  const hn::Rebind<std::uint8_t, Tag> bytes;
  const auto row = [&](int plane, int y) {
    return planes.data[plane] + std::ptrdiff_t{y} * planes.stride[plane];
  };
  for (int y = box.top; y < box.bottom; y += 2) {
    for (int x = box.left; x < box.right; x += 2 * static_cast<int>(hn::Lanes(tag))) {
      Vector red_blue = hn::Zero(tag);
      Vector green = hn::Zero(tag);
      for (const int line : {y, y + 1}) {
        convert_row(image.row(line) + x,
                    planes.dither ? yuv_dither_row(line) + x % kDitherPeriod : nullptr,
                    row(0, line) + x, red_blue, green);
      }
      const Vector threshold = planes.dither
                                   ? hn::LoadU(tag, yuv_dither_row(y / 2) + x / 2 % kDitherPeriod)
                                   : hn::Set(tag, 32768);
      hn::StoreU(hn::DemoteTo(bytes, weigh<18>(bt709::kU, red_blue, green, threshold)), bytes,
                 row(1, y / 2) + x / 2);
      hn::StoreU(hn::DemoteTo(bytes, weigh<18>(bt709::kV, red_blue, green, threshold)), bytes,
                 row(2, y / 2) + x / 2);
    }
  }
}

}  // namespace letterstrings::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace letterstrings {

HWY_EXPORT(convert_blocks);

void to_yuv420(const Image& image, const PixelBox& box, const YuvPlanes& planes) {
  // Luma is stored in pairs, which need even addresses.
  const int right = planes.stride[0] % 2 != 0 ? box.left : box.right - box.width() % 16;
  const int bottom = box.bottom - box.height() % 2;
  HWY_DYNAMIC_DISPATCH(convert_blocks)(image, {box.left, box.top, right, bottom}, planes);
  to_yuv420_plain(image, {right, box.top, box.right, bottom}, planes);
  to_yuv420_plain(image, {box.left, bottom, box.right, box.bottom}, planes);
}

}  // namespace letterstrings
#endif
