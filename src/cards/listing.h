#pragma once

#include "page/wording.h"
#include "spec/card.h"

namespace letterstrings {

/// Code in a monospace font, as large as fits `room` up to an em of `most_em`. Rather than shrink
/// below `least_em`, long lines wrap.
TextBlock set_listing(const Card::Code& code, const FontList& fonts, double least_em,
                      double most_em, Vec2 room, const Place& place);

/// Gives a listing the steps in which it is typed on, behind a cursor.
void add_typing(TextBlock& listing);

}  // namespace letterstrings
