#pragma once

#include "script/words.h"

/// What may follow "with" for a card, in a script or in a storyboard's comment.
namespace letterstrings {

void read_card_styles(Words& words, command::ShowCard& shown);

/// Applies a storyboard's comment, which cannot give the card a body.
void style_card(const PlacedText& styles, Card& card);

/// Refuses a text that is too long, and a style that has nothing on the card to act on.
void check_card(const Card& card);

}  // namespace letterstrings
