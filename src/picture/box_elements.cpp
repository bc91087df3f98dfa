#include <algorithm>

#include "picture/element.h"

namespace letterstrings {
namespace {

/// A box of whole pixels, in the colour that `color_in` picks from each look.
Element box_element(const PlacedItem& placed, double radius, Color (*color_in)(const Look&),
                    Atlas& atlas) {
  const auto whole = [](double pixels) { return std::max(1.0, std::floor(pixels + 0.5)); };
  const int number = atlas.add(
      rounded_box({0, 0, whole(placed.size().x), whole(placed.size().y)}, radius * placed.scale()));
  return [=](const Instant& now, DrawList& list) {
    // It is there ahead of its words, which may not be readable without it.
    const double opacity = smoothstep(3 * placed.presence_at(now.pose->tick));
    if (opacity == 0) return;
    list.emplace_back(now.atlas->place(number, placed.frame_at(now.pose->tick).corner(), {1, 0},
                                       faded(now.looks.blended(color_in), opacity)));
  };
}

}  // namespace

Element plate_element(const PageItem::Plate& plate, const PlacedItem& placed, Atlas& atlas) {
  return box_element(
      placed, plate.radius, [](const Look& look) { return look.words.plate().value_or(Color{}); },
      atlas);
}

Element rule_element(const PlacedItem& placed, Atlas& atlas) {
  return box_element(
      placed, 0, [](const Look& look) { return faded(look.words.title(), 0.2); }, atlas);
}

}  // namespace letterstrings
