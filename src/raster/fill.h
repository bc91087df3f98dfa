#pragma once

#include <cstdint>
#include <memory>

#include "base/image.h"
#include "base/outline.h"

namespace letterstrings {

/// Pixels that a flattened curve may stray from the true one.
inline constexpr double kFlatness = 0.1;

/// Turns polygons into exact area coverage with stb_truetype. It keeps its working memory, so that
/// after the first few fills it allocates nothing.
class Filler {
 public:
  Filler();
  Filler(const Filler&) = delete;
  Filler& operator=(const Filler&) = delete;
  ~Filler();

  /// Overwrites `size` bytes at `coverage`. Each point is turned to `right` and then moved by
  /// `offset`, and must then lie within `size`: stb cannot clip.
  void fill(const Polygons& polygons, Vec2 right, Vec2 offset, Size size, std::uint8_t* coverage);

 private:
  struct Memory;
  std::unique_ptr<Memory> memory_;
};

/// An outline in pixels that lies within `size`.
Coverage fill_outline(const Outline& outline, Size size);

}  // namespace letterstrings
