#pragma once

namespace letterstrings {

/// Which pixels of a picture are its shape.
enum class MaskRule {
  kAuto,      ///< Alpha if the picture has real transparency, else contrast.
  kAlpha,     ///< The opaque pixels.
  kContrast,  ///< The pixels that differ from the colour round the edge.
  kDark,
  kLight,
  kAll,  ///< The whole picture.
};

}  // namespace letterstrings
