#pragma once

#include <ranges>

namespace letterstrings {

/// A run of indices.
struct Range {
  int first = 0;
  int count = 0;

  [[nodiscard]] constexpr int end() const { return first + count; }
  [[nodiscard]] constexpr bool contains(int index) const { return index >= first && index < end(); }
  [[nodiscard]] constexpr auto each() const { return std::views::iota(first, end()); }
};

}  // namespace letterstrings
