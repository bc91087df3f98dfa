#include "spec/spec.h"

namespace letterstrings {

Place Places::of(std::string_view key) const {
  const auto found = find(key);
  return found == end() ? Place{std::string(key)} : found->second;
}

LookShares mix(const LookShares& from, const LookShares& to, double t) {
  LookShares shares;
  for (std::size_t i = 0; i < shares.of.size(); ++i)
    shares.of[i] = static_cast<float>(mix(double{from.of[i]}, double{to.of[i]}, std::min(t, 1.0)));
  return shares;
}

}  // namespace letterstrings
