#include "raster/face_edge.h"

#include <algorithm>
#include <cmath>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/face_edge.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace letterstrings::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 8>;
using Lanes = hn::Vec<Floats>;

HWY_INLINE Lanes all(double value) { return hn::Set(Floats(), static_cast<float>(value)); }
HWY_INLINE Lanes held(Lanes share) { return hn::Clamp(share, all(0), all(1)); }

void cover_pixels(const EdgeRow& given, int first, int end, EdgeCovers covers) {
  const EdgeRow row = given;  // A copy, which the covers cannot overlap.
  const hn::RebindToSigned<Floats> numbers;
  const hn::Rebind<std::uint8_t, Floats> bytes;
  const auto distance = [&](Lanes x, Lanes y) HWY_ATTR {  // Negative inside the box.
    const Lanes past_x = hn::Add(hn::Sub(hn::Abs(x), all(row.half.x)), all(row.radius));
    const Lanes past_y = hn::Add(hn::Sub(hn::Abs(y), all(row.half.y)), all(row.radius));
    const Lanes out_x = hn::Max(past_x, all(0));
    const Lanes out_y = hn::Max(past_y, all(0));
    const Lanes outside = hn::Sqrt(hn::Add(hn::Mul(out_x, out_x), hn::Mul(out_y, out_y)));
    return hn::Sub(hn::Add(outside, hn::Min(hn::Max(past_x, past_y), all(0))), all(row.radius));
  };
  const auto store = [&](Lanes share, std::uint8_t* levels) HWY_ATTR {
    const Lanes halves = hn::Add(hn::Mul(share, all(2 * row.opacity)), all(1));
    hn::StoreU(hn::DemoteTo(bytes, hn::ShiftRight<1>(hn::ConvertTo(numbers, halves))), bytes,
               levels);
  };
  const Lanes per_reach = all(1 / std::max(row.shadow_reach, 1e-3));
  const Lanes count = hn::Iota(Floats(), 0);
  for (int i = 0; i < end - first; i += static_cast<int>(hn::Lanes(numbers))) {
    const Lanes column = hn::Add(count, all(first + i));
    const Lanes x = hn::Add(all(row.start.x), hn::Mul(all(row.step.x), column));
    const Lanes y = hn::Add(all(row.start.y), hn::Mul(all(row.step.y), column));
    const Lanes outside = distance(x, y);
    const Lanes unshaded = distance(hn::Sub(x, all(row.drop.x)), hn::Sub(y, all(row.drop.y)));
    const Lanes near = held(hn::Mul(hn::Sub(all(1), hn::Mul(unshaded, per_reach)), all(0.625)));
    const Lanes shade = hn::Mul(hn::Mul(near, near), hn::Sub(all(3), hn::Add(near, near)));
    const auto uncovered = hn::Gt(outside, all(-0.5));
    store(hn::IfThenElseZero(uncovered, hn::Mul(shade, shade)), covers.shadow + i);
    store(hn::IfThenElseZero(uncovered, held(hn::Sub(all(1.5), outside))), covers.rim + i);
    store(held(hn::Sub(all(0.5), outside)), covers.picture + i);
  }
}

}  // namespace letterstrings::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace letterstrings {

HWY_EXPORT(cover_pixels);

void cover_edge(const EdgeRow& row, int first, int end, EdgeCovers covers) {
  HWY_DYNAMIC_DISPATCH(cover_pixels)(row, first, end, covers);
}

}  // namespace letterstrings
#endif
