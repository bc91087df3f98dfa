#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

namespace letterstrings {

/// Spreads every bit of the input over the whole output.
constexpr std::uint32_t scramble(std::uint32_t x) {
  x = (x ^ (x >> 16)) * 0x85ebca6bU;
  x = (x ^ (x >> 13)) * 0xc2b2ae35U;
  return x ^ (x >> 16);
}

/// Mulberry32. Draw each number in a statement of its own: C++ leaves the order of operands open.
class Random {
 public:
  explicit constexpr Random(std::uint32_t seed) : state_(seed) {}

  /// A stream of its own for one purpose, so that drawing from it shifts nothing else.
  constexpr Random(std::uint32_t seed, std::string_view purpose, int first = 0, int second = 0)
      : state_(scramble(seed)) {
    for (const char c : purpose) state_ = scramble(state_ + static_cast<unsigned char>(c));
    state_ = scramble(state_ + static_cast<std::uint32_t>(first));
    state_ = scramble(state_ + static_cast<std::uint32_t>(second));
  }

  /// From 0 up to, but not including, 1.
  constexpr double next() {
    state_ += 0x6d2b79f5U;
    std::uint32_t t = (state_ ^ (state_ >> 15)) * (state_ | 1U);
    t ^= t + (t ^ (t >> 7)) * (t | 61U);
    return (t ^ (t >> 14)) / 4294967296.0;
  }

  constexpr double centred() { return next() - 0.5; }
  constexpr double between(double low, double high) { return low + (high - low) * next(); }
  constexpr int below(int count) { return static_cast<int>(next() * count); }
  constexpr double sign() { return next() < 0.5 ? -1 : 1; }

  template <typename Items>
  constexpr void shuffle(Items& items) {
    for (int i = static_cast<int>(items.size()); i > 1; --i)
      std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::uint32_t state_;
};

}  // namespace letterstrings
