#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/font_list.h"

namespace letterstrings {

/// Sets running text in lines: shaped, kerned, in reading order, and wrapped. Lengths are in ems.
class Typesetter {
 public:
  /// Refuses text with a character that no font has.
  Typesetter(std::string_view text, FontList fonts, const Place& place);

  /// Lines of even length, as few as fit in `width`. A word that is wider stays whole.
  [[nodiscard]] std::vector<ShapedRun> lines(double width) const;
  /// With no wrapping.
  [[nodiscard]] double natural_width() const;

 private:
  struct Word {
    std::string text;  ///< With the white space after it.
    double advance = 0;
    double visible_advance = 0;
    bool ends_line = false;
  };

  [[nodiscard]] std::vector<std::string> wrap(double width) const;
  [[nodiscard]] ShapedRun shape_line(std::string_view line) const;
  [[nodiscard]] const Font* font_for(std::string_view grapheme, const Font* current) const;

  FontList fonts_;
  Place place_;
  std::vector<Word> words_;
};

}  // namespace letterstrings
