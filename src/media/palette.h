#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "base/image.h"

namespace letterstrings {

/// A GIF's pixel is clear or solid. The threshold is below half, so that thin strokes survive.
constexpr bool is_clear(Color pixel) { return pixel.a < 96; }

/// Counts the solid colours of some frames, and picks a palette for them.
class PaletteMaker {
 public:
  void add(const Image& image);
  /// Keeps an exact entry for a colour, whether or not a frame shows it. Half the palette can be
  /// reserved; later colours take their chance with the frames.
  void reserve(Color premultiplied_pixel);

  /// At most 255 colours, and fewer if they are then within `tolerance` levels on average. A colour
  /// that fills an area is kept exactly.
  [[nodiscard]] std::vector<Color> palette(double tolerance) const;

 private:
  std::unordered_map<std::uint32_t, std::int64_t> counts_;
  std::vector<Color> reserved_;
};

/// Finds the nearest entry of a palette. It depends on the colour alone, so nothing shimmers.
class PaletteMatcher {
 public:
  static constexpr std::uint8_t kClear = 255;

  explicit PaletteMatcher(std::vector<Color> palette);
  std::uint8_t index_of(Color premultiplied_pixel);

 private:
  struct Match {
    Color pixel;
    std::uint8_t index = kClear;
  };

  std::vector<Color> palette_;
  std::vector<Match> recent_;
};

}  // namespace letterstrings
