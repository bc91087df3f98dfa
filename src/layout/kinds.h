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
  Diagnostics& diagnostics;
};

Scene strings_layout(const LayoutInput& input);
Scene rope_layout(const LayoutInput& input);
Scene cloth_layout(const LayoutInput& input);

/// Refuses more nodes than the limit, before any is made.
void check_node_count(std::int64_t nodes, const Place& place);

/// Sets the layout's physics, refuses it if a tick would be too much work, and finds where the
/// nodes hang, starting from `guess`.
void hang(Scene& scene, const Settings& settings, int usual_substeps, std::vector<Vec2> guess);

}  // namespace letterstrings
