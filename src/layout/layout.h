#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "base/error.h"
#include "layout/part.h"
#include "layout/workload.h"
#include "shape/silhouette.h"

namespace letterstrings {

/// What a layout needs from files.
struct LayoutAssets {
  std::optional<std::string_view> text;  ///< None for the kind's built-in text.
  Place text_place;
  FontList fonts;
  std::shared_ptr<const Silhouette> silhouette;  ///< Only if `needs_silhouette`.
};

bool needs_silhouette(const FigureSpec& spec);

/// Lays out the figure that the spec describes. None of it depends on the picture's size.
Part lay_out(const FigureSpec& spec, const LayoutAssets& loaded, const Workload& workload,
             Diagnostics& diagnostics);

}  // namespace letterstrings
