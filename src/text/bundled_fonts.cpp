#include "text/bundled_fonts.h"

#include "base/embed.h"

LETTERSTRINGS_EMBED(regular_font, "fonts/JetBrainsMono-Regular.ttf")
LETTERSTRINGS_EMBED(bold_font, "fonts/JetBrainsMono-ExtraBold.ttf")
LETTERSTRINGS_EMBED(display_font, "fonts/Inter-Black.otf")
LETTERSTRINGS_EMBED(title_font, "fonts/Inter-Bold.otf")
LETTERSTRINGS_EMBED(semibold_font, "fonts/Inter-SemiBold.otf")
LETTERSTRINGS_EMBED(body_font, "fonts/Inter-Medium.otf")
LETTERSTRINGS_EMBED(emoji_font, "fonts/NotoColorEmoji.ttf")
LETTERSTRINGS_EMBED(arabic_font, "fonts/NotoSansArabic-Bold.ttf")
LETTERSTRINGS_EMBED(hebrew_font, "fonts/NotoSansHebrew-Bold.ttf")
LETTERSTRINGS_EMBED(devanagari_font, "fonts/NotoSansDevanagari-Bold.ttf")
LETTERSTRINGS_EMBED(thai_font, "fonts/NotoSansThai-Bold.ttf")
LETTERSTRINGS_EMBED(east_asian_font, "fonts/wqy-microhei.ttc")

namespace letterstrings {
namespace {

template <std::string_view (*Bytes)()>
std::shared_ptr<const Font> font_of() {
  static const auto font = std::make_shared<const Font>(Bytes());
  return font;
}

}  // namespace

std::shared_ptr<const Font> bundled_font(Face face) {
  switch (face) {
    case Face::kBold: return font_of<bold_font>();
    case Face::kDisplay: return font_of<display_font>();
    case Face::kTitle: return font_of<title_font>();
    case Face::kSemibold: return font_of<semibold_font>();
    case Face::kBody: return font_of<body_font>();
    case Face::kEmoji: return font_of<emoji_font>();
    case Face::kArabic: return font_of<arabic_font>();
    case Face::kHebrew: return font_of<hebrew_font>();
    case Face::kDevanagari: return font_of<devanagari_font>();
    case Face::kThai: return font_of<thai_font>();
    case Face::kEastAsian: return font_of<east_asian_font>();
    case Face::kRegular: break;
  }
  return font_of<regular_font>();
}

}  // namespace letterstrings
