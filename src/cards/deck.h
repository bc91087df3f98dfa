#pragma once

#include <array>
#include <vector>

#include "cards/card_layout.h"
#include "cards/flight.h"
#include "page/page.h"
#include "text/alphabet.h"

namespace letterstrings {

/// A card that is laid out, and whose motion is known.
struct HungCard {
  int number = 0;  ///< Among the timeline's cards.
  CardCue cue;
  std::vector<CardFace> faces;
  Hanging hanging;
  Flight flight;
  std::vector<Letter> letters;  ///< Its own words, for its threads and its yarn. Never empty.

  /// The ticks in which its number counts up, or its code is typed on.
  [[nodiscard]] Span count() const { return {cue.caught - 8, cue.caught + CardCue::kTicksToRest}; }
  /// The ticks in which it pushes in towards its focus, unless it leaves first.
  [[nodiscard]] Span push() const {
    const int start = cue.caught + CardCue::kTicksToRest + 18;
    return {start, start + 96};
  }
};

/// Lays out the card of a timeline, adds the words that stand beside it to the page, and works out
/// its motion. `picture` is the size of its picture, if it has one.
HungCard hang_card(const Timeline& timeline, int index, Size picture, const Spec& spec,
                   const Typography& type, Page& page);

/// A face's frame at rest, on whole pixels of a picture.
Rect resting_pixels(const CardFace& face, const Page& page, Size picture);

/// The corners of each face that shows at a tick, in pixels, clockwise from its top left.
std::vector<std::array<Vec2, 4>> corners_at(const HungCard& card, double tick, const Page& page,
                                            Size picture);

}  // namespace letterstrings
