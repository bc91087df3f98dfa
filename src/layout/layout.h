#pragma once

#include "layout/letter_supply.h"
#include "layout/part.h"
#include "layout/workload.h"

namespace letterstrings {

bool needs_silhouette(const FigureSpec& spec);

/// Lays out the figure that the spec describes. None of it depends on the picture's size.
Part lay_out(const FigureSpec& spec, const LayoutAssets& loaded, const Workload& workload,
             Diagnostics& diagnostics);

}  // namespace letterstrings
