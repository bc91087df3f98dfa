#include "fuzz.h"
#include "layout/word_shape.h"
#include "text/alphabet.h"
#include "text/bundled_fonts.h"

namespace letterstrings::fuzz {
namespace {

/// Words to spell and to set.
void read_words(std::string_view bytes) {
  const FontList fonts = {{bundled_font(Face::kBold)}};
  const std::string_view text = bytes.substr(0, 200);
  Alphabet alphabet(fonts);
  const std::vector<int> letters = alphabet.spell(text, Alphabet::Spaces::kKept, 50, {});
  if (alphabet.in_visual_order(letters).size() != letters.size()) std::abort();
  for (const GlyphShape& glyph : word_glyphs(text, fonts, 1.3, {}))
    static_cast<void>(glyph.outline.flattened(0.01));
}

}  // namespace
}  // namespace letterstrings::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return letterstrings::fuzz::attempt(bytes, size, letterstrings::fuzz::read_words);
}
