#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "scene/scene.h"
#include "settings/settings.h"
#include "shape/silhouette.h"
#include "text/alphabet.h"

namespace letterstrings {

/// What a layout needs from files.
struct LayoutAssets {
  std::optional<std::string_view> text;  ///< None for the kind's built-in text.
  Place text_place;
  FontList fonts;
  std::shared_ptr<const Silhouette> silhouette;  ///< Null for the original blob.
};

Scene make_layout(const Settings& settings, const LayoutAssets& loaded, Diagnostics& diagnostics);

/// Refuses a simulation too large to be meant, if a script may raise the stiffness to `stiffness`.
void check_work(const Scene& scene, int stiffness, int ticks, const Settings& settings);

/// Whether the scene has the original blob's own grid, which needs no silhouette.
bool uses_original_blob(const Settings& settings);

}  // namespace letterstrings
