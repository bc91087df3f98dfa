#include "fuzz.h"
#include "layout/word_shape.h"
#include "text/alphabet.h"

namespace letterstrings::fuzz {
namespace {

void read_font(std::string_view bytes) {
  const FontList fonts = {{std::make_shared<const Font>(bytes, FaceIndex{}, Place{})}};
  for (const GlyphShape& glyph : word_glyphs("Ag😀", fonts, 1.3, {}))
    static_cast<void>(glyph.outline.flattened(0.01));
  static_cast<void>(Alphabet(fonts).spell("Ag😀", Alphabet::Spaces::kKept, 50, {}));
}

}  // namespace
}  // namespace letterstrings::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return letterstrings::fuzz::attempt(bytes, size, letterstrings::fuzz::read_font);
}
