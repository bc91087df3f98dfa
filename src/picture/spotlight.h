#pragma once

#include <vector>

#include "scene/scene.h"

namespace letterstrings {

/// An entry of a list that is marked at some time.
struct Spotlight {
  int figure = 0;
  int entry = 0;
  Track<double> presence;
};

/// One for each entry that the scene or its script ever marks.
std::vector<Spotlight> spotlights_of(const Scene& scene);

}  // namespace letterstrings
