#include "raster/blend.h"

#include <cstring>
#include <utility>
#include <vector>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/blend.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace letterstrings::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR  // It cannot split a lane.

void blend_rows(Image& image, const PixelBox& box, const std::uint8_t* coverage, int stride,
                Color color) {
  for (int y = 0; y < box.height(); ++y) {
    Color* row = image.row(box.top + y) + box.left;
    for (int x = 0; x < box.width(); ++x) row[x] = blended(row[x], color, coverage[y * stride + x]);
  }
}

void overlay_rows(Image& image, const PixelBox& box, const Color* picture, int stride,
                  int opacity) {
  for (int y = 0; y < box.height(); ++y) {
    Color* row = image.row(box.top + y) + box.left;
    for (int x = 0; x < box.width(); ++x)
      row[x] = overlaid(row[x], picture[y * stride + x], opacity);
  }
}

void cut_rows(Image& image, const PixelBox& box, const Color* picture, int stride, int opacity,
              const std::uint8_t* coverage, int coverage_stride) {
  for (int y = 0; y < box.height(); ++y) {
    Color* row = image.row(box.top + y) + box.left;
    for (int x = 0; x < box.width(); ++x) {
      row[x] = overlaid(row[x], picture[y * stride + x],
                        divide_by_255(coverage[y * coverage_stride + x] * opacity));
    }
  }
}

void sample_rows(const Image& picture, std::span<const int> across, std::span<const int> down,
                 Image& image) {
  for (int y = 0; y < std::ssize(down); ++y) {
    for (int x = 0; x < std::ssize(across); ++x)
      sample_row(picture, across[x] / 256.0 + 0.5, 0, down[y] / 256.0 + 0.5, 1, image.row(y) + x);
  }
}

#else

// A pixel fills a 32-bit lane, and is worked on as two pairs of 16-bit channels.
using Pixels = hn::CappedTag<std::uint32_t, 8>;
using Channels = hn::Repartition<std::uint16_t, Pixels>;
using Pairs = hn::Vec<Channels>;

HWY_INLINE Pairs pairs_of(hn::Vec<Pixels> lanes) { return hn::BitCast(Channels(), lanes); }
HWY_INLINE Pairs red_and_blue(Pairs pixels) { return hn::And(pixels, hn::Set(Channels(), 0xff)); }
HWY_INLINE Pairs green_and_alpha(Pairs pixels) { return hn::ShiftRight<8>(pixels); }
HWY_INLINE Pairs joined(Pairs even, Pairs odd) { return hn::Or(even, hn::ShiftLeft<8>(odd)); }
/// Each lane's low half in both of its halves.
HWY_INLINE Pairs doubled(hn::Vec<Pixels> lanes) {
  return pairs_of(hn::Or(lanes, hn::ShiftLeft<16>(lanes)));
}
HWY_INLINE Pairs over_255(Pairs sums) {
  return hn::MulHigh(hn::Add(sums, hn::Set(Channels(), 128)), hn::Set(Channels(), 257));
}
HWY_INLINE Pairs load(const Color* pixels) {
  return pairs_of(hn::LoadU(Pixels(), reinterpret_cast<const std::uint32_t*>(pixels)));
}
HWY_INLINE void store(Pairs pairs, Color* pixels) {
  hn::StoreU(hn::BitCast(Pixels(), pairs), Pixels(), reinterpret_cast<std::uint32_t*>(pixels));
}
/// Lanes past the box get no opacity, so they are written back unchanged.
HWY_INLINE Pairs opacity_within(int pixels_left, int opacity) {
  return doubled(hn::IfThenElseZero(hn::FirstN(Pixels(), pixels_left), hn::Set(Pixels(), opacity)));
}

void blend_rows(Image& image, const PixelBox& box, const std::uint8_t* coverage, int stride,
                Color color) {
  const hn::Rebind<std::uint8_t, Pixels> bytes;
  const Pairs red_blue = pairs_of(hn::Set(Pixels(), color.r | std::uint32_t{color.b} << 16));
  const Pairs green_alpha = pairs_of(hn::Set(Pixels(), color.g | 255U << 16));
  const auto [left, top, right, bottom] = box;
  const int width = image.width();
  for (int x = left; x < right; x += static_cast<int>(hn::Lanes(Pixels()))) {
    const Pairs opacity = opacity_within(right - x, color.a);
    const std::uint8_t* from = coverage + (x - left);
    Color* pixels = image.row(top) + x;
    for (int y = 0; y < bottom - top; ++y) {
      const Pairs cover =
          doubled(hn::PromoteTo(Pixels(), hn::LoadU(bytes, from + std::ptrdiff_t{y} * stride)));
      const Pairs alpha = over_255(hn::Mul(cover, opacity));
      const Pairs rest = hn::Sub(hn::Set(Channels(), 255), alpha);
      Color* row = pixels + std::ptrdiff_t{y} * width;
      const Pairs beneath = load(row);
      const Pairs even = hn::Add(hn::Mul(red_blue, alpha), hn::Mul(red_and_blue(beneath), rest));
      const Pairs odd =
          hn::Add(hn::Mul(green_alpha, alpha), hn::Mul(green_and_alpha(beneath), rest));
      store(joined(over_255(even), over_255(odd)), row);
    }
  }
}

HWY_INLINE Pairs scaled(Pairs pixels, Pairs share) {
  return joined(over_255(hn::Mul(red_and_blue(pixels), share)),
                over_255(hn::Mul(green_and_alpha(pixels), share)));
}

HWY_INLINE void overlay(Pairs above, Color* to) {
  const Pairs rest =
      hn::Sub(hn::Set(Channels(), 255), doubled(hn::ShiftRight<24>(hn::BitCast(Pixels(), above))));
  store(hn::Add(above, scaled(load(to), rest)), to);
}

void overlay_rows(Image& image, const PixelBox& box, const Color* picture, int stride,
                  int opacity) {
  const auto [left, top, right, bottom] = box;
  const int width = image.width();
  for (int x = left; x < right; x += static_cast<int>(hn::Lanes(Pixels()))) {
    const Pairs share = opacity_within(right - x, opacity);
    const Color* from = picture + (x - left);
    Color* pixels = image.row(top) + x;
    const Pairs whole = joined(share, share);  // At full opacity, a mask will do.
    for (std::ptrdiff_t y = 0; y < bottom - top; ++y) {
      const Pairs above = load(from + y * stride);
      overlay(opacity == 255 ? hn::And(above, whole) : scaled(above, share), pixels + y * width);
    }
  }
}

void cut_rows(Image& image, const PixelBox& box, const Color* picture, int stride, int opacity,
              const std::uint8_t* coverage, int coverage_stride) {
  const hn::Rebind<std::uint8_t, Pixels> bytes;
  const auto [left, top, right, bottom] = box;
  const int width = image.width();
  for (int x = left; x < right; x += static_cast<int>(hn::Lanes(Pixels()))) {
    const Pairs share = opacity_within(right - x, opacity);
    Color* pixels = image.row(top) + x;
    for (std::ptrdiff_t y = 0; y < bottom - top; ++y) {
      const Pairs cover = doubled(
          hn::PromoteTo(Pixels(), hn::LoadU(bytes, coverage + (x - left) + y * coverage_stride)));
      overlay(scaled(load(picture + (x - left) + y * stride), over_255(hn::Mul(cover, share))),
              pixels + y * width);
    }
  }
}

/// `share` out of 256 of the way.
HWY_INLINE Pairs between(Pairs from, Pairs to, Pairs share) {
  const Pairs rest = hn::Sub(hn::Set(Channels(), 256), share);
  const auto mixed = [&](Pairs a, Pairs b) HWY_ATTR {
    return hn::ShiftRight<8>(
        hn::Add(hn::Add(hn::Mul(a, rest), hn::Mul(b, share)), hn::Set(Channels(), 128)));
  };
  return joined(mixed(red_and_blue(from), red_and_blue(to)),
                mixed(green_and_alpha(from), green_and_alpha(to)));
}

void sample_rows(const Image& picture, std::span<const int> across, std::span<const int> down,
                 Image& image) {
  const int lanes = static_cast<int>(hn::Lanes(Pixels()));
  const int width = static_cast<int>(across.size());
  const int first = across.front() >> 8;
  const int last = std::min((across.back() >> 8) + 1, picture.width() - 1);
  // Each row is first blended downwards. The pixel after its last is read, but has no share.
  Image line({last + 2, 1});
  // Each pixel's two sources are fetched together, which is quicker than a gather on many
  // processors.
  std::vector<Color> pairs(2 * (across.size() + lanes));
  std::vector<std::uint32_t> shares(across.size() + lanes);
  std::ranges::transform(across, shares.begin(),
                         [](int place) { return (place & 255) * 0x10001U; });
  for (int y = 0; y < std::ssize(down); ++y) {
    const Color* above = picture.row(down[y] >> 8);
    const Color* below = picture.row(std::min((down[y] >> 8) + 1, picture.height() - 1));
    const Pairs share = hn::Set(Channels(), static_cast<std::uint16_t>(down[y] & 255));
    Color* blended = line.row(0);
    for (int x = first; x <= last; x += lanes)
      store(between(load(above + x), load(below + x), share), blended + x);
    Color* pair = pairs.data();
    for (const int place : across)
      std::memcpy(std::exchange(pair, pair + 2), blended + (place >> 8), 2 * sizeof(Color));
    // What this writes past the row's end is overwritten by the next, or is slack.
    Color* row = image.row(y);
    for (std::ptrdiff_t x = 0; x < width; x += lanes) {
      const auto low = hn::BitCast(Pixels(), load(&pairs[2 * x]));
      const auto high = hn::BitCast(Pixels(), load(&pairs[2 * x + lanes]));
      store(between(pairs_of(hn::ConcatEven(Pixels(), high, low)),
                    pairs_of(hn::ConcatOdd(Pixels(), high, low)),
                    pairs_of(hn::LoadU(Pixels(), &shares[x]))),
            row + x);
    }
  }
}

#endif

}  // namespace letterstrings::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace letterstrings {

HWY_EXPORT(blend_rows);
HWY_EXPORT(overlay_rows);
HWY_EXPORT(cut_rows);
HWY_EXPORT(sample_rows);

void sample_picture(const Image& picture, std::span<const int> across, std::span<const int> down,
                    Image& image) {
  HWY_DYNAMIC_DISPATCH(sample_rows)(picture, across, down, image);
}

void blend_picture(Image& image, const PixelBox& box, const Color* pixels, int stride,
                   int opacity) {
  HWY_DYNAMIC_DISPATCH(overlay_rows)(image, box, pixels, stride, opacity);
}

void blend_cutout(Image& image, const PixelBox& box, const Color* pixels, int stride, int opacity,
                  const std::uint8_t* coverage, int coverage_stride) {
  HWY_DYNAMIC_DISPATCH(cut_rows)(image, box, pixels, stride, opacity, coverage, coverage_stride);
}

void blend_box(Image& image, const PixelBox& box, const std::uint8_t* coverage, int stride,
               Color color) {
  HWY_DYNAMIC_DISPATCH(blend_rows)(image, box, coverage, stride, color);
}

}  // namespace letterstrings
#endif
