#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/image.h"

namespace letterstrings {

/// A motion blur of coverage along a line.
class Smear {
 public:
  /// The line's extent in pixels; each is under 128.
  Smear(int across, int down);

  /// What the blur reaches from a box. It is centred on that.
  [[nodiscard]] PixelBox reach(const PixelBox& box) const;
  /// Returns rows as wide as the reach, with `kRowSlack` bytes after them, in `memory`.
  const std::uint8_t* apply(const std::uint8_t* coverage, Size size,
                            std::vector<std::uint8_t>& memory) const;

 private:
  struct Shift {
    int x = 0;
    int y = 0;
  };

  std::array<Shift, 7> shifts_{};  ///< Each about half of the one before, and then none.
  Shift whole_;                    ///< Their sum.
};

}  // namespace letterstrings
