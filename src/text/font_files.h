#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/error.h"

/// Finding a font, and unpacking it.
namespace letterstrings {

/// One face of a font file, and one of that face's named styles if it is a variable font.
struct FaceIndex {
  /// The style that a variable font has when no axis is set. Fonts need not list it.
  static constexpr int kDefaultStyle = 0x7fff;
  static constexpr int kFaces = 1 << 16;

  int face = 0;   ///< From 0.
  int style = 0;  ///< From 1; 0 leaves the font's weight to the scene.

  /// Both as one number, as FreeType and fontconfig write them.
  [[nodiscard]] int packed() const { return style * kFaces + face; }
  static FaceIndex unpacked(int index) { return {index % kFaces, index / kFaces}; }
};

/// An OpenType file that is whole and not packed, and one of its faces.
struct PlainFont {
  std::string bytes;
  int face = 0;  ///< From 0.
};

/// A TTF, OTF, TTC, WOFF or WOFF2 file, as HarfBuzz can read it. Refuses anything else.
PlainFont unpack_font(std::string_view bytes, int face, const Place& place);

/// One face of a font file.
struct FontFile {
  std::filesystem::path path;
  int face = 0;  ///< A `FaceIndex`, packed.
};

/// The installed font with this full name or this family and style, or the one of this family that
/// is nearest to regular, or to bold. Refuses any other name, and never gives a substitute.
FontFile installed_font(std::string_view name, bool prefers_bold, const Place& place);

}  // namespace letterstrings
