#pragma once

#include "base/image.h"

namespace letterstrings {

/// The crisp picture that a shape's letters stand for.
struct Artwork {
  Image pixels;
  PixelBox pictured;  ///< The part that has colours of its own; the rest has only an outline.
  Rect box;           ///< On the stage.
};

}  // namespace letterstrings
