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
      : limit_{0, 0, pixels.width, pixels.height},
        columns_((pixels.width + kTileSize - 1) / kTileSize),
        holds_(static_cast<std::size_t>(columns_) * ((pixels.height + kTileSize - 1) / kTileSize)) {
  }

  /// Until the next call, adding and visiting keep to this part of the picture.
  void limit_to(const PixelBox& part) { limit_ = part; }
  [[nodiscard]] const PixelBox& limit() const { return limit_; }
  void clear() { std::fill(holds_.begin(), holds_.end(), 0); }

  /// Adds every tile that the box touches.
  void add(const PixelBox& box) {
    for_each_row(box, [&](const PixelBox& /*slice*/, int first, int end) {
      std::fill(holds_.begin() + first, holds_.begin() + end, 1);
    });
  }

  /// Like `for_each_part`, but in one piece if all of the box is in the set.
  template <typename Visit>
  void for_whole_or_each_part(const PixelBox& box, const Visit& visit) const {
    bool all = true;
    bool any = false;
    for_each_row(box, [&](const PixelBox& /*slice*/, int first, int end) {
      for (int tile = first; tile < end; ++tile) {
        all &= holds_[tile] != 0;
        any |= holds_[tile] != 0;
      }
    });
    if (any) all ? visit(box.clipped(limit_)) : for_each_part(box, visit);
  }

  /// Calls `visit` with the parts of `box` that lie in the set, joining neighbours in a row.
  template <typename Visit>
  void for_each_part(const PixelBox& box, const Visit& visit) const {
    for_each_row(box, [&](const PixelBox& slice, int first, int end) {
      const int row_start = first - slice.left / kTileSize;
      for (int tile = first; tile < end; ++tile) {
        if (holds_[tile] == 0) continue;
        const int left = (tile - row_start) * kTileSize;
        while (tile < end && holds_[tile] != 0) ++tile;
        visit(slice.clipped({left, slice.top, (tile - row_start) * kTileSize, slice.bottom}));
      }
    });
  }

 private:
  /// Cuts the visible part of `box` into a slice for each row of tiles, and gives each with the
  /// range of its tiles' indices.
  template <typename Visit>
  void for_each_row(PixelBox box, const Visit& visit) const {
    box = box.clipped(limit_);
    if (box.empty()) return;
    for (int row = box.top / kTileSize; row * kTileSize < box.bottom; ++row) {
      visit(box.clipped({box.left, row * kTileSize, box.right, (row + 1) * kTileSize}),
            row * columns_ + box.left / kTileSize,
            row * columns_ + (box.right + kTileSize - 1) / kTileSize);
    }
  }

  PixelBox limit_;
  int columns_;
  std::vector<std::uint8_t> holds_;  ///< For each tile, row by row, 1 if it is in the set.
};

}  // namespace letterstrings
