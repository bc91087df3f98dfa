#include "picture/element.h"

namespace letterstrings {

PlacedItem::PlacedItem(const Page& page, const PageItem& item, Size picture)
    : scale_(page.scale_for(picture)),
      size_(item.size * scale_),
      corner_(item.corner.converted([&](Vec2 corner) {
        return page.in_pixels(Rect::at(corner, item.size), picture).centre() - size_ * 0.5;
      })),
      presence_(item.presence) {}

Rect PlacedItem::frame_at(double tick) const {
  const Vec2 corner = corner_.at(tick);
  return Rect::at({std::floor(corner.x + 0.5), std::floor(corner.y + 0.5)}, size_);
}

}  // namespace letterstrings
