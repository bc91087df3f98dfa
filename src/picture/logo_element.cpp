#include <algorithm>

#include "picture/element.h"
#include "picture/tones.h"

namespace letterstrings {
namespace {

/// A picture keeps its colours where they can be seen, and a bare outline takes the words' ink.
Image colored_logo(const Artwork& artwork, const Look& look) {
  Image image = artwork.pixels;
  const Color behind = look.words.plate().value_or(look.colors().background.at(kBehindShape));
  if (!artwork.whole && !artwork.pictured.empty()) lift_vanishing_parts(image, behind);
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      Color& pixel = image.row(y)[x];
      if (pixel.a > 0 && !artwork.is_pictured(x, y))
        pixel = premultiplied(faded(look.words.title(), pixel.a / 255.0));
    }
  }
  return image;
}

}  // namespace

Element logo_element(const PageItem::Logo& logo, const PlacedItem& placed,
                     const std::vector<Look>& looks, Atlas& atlas) {
  const Size size{std::max(1, round_to_int(placed.size().x)),
                  std::max(1, round_to_int(placed.size().y))};
  std::vector<int> pictures;
  for (const Look& look : looks) {
    const Image image = colored_logo(*logo.artwork, look);
    pictures.push_back(atlas.add_picture(resampled(image, image.box(), size)));
  }
  return [=](const Instant& now, DrawList& list) {
    const double presence = std::clamp(placed.presence_at(now.pose->tick), 0.0, 1.0);
    if (presence == 0) return;
    const Vec2 corner = placed.frame_at(now.pose->tick).corner();
    const int look = now.looks.chief().index;
    list.emplace_back(PatchItem{
        {pictures[look], float(corner.x), float(corner.y), float(size.width), float(size.height)},
        rounded(Rect::at(corner, picture_rect(size).size())),
        opacity_level(presence)});
  };
}

}  // namespace letterstrings
