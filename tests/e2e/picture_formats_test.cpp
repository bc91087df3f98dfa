#include <bit>
#include <map>

#include "support/colors.h"

/// Colour profiles, and the less usual layouts of picture files. No tool that the tests may use
/// writes these, so they are put together here, byte by byte.
namespace letterstrings::test {
namespace {

using Samples = std::vector<int>;
using std::string_literals::operator""s;

const std::string kFfmpeg = "ffmpeg -nostdin -v error -y ";
const Samples kGreen = {0x1d, 0xb9, 0x54};
const Samples kGreenInP3 = {0x57, 0xb6, 0x60};
const Samples kWhite = {255, 255, 255};
constexpr int kSide = 32;

/// Every picture is a square on a ground, and its edges lie between a JPEG's blocks.
bool in_square(int x, int y) { return x >= 8 && x < 24 && y >= 8 && y < 24; }

std::string little(std::uint64_t number, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(number >> 8 * i);
  return text;
}

std::string big(std::uint64_t number, int bytes) {
  const std::string text = little(number, bytes);
  return {text.rbegin(), text.rend()};
}

std::string raster(const Samples& square, const Samples& ground) {
  std::string bytes;
  for (int i = 0; i < kSide * kSide; ++i) {
    for (const int sample : in_square(i % kSide, i / kSide) ? square : ground)
      bytes += little(sample, 1);
  }
  return bytes;
}

// ICC profiles, of version 2.

std::string fixed(std::initializer_list<double> numbers) {
  std::string bytes;
  for (const double number : numbers) bytes += big(std::lround(number * 65536), 4);
  return bytes;
}

std::string xyz(double x, double y, double z) { return "XYZ \0\0\0\0"s + fixed({x, y, z}); }

/// `kind` is the device's class, its colour space and the connecting space.
std::string profile(const std::string& kind, const std::map<std::string, std::string>& tags) {
  const std::size_t start = 132 + 12 * tags.size();
  std::string table = big(tags.size(), 4);
  std::string content;
  for (const auto& [name, tag] : tags) {
    table += name + big(start + content.size(), 4) + big(tag.size(), 4);
    content += tag;
  }
  std::string header = big(start + content.size(), 4) + big(0x02100000, 8) + kind +
                       std::string(12, '\0') + "acsp" + std::string(28, '\0') +
                       fixed({0.9642, 1, 0.8249});
  header.resize(128);
  return header + table + content;
}

std::string rgb_profile(const std::string& red, const std::string& green, const std::string& blue) {
  const std::string curve =
      "para\0\0\0\0\0\3\0\0"s + fixed({2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045});
  return profile("mntrRGB XYZ ", {{"rXYZ", red},
                                  {"gXYZ", green},
                                  {"bXYZ", blue},
                                  {"rTRC", curve},
                                  {"gTRC", curve},
                                  {"bTRC", curve}});
}

const std::string kP3 = rgb_profile(xyz(0.5151, 0.2412, -0.0011), xyz(0.2920, 0.6922, 0.0419),
                                    xyz(0.1571, 0.0666, 0.7841));
/// Rounded coarsely, so that a conversion would move some pixels.
const std::string kSrgb = rgb_profile(xyz(0.4364, 0.2224, 0.0139), xyz(0.3848, 0.7171, 0.0971),
                                      xyz(0.1430, 0.0605, 0.7139));
const std::string kLinearGrey = profile("mntrGRAYXYZ ", {{"kTRC", "curv"s + big(0, 8)}});

/// A press whose cyan prints `kGreen`. Any other ink prints black.
std::string press_profile() {
  std::string ramp;
  for (int i = 0; i < 256; ++i) ramp += little(i, 1);
  std::string table = "mft1\0\0\0\0\4\3\2\0"s + fixed({1, 0, 0, 0, 1, 0, 0, 0, 1});
  table += ramp + ramp + ramp + ramp;
  for (int inks = 0; inks < 16; ++inks)  // In Lab.
    table += big(inks == 0 ? 0xff8080 : inks == 8 ? 0xa949a7 : 0x008080, 3);
  return profile("scnrCMYKLab ", {{"A2B0", table + ramp + ramp + ramp}});
}

// Picture files.

std::string with_chunk(std::string png, const std::string& name, const std::string& content,
                       std::size_t at = 33) {
  std::uint32_t crc = ~0U;
  for (const unsigned char byte : name + content) {
    crc ^= byte;
    for (int i = 0; i < 8; ++i) crc = crc >> 1 ^ (crc % 2 == 1 ? 0xedb88320 : 0);
  }
  return png.insert(at, big(content.size(), 4) + name + content + big(~crc, 4));
}

std::string with_profile(const std::string& png, const std::string& icc) {
  std::uint32_t sum = 1;
  std::uint32_t sums = 0;
  for (const unsigned char byte : icc) sums = (sums + (sum = (sum + byte) % 65521)) % 65521;
  return with_chunk(png, "iCCP",
                    "name\0\0\x78\1\1"s + little(icc.size(), 2) + little(~icc.size(), 2) + icc +
                        big(sums, 2) + big(sum, 2));
}

/// Each block is flat, and the channels are stored as they are given.
std::string jpeg(const Samples& square, const Samples& ground, const std::string& icc = "") {
  const auto segment = [](int marker, const std::string& content) {
    return big(0xff00 + marker, 2) + big(content.size() + 2, 2) + content;
  };
  std::string frame = big(8, 1) + big(kSide, 2) + big(kSide, 2) + big(square.size(), 1);
  std::string scan = big(square.size(), 1);
  for (std::size_t i = 0; i < square.size(); ++i) {
    const char name = (square.size() == 3 ? "RGB" : "CMYK")[i];
    frame += name + "\x11\0"s;
    scan += name + "\0"s;
  }
  std::string bits;
  Samples last(square.size(), 128);
  for (int block = 0; block < 16; ++block) {
    const Samples& samples = in_square(block % 4 * 8, block / 4 * 8) ? square : ground;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const int step = samples[i] - std::exchange(last[i], samples[i]);
      const int length = std::bit_width(static_cast<unsigned>(std::abs(step)));
      const int value = step < 0 ? step + (1 << length) - 1 : step;
      bits += fmt::format("{:04b}{}0", length, fmt::format("{:08b}", value).substr(8 - length));
    }
  }
  std::string coded;
  for (bits += "1111111"; bits.size() >= 8; bits.erase(0, 8)) {
    coded += little(std::stoi(bits.substr(0, 8), nullptr, 2), 1);
    if (coded.back() == '\xff') coded += '\0';
  }
  return "\xff\xd8" + segment(0xee, "Adobe\0\x64\0\0\0\0\0"s) +
         (icc.empty() ? "" : segment(0xe2, "ICC_PROFILE\0\1\1"s + icc)) +
         segment(0xdb, '\0' + std::string(64, 8)) + segment(0xc0, frame) +
         segment(0xc4, "\0\0\0\0\x09"s + std::string(12, '\0') + "\0\1\2\3\4\5\6\7\x08"s) +
         segment(0xc4, "\x10\1"s + std::string(16, '\0')) + segment(0xda, scan + "\0\x3f\0"s) +
         coded + "\xff\xd9";
}

enum TiffTag {
  kBits = 258,
  kCompression = 259,
  kModel = 262,
  kOrientation = 274,
  kChannels = 277,
  kTileWidth = 322,
  kTileHeight = 323,
  kExtraSamples = 338,
  kSampleFormat = 339,
  kProfile = 34675
};

/// With one strip or tile. Unless `tags` say otherwise, it is RGB of 8 bits.
std::string tiff(const std::string& block, std::map<int, std::size_t> tags,
                 const std::string& icc = "") {
  const bool tiled = tags.contains(kTileWidth);
  tags.insert({{256, kSide},
               {257, kSide},
               {kBits, 8},
               {kModel, 2},
               {kChannels, 3},
               {tiled ? 324 : 273, 8},
               {tiled ? 325 : 279, block.size()}});
  if (!icc.empty()) tags[kProfile] = 8 + block.size();
  std::string file = "II*\0"s + little(8 + block.size() + icc.size(), 4) + block + icc;
  file += little(tags.size(), 2);
  for (const auto& [tag, value] : tags) {
    file += little(tag, 2) + little(tag == kProfile ? 7 : 3, 2) +
            little(tag == kProfile ? icc.size() : 1, 4) + little(value, 4);
  }
  return file + little(0, 4);
}

std::string bmp_header(int length, int height, int bits) {
  std::string header =
      little(length, 4) + little(kSide, 4) + little(height, 4) + little(1, 2) + little(bits, 2);
  header.resize(length);
  return header;
}

std::string bmp(const Samples& square, const std::string& icc) {
  const std::string rows = raster({square.rbegin(), square.rend()}, kWhite);
  std::string header = bmp_header(124, kSide, 24);
  header.replace(56, 4, "DEBM");
  header.replace(112, 8, little(124 + rows.size(), 4) + little(icc.size(), 4));
  return "BM" + little(138 + rows.size() + icc.size(), 8) + little(138, 4) + header + rows + icc;
}

/// Each entry is a picture, with its side.
std::string icon(const std::vector<std::pair<std::string, int>>& entries) {
  std::string directory = "\0\0\1\0"s + little(entries.size(), 2);
  std::string pictures;
  for (const auto& [picture, side] : entries) {
    directory += little(side * 0x101, 4) + little(1, 4) + little(picture.size(), 4) +
                 little(6 + 16 * entries.size() + pictures.size(), 4);
    pictures += picture;
  }
  return directory + pictures;
}

/// An icon's BMP that is black all over, and whose mask leaves the square.
std::string masked_bmp(int bits) {
  std::string picture = bmp_header(40, 2 * kSide, bits);
  picture.append((bits <= 8 ? 4 << bits : 0) + kSide * kSide * bits / 8, '\0');
  for (int y = 0; y < kSide; ++y) picture += big(in_square(8, y) ? 0xff0000ff : 0xffffffff, 4);
  return picture;
}

class PictureFormats : public Workspace {
 protected:
  /// The square in the format that `name` ends with, by ffmpeg.
  std::string encoded(const Samples& square, const Samples& ground = kWhite,
                      const std::string& name = "made.png") {
    write("raw", raster(square, ground));
    must(fmt::format("{}-f rawvideo -s 32x32 -pix_fmt {} -i raw {}", kFfmpeg,
                     square.size() == 4   ? "rgba"
                     : square.size() == 3 ? "rgb24"
                                          : "gray",
                     name));
    return read(name.substr(name.rfind(' ') + 1));
  }

  std::string avif(const std::string& png, const std::string& flags) {
    write("in.png", png);
    must("avifenc -l " + flags + " in.png made.avif");
    return read("made.avif");
  }

  Picture shape(const std::string& file) {
    write("picture", file);
    return still(
        "--strict --size 120x150 --threads 0 --set shape.density=0.4 --set shape.fill=letters "
        "--shape-file picture");
  }

  std::string embedded(const std::string& picture) {
    write("inner", picture);
    return svg_of("<image width='100' height='100' href='data:image/png;base64," +
                  must("base64 -w0 inner") + "'/>");
  }

  /// The colour in the middle of the picture, drawn as it is.
  Pixel middle(const std::string& file) {
    write("picture", file);
    return still("--size 64x64 --view 9000,0,64,64 --set look.dim=0 --backdrop picture").at(32, 32);
  }

  Pixel ink(const std::string& file) { return strongest(shape(file), {0, 0, 120, 150}); }

  std::string refusal(const std::string& file) {
    write("picture", file);
    return refused("check --strict --shape-file picture");
  }
};

TEST_F(PictureFormats, EveryFormatsProfileIsConvertedToSrgb) {
  const Pixel wanted = ink(encoded(kGreen));
  const std::string png = encoded(kGreenInP3);
  ASSERT_GT(levels_apart(ink(png), wanted), 30);
  write("p3.icc", kP3);
  const std::string webp =
      "WEBPVP8X" + little(10, 4) + little(0x20, 4) + little(kSide - 1, 3) + little(kSide - 1, 3) +
      "ICCP" + little(kP3.size(), 4) + kP3 +
      encoded(kGreenInP3, kWhite, "-lossless 1 -pix_fmt bgra a.webp").substr(12);
  std::string gif =
      encoded(kGreenInP3, kWhite, "-vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse' a.gif");
  gif.insert(13 + 3 * 256, "\x21\xff\x0bICCRGBG1012\xff" + kP3.substr(0, 255) +
                               little(kP3.size() - 255, 1) + kP3.substr(255) + '\0');
  const std::map<std::string, std::string> files = {
      {"PNG", with_profile(png, kP3)},
      {"PNG with alpha", with_profile(encoded({0x57, 0xb6, 0x60, 255}, {0, 0, 0, 0}), kP3)},
      {"PNG with codes", with_chunk(with_profile(png, kSrgb), "cICP", "\x0c\x0d\0\1"s)},
      {"JPEG", jpeg(kGreenInP3, kWhite, kP3)},
      {"CMYK JPEG", jpeg({0, 255, 255, 255}, {255, 255, 255, 255}, press_profile())},
      {"WebP", "RIFF" + little(webp.size(), 4) + webp},
      {"GIF", gif},
      {"TIFF", tiff(raster(kGreenInP3, kWhite), {}, kP3)},
      {"CMYK TIFF",
       tiff(raster({255, 0, 0, 0}, {0, 0, 0, 0}), {{kModel, 5}, {kChannels, 4}}, press_profile())},
      {"AVIF", avif(png, "--icc p3.icc")},
      {"AVIF with codes", avif(png, "--cicp 12/13/0")},
      {"BMP", bmp(kGreenInP3, kP3)},
      {"ICO", icon({{with_profile(png, kP3), kSide}})}};
  for (const auto& [name, file] : files) EXPECT_LE(levels_apart(ink(file), wanted), 10) << name;
}

TEST_F(PictureFormats, APictureInsideAnSvgIsConvertedToo) {
  const Pixel wanted = ink(embedded(encoded(kGreen)));
  for (const std::string& picture :
       {with_profile(encoded(kGreenInP3), kP3), jpeg(kGreenInP3, kWhite, kP3)})
    EXPECT_LE(levels_apart(ink(embedded(picture)), wanted), 6);
}

TEST_F(PictureFormats, AGreyProfileIsConvertedToo) {
  const Picture wanted = shape(encoded({99}, {255}));  // An eighth of white's light.
  const std::string png = encoded({32}, {255});
  ASSERT_NE(shape(png), wanted);
  EXPECT_EQ(shape(with_profile(png, kLinearGrey)), wanted);
  EXPECT_EQ(shape(jpeg({32}, {255}, kLinearGrey)), wanted);
}

TEST_F(PictureFormats, AnSrgbProfileMovesNoPixel) {
  const std::string png = encoded({0, 160, 0});
  EXPECT_EQ(shape(with_profile(png, kSrgb)), shape(png));
  EXPECT_EQ(shape(with_chunk(png, "cICP", "\1\x0d\0\1"s)), shape(png));
}

TEST_F(PictureFormats, AProfileThatCannotBeUsedIsIgnoredWithANotice) {
  const std::string png = encoded(kGreen);
  const Picture wanted = shape(png);
  const std::string all_black = rgb_profile(xyz(0, 0, 0), xyz(0, 0, 0), xyz(0, 0, 0));
  for (const std::string& file :
       {with_chunk(png, "iCCP", "name\0\0not zlib"s), with_profile(png, kP3.substr(0, 200)),
        with_profile(png, all_black), with_profile(png, kLinearGrey),
        jpeg(kGreen, kWhite, press_profile()), bmp(kGreen, "junk")}) {
    EXPECT_EQ(shape(file), wanted);
    EXPECT_THAT(run("check --shape-file picture").err, HasSubstr("picture: the colour profile"));
  }
}

TEST_F(PictureFormats, AnHdrPictureIsToneMappedMuchAsInChromium) {
  const auto shown = [&](int transfer, const Samples& stored) {
    return middle(with_chunk(encoded(stored, stored), "cICP", "\x09" + big(transfer, 1) + "\0\1"s));
  };
  constexpr int kPq = 16;
  constexpr int kHlg = 18;
  EXPECT_LE(levels_apart(shown(kPq, {80}), {48, 48, 48}), 2);
  EXPECT_LE(levels_apart(shown(kPq, {170}), {229, 229, 229}), 8);
  EXPECT_LE(levels_apart(shown(kPq, {130, 100, 70}), {164, 64, 22}), 3);
  EXPECT_LE(levels_apart(shown(kHlg, {130}), {101, 101, 101}), 2);
  EXPECT_LE(levels_apart(shown(kHlg, {130, 100, 70}), {110, 73, 48}), 8);
}

TEST_F(PictureFormats, AnIconsMaskIsItsTransparency) {
  const Picture wanted = shape(encoded({0, 0, 0, 255}, {0, 0, 0, 0}));
  for (const int bits : {1, 4, 8, 24, 32})
    EXPECT_EQ(shape(icon({{masked_bmp(bits), kSide}})), wanted) << bits;
  const std::string small = encoded(kGreen, kWhite, "-s 16x16 small.png");
  EXPECT_EQ(shape(icon({{small, 16}, {masked_bmp(8), kSide}})), wanted);
}

TEST_F(PictureFormats, ATiffMayHoldAJpegOrTilesOrPremultipliedAlpha) {
  const Picture wanted = shape(encoded(kGreen));
  EXPECT_EQ(shape(tiff(jpeg(kGreen, kWhite), {{kCompression, 7}})), wanted);
  EXPECT_EQ(shape(tiff(raster(kGreen, kWhite), {{kTileWidth, kSide}, {kTileHeight, kSide}})),
            wanted);
  EXPECT_EQ(
      shape(tiff(raster({0, 204, 0, 204}, {0, 0, 0, 0}), {{kChannels, 4}, {kExtraSamples, 1}})),
      shape(encoded({0, 255, 0, 204}, {0, 0, 0, 0})));
}

TEST_F(PictureFormats, AMotionPhotoIsItsPhoto) {
  must(kFfmpeg + "-f lavfi -i testsrc=s=64x64:d=1 video.mp4");
  const std::string photo = encoded(kGreen, kWhite, "photo.jpg");
  EXPECT_EQ(shape(photo + read("video.mp4")), shape(photo));
  EXPECT_EQ(shape(photo + photo), shape(photo));  // As with an HDR photo's gain map.
}

TEST_F(PictureFormats, AnAvifIsCroppedAsItSaysBeforeItIsTurned) {
  const std::string png = encoded(kGreen);
  EXPECT_EQ(shape(avif(png, "--crop 0,0,32,14 --irot 1")),
            shape(encoded(kGreen, kWhite, "-vf crop=32:14:0:0,transpose=cclock part.png")));
}

TEST_F(PictureFormats, WhatCannotBeReadIsRefusedWithItsCause) {
  std::string arithmetic = jpeg(kGreen, kWhite);
  arithmetic.replace(arithmetic.find("\xff\xc0"), 2, "\xff\xc9");
  EXPECT_THAT(refusal(arithmetic), HasSubstr("in a rare way"));
  const std::string rows = raster(kGreen, kWhite);
  EXPECT_THAT(refusal(tiff(rows, {{kCompression, 34712}})),
              HasSubstr("compression (number 34712)"));
  EXPECT_THAT(refusal(tiff(rows, {{kModel, 8}})), HasSubstr("only in grey, RGB or CMYK"));
  EXPECT_THAT(refusal(tiff(rows + rows, {{kBits, 16}, {kSampleFormat, 3}})),
              HasSubstr("floating-point"));
  EXPECT_THAT(refusal(tiff(rows, {{kCompression, 7}})), HasSubstr("damaged"));
}

TEST_F(PictureFormats, APngsGammaAndPrimariesGiveChromiumsColors) {
  using Chunk = std::pair<std::string, std::string>;
  const auto gamma = [](int value) { return Chunk{"gAMA", big(value, 4)}; };
  Chunk adobe{"cHRM", ""};
  for (const int value : {31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000})
    adobe.second += big(value, 4);
  struct Case {
    std::vector<Chunk> chunks;
    Pixel shown;  ///< By Chromium 156.
    Samples stored = {200, 60, 40};
  };
  const std::vector<Case> cases = {{{gamma(55556)}, {210, 77, 53}},
                                   {{gamma(100000)}, {229, 133, 110}},
                                   {{gamma(55556)}, {119, 119, 119}, {100}},
                                   {{gamma(45455), adobe}, {231, 57, 34}},
                                   {{gamma(55556), adobe}, {240, 77, 52}},
                                   {{gamma(55556), {"iCCP", "name\0\0not zlib"s}}, {210, 77, 53}},
                                   {{gamma(45455)}, {20, 10, 30}, {20, 10, 30}},
                                   {{gamma(0)}, {200, 60, 40}},
                                   {{adobe}, {200, 60, 40}},
                                   {{gamma(55556), {"cHRM", std::string(32, '\0')}}, {200, 60, 40}},
                                   {{gamma(55556), adobe, {"sRGB", "\0"s}}, {200, 60, 40}},
                                   {{gamma(55556), {"cICP", "\1\x0d\0\1"s}}, {200, 60, 40}},
                                   {{{"sRGB", "\0"s}, {"cICP", "\x0c\x0d\0\1"s}}, {217, 42, 23}}};
  for (const auto& [chunks, shown, stored] : cases) {
    std::string png = encoded(stored, stored);
    for (const auto& [name, content] : chunks) png = with_chunk(png, name, content);
    for (const std::string& file : {png, embedded(png), icon({{png, kSide}})})
      EXPECT_LE(levels_apart(middle(file), shown), 1) << testing::PrintToString(chunks);
  }
  const std::string profiled = with_profile(encoded(kGreenInP3), kP3);
  EXPECT_EQ(middle(with_chunk(profiled, "gAMA", big(100000, 4))), middle(profiled));
}

TEST_F(PictureFormats, EveryFormatIsTurnedAsItsTagSays) {
  const auto drawn = [&](const std::string& file) {
    write("picture", file);
    return still("--size 64x64 --view 9000,0,64,64 --backdrop picture");
  };
  const std::string off_centre = "-vf crop=26:30:6:0,pad=32:32";
  const std::string png = encoded(kGreen, kWhite, off_centre + " a.png");
  const std::string rows = encoded(kGreen, kWhite, off_centre + " -f rawvideo a.rgb");
  const std::string webp =
      encoded(kGreen, kWhite, off_centre + " -lossless 1 -pix_fmt bgra a.webp");
  // For each of EXIF's numbers from 2: ffmpeg's filter, and avifenc's flags.
  const std::vector<std::pair<std::string, std::string>> turns = {
      {"hflip", "--imir 1"},       {"hflip,vflip", "--irot 2"},
      {"vflip", "--imir 0"},       {"transpose=0", "--irot 1 --imir 0"},
      {"transpose=1", "--irot 3"}, {"transpose=3", "--irot 3 --imir 0"},
      {"transpose=2", "--irot 1"}};
  for (std::size_t number = 2; const auto& [filter, flags] : turns) {
    SCOPED_TRACE(number);
    const auto exif = [&](const std::string& order, const auto& bytes) {
      return order + bytes(42, 2) + bytes(8, 4) + bytes(1, 2) + bytes(274, 2) + bytes(3, 2) +
             bytes(1, 4) + bytes(number, 2) + bytes(0, 6);
    };
    const std::string upright =
        encoded(kGreen, kWhite, fmt::format("{},{} b.png", off_centre, filter));
    const std::string early = with_chunk(png, "eXIf", exif("MM", big));
    const std::string late = with_chunk(png, "eXIf", exif("II", little), png.size() - 12);
    const std::string extended = "WEBPVP8X" + little(10, 4) + little(8, 4) + little(kSide - 1, 3) +
                                 little(kSide - 1, 3) + webp.substr(12) + "EXIF" + little(32, 4) +
                                 "Exif\0\0"s + exif("MM", big);
    const Picture wanted = drawn(upright);
    for (const std::string& file :
         {early, late, icon({{early, kSide}}), tiff(rows, {{kOrientation, number}}),
          tiff(rows, {{kOrientation, number}, {kTileWidth, kSide}, {kTileHeight, kSide}}),
          "RIFF" + little(extended.size(), 4) + extended, avif(png, flags)})
      EXPECT_EQ(drawn(file), wanted) << testing::PrintToString(file.substr(0, 12));
    EXPECT_EQ(drawn(embedded(late)), drawn(embedded(upright)));
    ++number;
  }
}

TEST_F(PictureFormats, HeicIsRefusedByNameWithAWayToConvertIt) {
  for (const std::string brands : {"heicmif1", "heixmiaf", "mif1mif1", "msf1hevc", "isomheis"}) {
    const std::string box =
        big(20, 4) + "ftyp" + brands.substr(0, 4) + big(0, 4) + brands.substr(4);
    EXPECT_THAT(refusal(box + big(8, 4) + "meta"),
                testing::AllOf(HasSubstr("HEIC"), HasSubstr("heif-convert")))
        << brands;
  }
}

TEST_F(PictureFormats, FourHugePicturesTakeUnderAGigabyte) {
  must(kFfmpeg +
       "-f lavfi -i mandelbrot=s=700x700,scale=7000:7000:flags=fast_bilinear -frames:v 1 "
       "-compression_level 1 a.png -frames:v 1 b.jpg && cp a.png c.png && cp b.jpg d.jpg");
  // The address sanitizer would count what has been freed.
  must(
      "ASAN_OPTIONS=quarantine_size_mb=1 /usr/bin/time -qf %M -o kilobytes letterstrings still "
      "--size 320x400 --shape-file a.png --beside b.jpg --badge c.png --backdrop d.jpg -o out.png");
  EXPECT_LT(std::stol(read("kilobytes")), 1'000'000);
  EXPECT_EQ(decode("out.png").front().width, 320);
}

TEST_F(PictureFormats, AnAnimatedWebPGivesItsFirstFrame) {
  const std::string png = encoded({0x1d, 0xb9, 0x54, 255}, {0, 0, 0, 0});
  for (const std::string flags : {"-lossless 1 -pix_fmt bgra", "-pix_fmt yuva420p"}) {
    must(kFfmpeg + "-loop 1 -i made.png -vf \"negate=enable='gt(n,0)'\" -frames:v 3 " + flags +
         " moving.webp");
    ASSERT_THAT(read("moving.webp"), HasSubstr("ANMF"));
    EXPECT_GT(psnr(shape(read("moving.webp")), shape(png)), 30) << flags;
  }
}

TEST_F(PictureFormats, AnSvgMayEmbedAnyFormat) {
  const std::string png = encoded(kGreen);
  const Picture wanted = shape(embedded(png));
  for (const std::string& file :
       {encoded(kGreen, kWhite, "-lossless 1 -pix_fmt bgra a.webp"), avif(png, ""),
        encoded(kGreen, kWhite, "a.bmp"), tiff(raster(kGreen, kWhite), {}), icon({{png, kSide}})})
    EXPECT_EQ(shape(embedded(file)), wanted) << testing::PrintToString(file.substr(0, 12));
}

TEST_F(PictureFormats, AnSvgsConditionalStylesApplyAsOnALightScreen) {
  const auto color = [&](const std::string& rule) {
    return middle(svg_of("<style>rect{fill:red}" + rule +
                         "{rect{fill:blue}}</style><rect width='100' height='100'/>"));
  };
  for (const std::string rule :
       {"@media screen", "@media (prefers-color-scheme: light)", "@supports (fill: blue)"})
    EXPECT_EQ(color(rule), (Pixel{0, 0, 255, 255})) << rule;
  for (const std::string rule : {"@media print", "@media (prefers-color-scheme: dark)"})
    EXPECT_EQ(color(rule), (Pixel{255, 0, 0, 255})) << rule;
}

}  // namespace
}  // namespace letterstrings::test
