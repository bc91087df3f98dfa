#include "fuzz.h"
#include "layout/word_shape.h"
#include "text/alphabet.h"
#include "text/bundled_fonts.h"

namespace letterstrings::fuzz {
namespace {

/// A font if it starts like one, and else text to spell and to set.
void read_text_or_font(std::string_view bytes) {
  const bool font = bytes.starts_with("OTTO") || bytes.starts_with("ttcf") ||
                    bytes.starts_with("wOF") || bytes.starts_with('\0');
  const FontList fonts = {{font ? std::make_shared<const Font>(bytes, FaceIndex{}, Place{})
                                : bundled_font(Face::kBold)}};
  const std::string_view text = font ? "Ag😀" : bytes.substr(0, 200);
  Alphabet alphabet(fonts);
  const std::vector<int> letters = alphabet.spell(text, Alphabet::Spaces::kKept, 50, {});
  if (alphabet.in_visual_order(letters).size() != letters.size()) std::abort();
  for (const GlyphShape& glyph : word_glyphs(text, fonts, 1.3, {}))
    static_cast<void>(glyph.outline.flattened(0.01));
}

}  // namespace
}  // namespace letterstrings::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return letterstrings::fuzz::attempt(bytes, size, letterstrings::fuzz::read_text_or_font);
}
