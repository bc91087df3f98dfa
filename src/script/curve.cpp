#include "script/curve.h"

#include <algorithm>

namespace letterstrings {

Curve::Curve(std::vector<Vec2> through) : samples_{through.front()}, lengths_{0} {
  const auto same = [](Vec2 a, Vec2 b) { return distance(a, b) < 1e-9; };
  through.erase(std::unique(through.begin(), through.end(), same), through.end());
  const std::size_t count = through.size();
  // A curve of very many points needs few samples between them.
  const int steps = static_cast<int>(std::clamp<std::size_t>(1'000'000 / count, 1, 64));
  for (std::size_t i = 0; i + 1 < count; ++i) {
    const Vec2 b = through[i];
    const Vec2 c = through[i + 1];
    const Vec2 a = i > 0 ? through[i - 1] : b * 2 - c;  // The ends carry straight on.
    const Vec2 d = i + 2 < count ? through[i + 2] : c * 2 - b;
    const double ab = std::sqrt(distance(a, b));
    const double bc = std::sqrt(distance(b, c));
    const double cd = std::sqrt(distance(c, d));
    for (int step = 1; step <= steps; ++step) {
      // The Barry-Goldman pyramid, with t counted from b.
      const double t = bc * step / steps;
      const Vec2 middle = mix(b, c, t / bc);
      const Vec2 early = mix(mix(a, b, (ab + t) / ab), middle, (ab + t) / (ab + bc));
      const Vec2 late = mix(middle, mix(c, d, (t - bc) / cd), t / (bc + cd));
      const Vec2 point = step == steps ? c : mix(early, late, t / bc);
      lengths_.push_back(lengths_.back() + distance(samples_.back(), point));
      samples_.push_back(point);
    }
  }
}

Vec2 Curve::at(double share) const {
  const double along = share * lengths_.back();
  const auto after = std::upper_bound(lengths_.begin(), lengths_.end(), along);
  if (after == lengths_.end()) return samples_.back();
  const auto i = after - lengths_.begin();
  return mix(samples_[i - 1], samples_[i], (along - lengths_[i - 1]) / (*after - lengths_[i - 1]));
}

}  // namespace letterstrings
