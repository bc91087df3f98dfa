#include "raster/blend.h"

#include <array>
#include <cstring>
#include <utility>
#include <vector>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/blend.cpp"
#include <hwy/cache_control.h>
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
                 Image& image, int top) {
  for (int y = 0; y < std::ssize(down); ++y) {
    for (int x = 0; x < std::ssize(across); ++x)
      sample_row(picture, across[x] / 256.0 + 0.5, 0, down[y] / 256.0 + 0.5, 1,
                 image.row(top + y) + x);
  }
}

void sample_places(const Image& picture, const SampleLine& line, int first, int end, Color* row) {
  for (int i = first; i < end; ++i) row[i - first] = sampled(picture, line, i);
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

/// Calls `blend` with each vector's column and row within the box, and its `opacity_within`. It
/// goes along the rows, since a picture is seldom in the cache and the processor fetches ahead that
/// way.
template <typename Blend>
HWY_INLINE void for_each_vector(const PixelBox& box, int opacity, const Blend& blend) {
  const int lanes = static_cast<int>(hn::Lanes(Pixels()));
  const int rest = box.width() % lanes;
  const int whole = box.width() - rest;
  const Pairs share = opacity_within(lanes, opacity);
  const Pairs last_share = opacity_within(rest, opacity);
  for (std::ptrdiff_t y = 0, height = box.height(); y < height; ++y) {
    for (int x = 0; x < whole; x += lanes) blend(x, y, share);
    if (rest > 0) blend(whole, y, last_share);
  }
}

void overlay_rows(Image& image, const PixelBox& box, const Color* picture, int stride,
                  int opacity) {
  Color* pixels = image.row(box.top) + box.left;
  const int width = image.width();
  for_each_vector(box, opacity, [=](int x, std::ptrdiff_t y, Pairs share) HWY_ATTR {
    const Pairs above = load(picture + y * stride + x);
    // At full opacity, a mask will do.
    overlay(opacity == 255 ? hn::And(above, joined(share, share)) : scaled(above, share),
            pixels + y * width + x);
  });
}

void cut_rows(Image& image, const PixelBox& box, const Color* picture, int stride, int opacity,
              const std::uint8_t* coverage, int coverage_stride) {
  Color* pixels = image.row(box.top) + box.left;
  const int width = image.width();
  for_each_vector(box, opacity, [=](int x, std::ptrdiff_t y, Pairs share) HWY_ATTR {
    const hn::Rebind<std::uint8_t, Pixels> bytes;
    const Pairs cover =
        doubled(hn::PromoteTo(Pixels(), hn::LoadU(bytes, coverage + y * coverage_stride + x)));
    overlay(scaled(load(picture + y * stride + x), over_255(hn::Mul(cover, share))),
            pixels + y * width + x);
  });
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

/// `between`, where each lane's two pixels lie side by side.
HWY_INLINE Pairs between_pairs(const Color* pairs, Pairs share) {
  const auto low = hn::BitCast(Pixels(), load(pairs));
  const auto high = hn::BitCast(Pixels(), load(pairs + hn::Lanes(Pixels())));
  return between(pairs_of(hn::ConcatEven(Pixels(), high, low)),
                 pairs_of(hn::ConcatOdd(Pixels(), high, low)), share);
}

void sample_rows(const Image& picture, std::span<const int> across, std::span<const int> down,
                 Image& image, int top) {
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
    Color* row = image.row(top + y);
    const auto vector_at = [&](std::ptrdiff_t x) HWY_ATTR {
      return between_pairs(&pairs[2 * x], pairs_of(hn::LoadU(Pixels(), &shares[x])));
    };
    std::ptrdiff_t x = 0;
    for (; x + lanes <= width; x += lanes) store(vector_at(x), row + x);
    // What lies past the row's end may be another band's.
    store(vector_at(x), pairs.data());
    std::copy_n(pairs.data(), width - x, row + x);
  }
}

/// Whether all the numbers from `first` to `last` fit a 32-bit lane.
HWY_INLINE bool fit_lanes(std::int64_t first, std::int64_t last) {
  return std::max(std::abs(first), std::abs(last)) < INT32_MAX / 2;
}

void sample_places(const Image& picture, const SampleLine& line, int first, int end, Color* row) {
  const hn::RebindToSigned<Pixels> numbers;
  const int lanes = static_cast<int>(hn::Lanes(numbers));
  const auto [x, y, step_x, step_y] = line;
  if (!fit_lanes(x + first * step_x, x + (end + lanes) * step_x) ||
      !fit_lanes(y + first * step_y, y + (end + lanes) * step_y)) {
    for (int i = first; i < end; ++i) row[i - first] = sampled(picture, line, i);
    return;
  }
  const auto all = [&](std::int64_t value)
                       HWY_ATTR { return hn::Set(numbers, static_cast<std::int32_t>(value)); };
  const auto share_of = [](auto place) HWY_ATTR {
    return doubled(hn::And(hn::BitCast(Pixels(), place), hn::Set(Pixels(), 255)));
  };
  const int width = picture.width();
  const int height = picture.height();
  const Color* pixels = picture.row(0);
  const auto count = hn::Iota(numbers, 0);
  auto along = hn::Add(all(x + first * step_x), hn::Mul(count, all(step_x)));
  auto down = hn::Add(all(y + first * step_y), hn::Mul(count, all(step_y)));
  for (int i = 0; i < end - first; i += lanes) {
    const auto u = hn::Clamp(hn::ShiftRight<8>(along), all(0), all((width - 1) << 8));
    const auto v = hn::Clamp(hn::ShiftRight<8>(down), all(0), all((height - 1) << 8));
    const auto row_number = hn::ShiftRight<8>(v);
    const auto upper = hn::Add(hn::Mul(row_number, all(width)), hn::ShiftRight<8>(u));
    const auto lower =
        hn::Add(upper, hn::IfThenElseZero(hn::Lt(row_number, all(height - 1)), all(width)));
    // A face that is nearly level and at its own size mostly reads neighbours, with no gathering.
    const auto blended_at = [&](auto index) HWY_ATTR {
      const std::int32_t start = hn::GetLane(index);
      if (hn::AllTrue(numbers, hn::Eq(index, hn::Add(all(start), count))))
        return between(load(pixels + start), load(pixels + start + 1), share_of(u));
      std::array<std::int32_t, 8> indices;
      std::array<Color, 16> pairs;
      hn::StoreU(index, numbers, indices.data());
      for (std::ptrdiff_t lane = 0; lane < lanes; ++lane)
        std::memcpy(&pairs[2 * lane], pixels + indices[lane], 2 * sizeof(Color));
      return between_pairs(pairs.data(), share_of(u));
    };
    // The processor does not fetch ahead along a slanting line, so we ask for a later row's pixels.
    hwy::Prefetch(pixels + std::min(hn::GetLane(lower) + 3 * width, width * (height - 1)));
    store(between(blended_at(upper), blended_at(lower), share_of(v)), row + i);
    along = hn::Add(along, all(lanes * step_x));
    down = hn::Add(down, all(lanes * step_y));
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
HWY_EXPORT(sample_places);

namespace {

std::int64_t fixed(double pixels) {
  constexpr double kFar = 1e9;  // Well outside any picture, and a line's sums stay within 64 bits.
  return static_cast<std::int64_t>(std::floor(std::clamp(pixels, -kFar, kFar) * 65536 + 0.5));
}

}  // namespace

SampleLine::SampleLine(Vec2 first, Vec2 step)
    : x(fixed(first.x - 0.5)),
      y(fixed(first.y - 0.5)),
      step_x(fixed(step.x)),
      step_y(fixed(step.y)) {}

Color sampled(const Image& picture, const SampleLine& line, int index) {
  const auto place = [](std::int64_t at, int size) {
    return static_cast<int>(std::clamp<std::int64_t>(at >> 8, 0, (size - 1) << 8));
  };
  const auto between = [](Color from, Color to, int share) {
    const auto channel = [&](int a, int b) {
      return static_cast<std::uint8_t>((a * (256 - share) + b * share + 128) >> 8);
    };
    return Color{channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b),
                 channel(from.a, to.a)};
  };
  const int u = place(line.x + index * line.step_x, picture.width());
  const int v = place(line.y + index * line.step_y, picture.height());
  const Color* above = picture.row(v >> 8) + (u >> 8);
  const Color* below = (v & 255) == 0 ? above : above + picture.width();
  return between(between(above[0], above[1], u & 255), between(below[0], below[1], u & 255),
                 v & 255);
}

void sample_line(const Image& picture, const SampleLine& line, int first, int end, Color* row) {
  HWY_DYNAMIC_DISPATCH(sample_places)(picture, line, first, end, row);
}

void sample_picture(const Image& picture, std::span<const int> across, std::span<const int> down,
                    Image& image, int top) {
  HWY_DYNAMIC_DISPATCH(sample_rows)(picture, across, down, image, top);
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
  if (color.a > 0) HWY_DYNAMIC_DISPATCH(blend_rows)(image, box, coverage, stride, color);
}

}  // namespace letterstrings
#endif
