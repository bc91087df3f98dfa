#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/image.h"

namespace letterstrings {

/// Some of a picture's tiles.
class TileSet {
 public:
  explicit TileSet(Size pixels)
      : picture_{0, 0, pixels.width, pixels.height},
        columns_((pixels.width + kTileSize - 1) / kTileSize),
        marks_(static_cast<std::size_t>(columns_) * ((pixels.height + kTileSize - 1) / kTileSize)) {
  }

  void clear() { std::fill(marks_.begin(), marks_.end(), 0); }

  /// Adds every tile that the box touches.
  void add(const PixelBox& box) {
    for_each_row(box, [&](const PixelBox& /*band*/, int first, int end) {
      std::fill(marks_.begin() + first, marks_.begin() + end, 1);
    });
  }

  /// Like `for_each_part`, but in one piece if all of the box is in the set.
  template <typename Visit>
  void for_whole_or_each_part(const PixelBox& box, const Visit& visit) const {
    bool all = true;
    bool any = false;
    for_each_row(box, [&](const PixelBox& /*band*/, int first, int end) {
      for (int tile = first; tile < end; ++tile) {
        all &= marks_[tile] != 0;
        any |= marks_[tile] != 0;
      }
    });
    if (any) all ? visit(box.clipped(picture_)) : for_each_part(box, visit);
  }

  /// Calls `visit` with the parts of `box` that lie in the set, joining neighbours in a row.
  template <typename Visit>
  void for_each_part(const PixelBox& box, const Visit& visit) const {
    for_each_row(box, [&](const PixelBox& band, int first, int end) {
      const int row_start = first - band.left / kTileSize;
      for (int tile = first; tile < end; ++tile) {
        if (marks_[tile] == 0) continue;
        const int left = (tile - row_start) * kTileSize;
        while (tile < end && marks_[tile] != 0) ++tile;
        visit(band.clipped({left, band.top, (tile - row_start) * kTileSize, band.bottom}));
      }
    });
  }

 private:
  /// Cuts the visible part of `box` into bands, one for each row of tiles, with their indices.
  template <typename Visit>
  void for_each_row(PixelBox box, const Visit& visit) const {
    box = box.clipped(picture_);
    if (box.empty()) return;
    for (int row = box.top / kTileSize; row * kTileSize < box.bottom; ++row) {
      visit(box.clipped({box.left, row * kTileSize, box.right, (row + 1) * kTileSize}),
            row * columns_ + box.left / kTileSize,
            row * columns_ + (box.right + kTileSize - 1) / kTileSize);
    }
  }

  PixelBox picture_;
  int columns_;
  std::vector<std::uint8_t> marks_;
};

}  // namespace letterstrings
