#pragma once

#include "cards/deck.h"
#include "picture/page_inks.h"

/// The pixels of a card's faces, each drawn once.
namespace letterstrings {

/// A card's picture, at the size of its face. For a video, it is a small likeness of the first
/// frame.
struct CardPicture {
  Image whole;
  Image close{};  ///< The same at up to twice the size, for a push towards its focus; else empty.
};

/// A card that is ready to be painted: with its picture, if it has one.
struct DealtCard {
  std::shared_ptr<const HungCard> card;
  CardPicture picture{};
};

/// How a picture, or each frame of a video, lies on a face of one size. One with clear parts, or
/// one that does not fill its face, lies on a board that it stands out from.
class Mount {
 public:
  /// `likeness` is the picture at any size.
  Mount(const Image& likeness, const CardFace& face, Size size);

  /// The size that the picture must have.
  [[nodiscard]] Size opening() const { return {box_.width(), box_.height()}; }
  /// The whole face.
  [[nodiscard]] Image operator()(const Image& picture) const;

 private:
  Size size_;
  PixelBox box_;
  Color board_;
};

/// A face that is made of words, at a step of its count. `scale` is pixels to a page unit.
Image drawn_face(const CardFace& face, const HungCard& card, std::size_t step,
                 const PageInks& words, Size size, double scale);

}  // namespace letterstrings
