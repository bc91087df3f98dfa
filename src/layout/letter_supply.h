#pragma once

#include <string_view>
#include <vector>

#include "layout/layout.h"
#include "text/alphabet.h"

namespace letterstrings {

/// The scene's text after its offset, as the numbers of letters.
class LetterSupply {
 public:
  LetterSupply(const FigureSpec& spec, const LayoutAssets& loaded);

  /// At most `most` letters, from `built_in` if the user gave no text.
  std::vector<int> take(int most, Alphabet::Spaces spaces, std::string_view built_in);
  [[nodiscard]] Alphabet& alphabet() { return alphabet_; }

 private:
  TextOffset offset_;
  const LayoutAssets* loaded_;
  Alphabet alphabet_;
};

}  // namespace letterstrings
