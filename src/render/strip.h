#pragma once

/// Moments of a clip side by side, each over its time.

#include <span>
#include <vector>

#include "base/image.h"

namespace letterstrings {

struct Moment {
  Image picture;
  double seconds = 0;
};

/// The frames that a strip shows, evenly spread. A loop's last frame is left out, being its first.
std::vector<int> strip_frames(int moments, int frames, bool loops);

Size strip_size(Size picture, int moments);

/// The pictures must have one size. The strip is opaque.
Image draw_strip(std::span<const Moment> moments);

/// Copies a picture onto a page, over a grey that shows through its transparency.
void paste_on_grey(const Image& picture, int left, int top, Image& page);

inline constexpr Color kPageColor = Color::from_hex(0x26272b);
inline constexpr Color kPageInk = Color::from_hex(0xf2f1ec);

}  // namespace letterstrings
