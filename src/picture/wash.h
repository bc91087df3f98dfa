#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "scene/scene.h"

namespace letterstrings {

/// A rectangle of a figure's artwork: one place of its grid.
struct WashPatch {
  Rect area;
  int column = 0;
  int row = 0;
};

/// A figure's artwork under its letters.
struct Wash {
  Track<double> opacity;
  Track<double> revealed;          ///< How far the letters have given way to it.
  std::vector<WashPatch> patches;  ///< Those with ink in them; none if it never shows.
  Plane<int> owners;               ///< For each place, the cell that is in it, or else the nearest.
  Rect first_place;                ///< The top left one.
};

/// How much of a figure's artwork is left at one moment, as a smooth field. It goes where its
/// letters go, and its edge shows nothing of their grid.
class Ground {
 public:
  /// All of it is there.
  Ground() = default;
  /// `share_of` says how far a cell is in its place, from 0 to 1. The wash must outlive this.
  Ground(const Wash& wash, const std::function<double(int cell)>& share_of);

  /// As a `PatchItem` takes them; none if nothing of the patch is left.
  [[nodiscard]] std::optional<std::array<std::int16_t, 4>> corners_of(const WashPatch& patch) const;
  /// From 0 to 1, how far inside what is left a point of the stage lies.
  [[nodiscard]] double depth_at(Vec2 point) const;

 private:
  const Wash* wash_ = nullptr;  ///< Null if all is there.
  Plane<float> shares_;         ///< At the corners of the places.
};

/// One for each figure.
std::vector<Wash> washes_of(const Spec& spec, const Scene& scene);

}  // namespace letterstrings
