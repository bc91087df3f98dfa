#include "text/bundled_fonts.h"

// The assembler copies a file in at once, where the compiler would take minutes over a literal.
#define EMBED(name, file)                                                   \
  asm(".pushsection .rodata\n.balign 16\n" #name                            \
      "_start:\n"                                                           \
      ".incbin \"" FONT_FOLDER "/" file "\"\n" #name "_end:\n.popsection"); \
  extern "C" [[gnu::visibility("hidden")]] const char name##_start, name##_end

EMBED(regular_font, "JetBrainsMono-Regular.ttf");
EMBED(bold_font, "JetBrainsMono-ExtraBold.ttf");
EMBED(display_font, "Inter-Black.otf");
EMBED(subtitle_font, "Inter-SemiBold.otf");
EMBED(emoji_font, "NotoColorEmoji.ttf");

namespace letterstrings {
namespace {

template <const char* Start, const char* End>
std::shared_ptr<const Font> font_between() {
  static const auto font = std::make_shared<const Font>(std::string_view(
      Start, reinterpret_cast<std::uintptr_t>(End) - reinterpret_cast<std::uintptr_t>(Start)));
  return font;
}

}  // namespace

std::shared_ptr<const Font> bundled_font(Face face) {
  switch (face) {
    case Face::kBold: return font_between<&bold_font_start, &bold_font_end>();
    case Face::kDisplay: return font_between<&display_font_start, &display_font_end>();
    case Face::kSubtitle: return font_between<&subtitle_font_start, &subtitle_font_end>();
    case Face::kEmoji: return font_between<&emoji_font_start, &emoji_font_end>();
    case Face::kRegular: break;
  }
  return font_between<&regular_font_start, &regular_font_end>();
}

}  // namespace letterstrings
