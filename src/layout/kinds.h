#pragma once

#include "layout/letter_supply.h"
#include "layout/part.h"
#include "layout/workload.h"

/// Each kind of scene is one function, and these are the helpers that they share.
namespace letterstrings {

struct LayoutInput {
  const FigureSpec& spec;
  const Silhouette* silhouette;
  LetterSupply& supply;
  const Workload& workload;
  Diagnostics& diagnostics;
};

Part strings_layout(const LayoutInput& input);
Part rope_layout(const LayoutInput& input);
Part cloth_layout(const LayoutInput& input);

/// Sets the part's physics, refuses it if the clip would be too much work, and finds where the
/// nodes hang, starting from `guess`.
void hang(Part& part, const LayoutInput& input, int usual_substeps, std::vector<Vec2> guess);

/// Ems from letter to letter in a row: more if any letter so far is wide.
double letter_pitch(const Alphabet& alphabet);

}  // namespace letterstrings
