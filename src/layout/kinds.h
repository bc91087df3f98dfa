#pragma once

#include "layout/layout.h"

/// Each kind of scene is one function, and these are the helpers that they share.
namespace letterstrings {

/// The scene's text after its offset, as the numbers of letters.
class LetterSupply {
 public:
  LetterSupply(const Settings& settings, const LayoutAssets& loaded);

  /// At most `most` letters, from `built_in` if the user gave no text.
  std::vector<int> take(int most, Alphabet::Spaces spaces, std::string_view built_in);
  [[nodiscard]] Alphabet& alphabet() { return alphabet_; }

 private:
  TextOffset offset_;
  const LayoutAssets* loaded_;
  Alphabet alphabet_;
};

struct LayoutInput {
  const Settings& settings;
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
