#pragma once

#include <filesystem>
#include <string_view>

#include "base/error.h"

namespace letterstrings {

/// One face of a font file.
struct FontFile {
  std::filesystem::path path;
  int face = 0;  ///< A `FaceIndex`, packed.
};

/// The installed font with this full name or this family and style, or the plainest of this family.
/// Refuses any other name, and never gives a substitute.
FontFile installed_font(std::string_view name, const Place& place);

}  // namespace letterstrings
