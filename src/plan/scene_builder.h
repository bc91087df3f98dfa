#pragma once

#include "assets/assets.h"
#include "layout/layout.h"
#include "script/compile.h"

namespace letterstrings {

/// Loads and lays out a clip's figures, and puts them into one scene.
class SceneBuilder {
 public:
  /// `figures` has the settings of each, and `later` the requests of all but the first.
  SceneBuilder(std::span<const Settings> figures, std::span<const ShapeRequest> later,
               const Synopsis& synopsis, int ticks, Assets& assets, Diagnostics& diagnostics);

  /// All of them, with no timeline yet.
  [[nodiscard]] Scene whole() const;
  /// One of them at rest, for trying gestures on.
  [[nodiscard]] Scene alone(int figure) const;

 private:
  const Settings* settings_;
  std::vector<Part> parts_;
  bool changes_ = false;
};

}  // namespace letterstrings
