#pragma once

#include <memory>

#include "text/font.h"

namespace letterstrings {

/// The first two are monospace. Those after the emoji serve only letters that no other font has.
enum class Face {
  kRegular,
  kBold,
  kDisplay,  ///< This and the next three are Inter, from heavy to light.
  kTitle,
  kSemibold,
  kBody,
  kEmoji,
  kArabic,
  kHebrew,
  kDevanagari,
  kThai,
  kEastAsian,  ///< Han, kana and Hangul.
};

/// One of the files in fonts/. It is neither parsed nor paged in until it is asked for.
std::shared_ptr<const Font> bundled_font(Face face);

}  // namespace letterstrings
