#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "shape/silhouette.h"
#include "spec/spec.h"
#include "text/alphabet.h"

namespace letterstrings {

/// A list of words, and the fonts to set it in.
struct WordList {
  std::vector<PlacedText> entries;
  FontList fonts;
};

/// What a layout needs from files.
struct LayoutAssets {
  std::optional<std::string_view> text;  ///< None for the kind's built-in text.
  Place text_place;
  bool is_own_words = false;  ///< The text is short, and meant to be read, so it keeps its spaces.
  /// The clip's own words cannot be read a letter at a time, so threads carry none of them.
  bool is_unreadable = false;
  FontList fonts;
  std::shared_ptr<const Silhouette> silhouette;  ///< Only if `needs_silhouette`.
  WordList words;                                ///< Empty unless the figure `has_words`.
};

/// The scene's text after its offset, as the numbers of letters.
class LetterSupply {
 public:
  LetterSupply(const FigureSpec& spec, const LayoutAssets& loaded);

  /// At most `most` letters, from `built_in` if the user gave no text.
  std::vector<int> take(int most, Alphabet::Spaces spaces, std::string_view built_in);
  [[nodiscard]] Alphabet& alphabet() { return alphabet_; }
  [[nodiscard]] const LayoutAssets& loaded() const { return *loaded_; }

 private:
  TextOffset offset_;
  std::optional<std::string> language_;  ///< None unless the letters need their roles.
  const LayoutAssets* loaded_;
  Alphabet alphabet_;
};

}  // namespace letterstrings
