#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "base/diagnostics.h"
#include "layout/part.h"
#include "layout/workload.h"
#include "settings/versions.h"
#include "shape/silhouette.h"

namespace letterstrings {

/// What a layout needs from files.
struct LayoutAssets {
  std::optional<std::string_view> text;  ///< None for the kind's built-in text.
  Place text_place;
  FontList fonts;
  std::shared_ptr<const Silhouette> silhouette;  ///< Only if `needs_silhouette`.
};

/// Whether the kind of scene has a shape, which can unravel or become another.
bool has_shape(const Settings& settings);
bool needs_silhouette(const Settings& settings);

/// The weight that the user asked for, or else the one that suits the scene.
LetterWeight letter_weight(const Settings& settings);

StartPose start_pose(const Settings& settings);

/// Lays out the figure that the settings describe. None of it depends on the picture's size.
Part lay_out(const Settings& settings, const LayoutAssets& loaded, const Workload& workload,
             Diagnostics& diagnostics);

}  // namespace letterstrings
