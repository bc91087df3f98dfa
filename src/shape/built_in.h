#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/image.h"
#include "base/outline.h"

namespace letterstrings {

/// The blob of the original piece, in stage units.
namespace blob {
inline constexpr Vec2 kCentre{240, 165};
inline constexpr double kRadius = 118;
inline constexpr double kSide = 228;  ///< The side of a square with the area of the blob's box.
}  // namespace blob

/// Answers whether a point of the stage is inside the original blob.
class BlobMask {
 public:
  BlobMask();
  [[nodiscard]] bool contains(Vec2 point) const;

 private:
  Coverage coverage_;  ///< A pixel to a unit.
};

/// The original blob, crisp and in its own place.
Artwork blob_artwork();

/// The one built-in shape that depends on the seed.
inline constexpr std::string_view kSeededShape = "pebble";

/// The outlines of the shape with this name, at any scale; none if there is no such shape.
std::vector<Outline> built_in_shape(std::string_view name, std::uint32_t seed);

}  // namespace letterstrings
