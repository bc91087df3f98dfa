#include "support/colors.h"

/// Fonts as people have them.
namespace letterstrings::test {
namespace {

const std::string kSans = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
const std::string kSmall = "--size 320x400 ";

using Fonts = Workspace;

TEST_F(Fonts, AWebFontDrawsAsItsPlainFormDoes) {
  must("cp " + kSans + " sans.ttf; woff2_compress sans.ttf");
  const std::string scene = kSmall + "--shape-text Ag --caption Kerning --font ";
  EXPECT_EQ(still(scene + "sans.woff2"), still(scene + kSans));
  const std::string icons =
      kSmall + "--shape-text \uf015 --font /usr/share/fonts-font-awesome/fonts/fontawesome-webfont";
  for (const std::string extension : {".woff", ".woff2"})
    EXPECT_EQ(still(icons + extension), still(icons + ".ttf")) << extension;
  must("head -c 9000 sans.woff2 >cut.woff2");
  EXPECT_THAT(refused("check --font cut.woff2"),
              HasSubstr("cut.woff2: the font file is cut short"));
}

TEST_F(Fonts, TheLimitHoldsAfterUnpacking) {
  // A WOFF whose one table is 120 MB of zeros, in a zlib stream made from gzip's.
  const std::string packed =
      "\x78\x9c" + must("head -c 120M /dev/zero | gzip | tail -c +11 | head -c -4");
  const auto word = [](std::size_t value) {
    return std::string{char(value >> 24), char(value >> 16), char(value >> 8), char(value)};
  };
  const std::string padding((4 - packed.size() % 4) % 4, '\0');
  constexpr std::size_t kTable = 120 << 20;
  write("bomb.woff", "wOFF" + word(0x10000) + word(64 + packed.size() + padding.size()) +
                         word(0x10000) + word(28 + kTable) + std::string(24, '\0') + "glyf" +
                         word(64) + word(packed.size()) + word(kTable) + word(0) + packed +
                         padding);
  EXPECT_THAT(refused("check --font bomb.woff"),
              HasSubstr("unpacked, the font is over the limit of 100 MB"));
}

}  // namespace
}  // namespace letterstrings::test
