// A box blur by doubling. The mean of a picture and a copy that is moved by half the line, taken
// again for a quarter, an eighth and so on, is the mean of copies at every pixel of the line. So a
// blur of n pixels takes log n passes, in whole numbers. The picture lies in a box that is wide
// enough for all of them, so no row spills into the next, and a pass is one run over all its bytes.

#include "raster/smear.h"

#include <algorithm>
#include <cstdlib>

namespace letterstrings {

Smear::Smear(int across, int down) {
  for (int parts = 2; Shift & shift : shifts_) {
    const auto part_of = [&](int whole) {
      return (whole + (whole < 0 ? 1 - parts : parts - 1) / 2) / parts;
    };
    shift = {part_of(across), part_of(down)};
    whole_ = {whole_.x + shift.x, whole_.y + shift.y};
    parts *= 2;
  }
}

PixelBox Smear::reach(const PixelBox& box) const {
  if (box.empty()) return box;
  const int width = std::abs(whole_.x);
  const int height = std::abs(whole_.y);
  return {box.left - width / 2, box.top - height / 2, box.right + (width + 1) / 2,
          box.bottom + (height + 1) / 2};
}

const std::uint8_t* Smear::apply(const std::uint8_t* coverage, Size size,
                                 std::vector<std::uint8_t>& memory) const {
  const std::ptrdiff_t stride = size.width + std::abs(whole_.x);
  const std::ptrdiff_t bytes = stride * (size.height + std::abs(whole_.y));
  const std::ptrdiff_t margin =
      std::abs(shifts_[0].y) * stride + std::abs(shifts_[0].x) + kRowSlack;
  memory.assign(2 * bytes + 3 * margin, 0);
  std::uint8_t* from = memory.data() + margin;
  std::uint8_t* to = from + bytes + margin;
  std::uint8_t* corner = from + std::max(-whole_.y, 0) * stride + std::max(-whole_.x, 0);
  for (std::ptrdiff_t y = 0; y < size.height; ++y)
    std::copy_n(coverage + y * size.width, size.width, corner + y * stride);
  for (const auto [x, y] : shifts_) {
    if (x == 0 && y == 0) break;
    const std::uint8_t* moved = from - (y * stride + x);
    for (std::ptrdiff_t i = 0; i < bytes; ++i)
      to[i] = static_cast<std::uint8_t>((from[i] + moved[i] + 1) >> 1);
    std::swap(from, to);
  }
  return from;
}

}  // namespace letterstrings
