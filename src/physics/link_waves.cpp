// Gauss-Seidel relaxation in vector lanes, by level scheduling. Each link reads what earlier links
// wrote, so a pass seems to be serial. But links that share no node cannot affect each other. So
// each link goes into the wave after the last one that touched either of its nodes. The links of a
// wave are then independent, and every node still meets its links in their first order. The lanes
// do the same correctly rounded operations as `relax_one`, so every instruction set gives the same
// bits.

#include "physics/link_waves.h"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/link_waves.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace letterstrings::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Stands in for the length of a link whose ends coincide, to avoid dividing by zero.
constexpr double kLeastLength = 1e-4;

/// An end that stays is not written, which would turn its -0 into 0.
HWY_INLINE void move_ends(const LinkWaves::Columns& links, int link, Vec2 excess, Vec2* positions) {
  if (links.from_share[link] != 0) positions[links.from[link]] += excess * links.from_share[link];
  if (links.to_share[link] != 0) positions[links.to[link]] -= excess * links.to_share[link];
}

/// The scalar form, which the vector lanes must match bit for bit.
HWY_INLINE void relax_one(const LinkWaves::Columns& links, int link, Vec2* positions) {
  const Vec2 along = positions[links.to[link]] - positions[links.from[link]];
  double d = length(along);
  if (d == 0) d = kLeastLength;
  move_ends(links, link, along * (std::max(d - links.rest[link], links.least_stretch[link]) / d),
            positions);
}

void relax_waves(const LinkWaves::Columns& links, Vec2* positions) {
  constexpr int kMostLanes = 4;
  constexpr int kBlock = 64;
  const hn::CappedTag<double, kMostLanes> tag;
  const int lanes = static_cast<int>(hn::Lanes(tag));
  HWY_ALIGN std::array<Vec2, kBlock> alongs;
  HWY_ALIGN std::array<double, kBlock> factors;
  int link = 0;
  for (const int end : links.wave_ends) {
    // A narrow wave is as quick a link at a time, since the processor overlaps those by itself.
    while (end - link >= 2 * kMostLanes) {
      const int count = std::min(kBlock, (end - link) / lanes * lanes);
      for (int i = 0; i < count; ++i) {
        alongs[i] = positions[links.to[link + i]] - positions[links.from[link + i]];
        factors[i] = alongs[i].x * alongs[i].x + alongs[i].y * alongs[i].y;
      }
      for (int i = 0; i < count; i += lanes) {
        auto d = hn::Sqrt(hn::LoadU(tag, &factors[i]));
        d = hn::IfThenElse(hn::Eq(d, hn::Zero(tag)), hn::Set(tag, kLeastLength), d);
        const auto stretch = hn::Sub(d, hn::LoadU(tag, &links.rest[link + i]));
        const auto least = hn::LoadU(tag, &links.least_stretch[link + i]);
        hn::StoreU(hn::Div(hn::IfThenElse(hn::Lt(stretch, least), least, stretch), d), tag,
                   &factors[i]);
      }
      for (int i = 0; i < count; ++i) move_ends(links, link + i, alongs[i] * factors[i], positions);
      link += count;
    }
    for (; link < end; ++link) relax_one(links, link, positions);
  }
}

}  // namespace letterstrings::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace letterstrings {

HWY_EXPORT(relax_waves);

LinkWaves::LinkWaves(const std::vector<Link>& links, std::size_t node_count) {
  std::vector<int> next_waves(node_count);
  std::vector<int> waves;
  waves.reserve(links.size());
  std::vector<int>& ends = links_.wave_ends;
  for (const Link& link : links) {
    const int wave = std::max(next_waves[link.from], next_waves[link.to]);
    next_waves[link.from] = next_waves[link.to] = wave + 1;
    waves.push_back(wave);
    if (wave == std::ssize(ends)) ends.push_back(0);
    ++ends[wave];
  }
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0);  // Each wave's start, for now.
  for (auto* column : {&links_.from, &links_.to}) column->resize(links.size());
  for (auto* column : {&links_.rest, &links_.least_stretch, &links_.from_share, &links_.to_share})
    column->resize(links.size());
  for (std::size_t i = 0; i < links.size(); ++i) {
    const int place = ends[waves[i]]++;
    links_.from[place] = links[i].from;
    links_.to[place] = links[i].to;
    links_.rest[place] = links[i].rest;
    links_.least_stretch[place] = links[i].slack ? 0 : -std::numeric_limits<double>::infinity();
  }
}

void LinkWaves::share_out(std::span<const NodeMode> modes, double fixed_end_share) {
  for (std::size_t i = 0; i < links_.from.size(); ++i) {
    const bool from_free = modes[links_.from[i]] == NodeMode::kFree;
    const bool to_free = modes[links_.to[i]] == NodeMode::kFree;
    const double share = from_free && to_free ? 0.5 : fixed_end_share;
    links_.from_share[i] = from_free ? share : 0;
    links_.to_share[i] = to_free ? share : 0;
  }
}

void LinkWaves::relax(std::span<Vec2> positions) const {
  HWY_DYNAMIC_DISPATCH(relax_waves)(links_, positions.data());
}

}  // namespace letterstrings
#endif
