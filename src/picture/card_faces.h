#pragma once

#include "cards/deck.h"
#include "picture/page_inks.h"

/// The pixels of a card's faces, each drawn once.
namespace letterstrings {

/// A card's picture, at the size of its face.
struct CardPicture {
  Image whole;
  Image close;  ///< The same at up to twice the size, for a push towards its focus; else empty.
};

/// A card, and its picture if it has one.
struct DealtCard {
  std::shared_ptr<const HungCard> card;
  CardPicture picture;
};

/// A picture with clear parts, or one that does not fill its face, lies on a board that it stands
/// out from. `closeness` is the size of the close one, as a multiple.
CardPicture card_picture(const Image& file, const HungCard& card, const Page& page, Size picture,
                         double closeness);

/// A face that is made of words, at a step of its count. `scale` is pixels to a page unit.
Image drawn_face(const CardFace& face, std::span<const Letter> letters, std::size_t step,
                 const PageInks& words, Size size, double scale);

}  // namespace letterstrings
