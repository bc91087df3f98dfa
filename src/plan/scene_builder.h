#pragma once

#include "assets/assets.h"
#include "layout/layout.h"

namespace letterstrings {

/// Loads and lays out a clip's figures.
class SceneBuilder {
 public:
  SceneBuilder(const Spec& spec, const Workload& workload, Assets& assets,
               Diagnostics& diagnostics);

  [[nodiscard]] Layout whole() const;
  /// One figure at rest, with nothing happening to it, for trying gestures on.
  [[nodiscard]] Scene alone(int figure) const;

 private:
  const Spec* spec_;
  std::vector<Part> parts_;
};

}  // namespace letterstrings
