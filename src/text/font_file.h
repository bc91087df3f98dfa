#pragma once

#include <string>
#include <string_view>

#include "base/error.h"

namespace letterstrings {

/// An OpenType file that is whole and not packed, and one of its faces.
struct PlainFont {
  std::string bytes;
  int face = 0;  ///< From 0.
};

/// A TTF, OTF, TTC, WOFF or WOFF2 file, as HarfBuzz can read it. Refuses anything else.
PlainFont unpack_font(std::string_view bytes, int face, const Place& place);

}  // namespace letterstrings
