#pragma once

#include <string>

#include "base/error.h"
#include "shape/silhouette.h"
#include "spec/spec.h"

namespace letterstrings {

class Assets;

/// A silhouette, and what was to be said of its file.
struct LoadedShape {
  Silhouette silhouette;
  Diagnostics diagnostics;
};

/// From a name, a file or a word, with its label.
LoadedShape load_shape(const FigureSpec& spec, Assets& assets);

/// Everything that this depends on.
std::string shape_key(const FigureSpec& spec);

}  // namespace letterstrings
