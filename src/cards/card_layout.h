#pragma once

#include <memory>
#include <vector>

#include "page/typography.h"
#include "spec/card.h"

namespace letterstrings {

/// One stiff piece of a card. Lengths are in page units.
struct CardFace {
  enum class Kind {
    kPicture,
    kSign,     ///< Words on a board.
    kPlacard,  ///< Words on a board in the accent's colour.
    kItem,     ///< A sign with a bullet.
    kLetters,  ///< Large words, made of letters, with no board.
  };

  Kind kind = Kind::kSign;
  Rect frame;    ///< At rest.
  Rect content;  ///< The picture or the words, from the frame's top left corner.
  std::shared_ptr<const TextBlock> words{};  ///< Null for a picture.
};

struct CardLayout {
  std::vector<CardFace> faces;  ///< Each hangs from the one before it.
  /// The words that stand on the page beside the faces; null if there are none.
  std::shared_ptr<const TextBlock> words;
  Vec2 words_corner;
};

/// `picture` is the size of the card's picture, if it has one. By their `number`, cards take
/// turns at being placards, so that two in a row do not look alike.
CardLayout lay_out_card(const Card& card, int number, Size picture, const Spec& spec,
                        const Typography& type);

}  // namespace letterstrings
