#include "decode/color_profile.h"

#include <lcms2.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "base/owned.h"
#include "codec/av.h"
#include "decode/file_bytes.h"
#include "decode/inflate.h"

extern "C" {
#include <libavutil/csp.h>
}

namespace letterstrings {
namespace {

using Profile = Owned<void>;
using Transform = Owned<void>;

/// The profile in a PNG's iCCP chunk; empty if it is damaged.
std::string unpacked_profile(std::string_view chunk) {
  constexpr int kMostMegabytes = 32;
  // The profile's name, a zero and the number of the method come before the zlib stream.
  const std::string_view packed = bytes_at(chunk, std::min(chunk.find('\0'), chunk.size()) + 2);
  return inflated(packed, Wrapping::kZlib, kMostMegabytes).bytes.value_or("");
}

/// The content of each chunk, by its name.
using PngChunks = std::map<std::string_view, std::string_view>;

/// As in Chromium, cHRM counts only beside gAMA, and gAMA alone means sRGB if it is within 5%
/// of 2.2.
std::optional<GammaSpace> gamma_space(std::string_view gama, std::string_view chrm) {
  const auto number = [](std::string_view chunk, std::size_t index) {
    return big_endian_at(chunk, 4 * index, 4) / 1e5;
  };
  if (gama.size() != 4 || number(gama, 0) == 0) return std::nullopt;
  GammaSpace space{.gamma = 1 / number(gama, 0)};
  if (chrm.size() == 32) {
    for (std::size_t i = 0; Vec2 & point : space.points.emplace()) {
      point = {number(chrm, i), number(chrm, i + 1)};
      i += 2;
    }
  }
  return space.points || std::abs(2.2 / space.gamma - 1) > 0.05 ? std::optional(space)
                                                                : std::nullopt;
}

ColorTags png_tags(PngChunks chunks) {
  ColorTags tags;
  if (const std::string_view codes = chunks["cICP"]; !codes.empty())
    tags.codes = {static_cast<int>(big_endian_at(codes, 0, 1)),
                  static_cast<int>(big_endian_at(codes, 1, 1))};
  if (chunks.contains("iCCP")) tags.profile = unpacked_profile(chunks["iCCP"]);
  if (!chunks.contains("sRGB")) tags.gamma = gamma_space(chunks["gAMA"], chunks["cHRM"]);
  return tags;
}

Profile owned(cmsHPROFILE profile) {
  return {profile, [](void* handle) { cmsCloseProfile(handle); }};
}

/// The light of an HDR signal from 0 to 1, in nits, by ITU-R BT.2100. HLG is shown at 1000 nits.
double hdr_nits(int transfer, double signal) {
  if (transfer == AVCOL_TRC_SMPTE2084) {
    const double root = std::pow(signal, 1 / 78.84375);
    return 1e4 * std::pow(std::max(root - 0.8359375, 0.0) / (18.8515625 - 18.6875 * root),
                          1 / 0.1593017578125);
  }
  const double scene = signal <= 0.5
                           ? signal * signal / 3
                           : (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
  return 1000 * std::pow(scene, 1.2);
}

/// Fits HDR into sRGB much as Chromium does: the white of paper gets half of the light, and a
/// shoulder bends the highlights into the other half.
cmsToneCurve* new_hdr_curve(int transfer) {
  constexpr double kPaperNits = 203;
  constexpr double kHeadroom = 1000 / kPaperNits - 1;  // In units of the paper's light.
  std::array<float, 1024> light{};
  for (std::size_t i = 0; i < light.size(); ++i) {
    const double papers = hdr_nits(transfer, double(i) / (light.size() - 1)) / kPaperNits;
    const double over = std::clamp(papers - 1, 0.0, kHeadroom);
    light[i] =
        static_cast<float>((std::min(papers, 1.0) + over / (1 + over - over / kHeadroom)) / 2);
  }
  return cmsBuildTabulatedToneCurveFloat(nullptr, light.size(), light.data());
}

/// The curves of video count as sRGB's, since screens show them so.
cmsToneCurve* new_curve(int transfer) {
  if (transfer == AVCOL_TRC_SMPTE2084 || transfer == AVCOL_TRC_ARIB_STD_B67)
    return new_hdr_curve(transfer);
  if (transfer == AVCOL_TRC_LINEAR) return cmsBuildGamma(nullptr, 1);
  if (transfer == AVCOL_TRC_GAMMA22) return cmsBuildGamma(nullptr, 2.2);
  if (transfer == AVCOL_TRC_GAMMA28) return cmsBuildGamma(nullptr, 2.8);
  if (transfer == AVCOL_TRC_SMPTE428) return cmsBuildGamma(nullptr, 2.6);
  constexpr int kSrgbFormula = 4;  // By lcms's numbering.
  constexpr std::array kSrgb = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
  return cmsBuildParametricToneCurve(nullptr, kSrgbFormula, kSrgb.data());
}

/// The x and y of white, red, green and blue. An unknown code gives those of sRGB.
std::array<Vec2, 4> points_of(int primaries) {
  const AVColorPrimariesDesc* space =
      primaries < AVCOL_PRI_NB
          ? av_csp_primaries_desc_from_id(static_cast<AVColorPrimaries>(primaries))
          : nullptr;
  if (space == nullptr) space = av_csp_primaries_desc_from_id(AVCOL_PRI_BT709);
  const auto point = [](AVCIExy xy) { return Vec2{av_q2d(xy.x), av_q2d(xy.y)}; };
  return {point(space->wp), point(space->prim.r), point(space->prim.g), point(space->prim.b)};
}

/// This frees the curve. Null if the points span no colours.
Profile rgb_profile(const std::array<Vec2, 4>& points, cmsToneCurve* fresh_curve) {
  const Owned<cmsToneCurve> curve(av::allocated(fresh_curve), cmsFreeToneCurve);
  const auto point = [&](int i) { return cmsCIExyY{points[i].x, points[i].y, 1}; };
  const cmsCIExyY white = point(0);
  const cmsCIExyYTRIPLE corners{point(1), point(2), point(3)};
  const std::array curves = {curve.get(), curve.get(), curve.get()};
  return owned(white.y > 0 ? cmsCreateRGBProfile(&white, &corners, curves.data()) : nullptr);
}

Profile profile_for(ColorCodes codes) {
  return rgb_profile(points_of(codes.primaries), new_curve(codes.transfer));
}

Profile profile_for(const GammaSpace& space) {
  return rgb_profile(space.points.value_or(points_of(AVCOL_PRI_BT709)),
                     cmsBuildGamma(nullptr, space.gamma));
}

/// Null if the profile is damaged, or is for other channels than those of `format`. The transform
/// leaves the alpha of its target alone.
Transform to_srgb(const Profile& profile, cmsUInt32Number format, cmsUInt32Number flags) {
  const Profile srgb = owned(av::allocated(cmsCreate_sRGBProfile()));
  return {
      cmsCreateTransform(profile.get(), format, srgb.get(), TYPE_RGBA_8, INTENT_PERCEPTUAL, flags),
      cmsDeleteTransform};
}

void apply(const Transform& transform, const void* stored, std::span<Color> shown) {
  cmsDoTransform(transform.get(), stored, shown.data(), static_cast<cmsUInt32Number>(shown.size()));
}

/// A profile can be well formed and still hold nonsense, which would flatten the picture.
bool keeps_contrast(Color black, Color white) {
  constexpr int kLeastLevels = 128;
  return std::min({white.r - black.r, white.g - black.g, white.b - black.b}) >= kLeastLevels;
}

/// The many sRGB profiles differ from each other only by rounding.
bool is_rounding(Color stored, Color shown) {
  constexpr int kMostLevels = 3;
  return std::max({std::abs(stored.r - shown.r), std::abs(stored.g - shown.g),
                   std::abs(stored.b - shown.b)}) <= kMostLevels;
}

/// None if the profile cannot be used.
std::optional<SrgbConverter> rgb_converter(const Profile& profile) {
  Transform transform = to_srgb(profile, TYPE_RGBA_8, 0);
  if (!transform) return std::nullopt;
  constexpr std::array<std::uint8_t, 7> kLevels = {0, 16, 48, 96, 144, 200, 255};
  std::vector<Color> stored;
  for (const std::uint8_t r : kLevels) {
    for (const std::uint8_t g : kLevels) {
      for (const std::uint8_t b : kLevels) stored.push_back({r, g, b, 255});
    }
  }
  std::vector<Color> shown = stored;
  apply(transform, stored.data(), shown);
  if (!keeps_contrast(shown.front(), shown.back())) return std::nullopt;
  if (std::ranges::equal(stored, shown, is_rounding)) return [](Plane<Color>& /*pixels*/) {};
  return [shared = std::make_shared<const Transform>(std::move(transform))](Plane<Color>& pixels) {
    apply(*shared, pixels.row(0), {pixels.row(0), pixels.row(pixels.height())});
  };
}

// Each of the next three returns false, and changes nothing, if the profile cannot be used.

bool convert_grey(const Profile& profile, std::span<Color> pixels) {
  // lcms's faster way is several levels out in dark greys.
  const Transform transform = to_srgb(profile, TYPE_GRAY_8, cmsFLAGS_NOOPTIMIZE);
  if (!transform || !std::ranges::all_of(pixels, [](Color c) { return c.r == c.g && c.g == c.b; }))
    return false;
  std::array<Color, 256> shown{};
  bool same = true;
  for (int i = 0; i < std::ssize(shown); ++i) {
    const auto level = static_cast<std::uint8_t>(i);
    apply(transform, &level, {&shown[i], 1});
    same = same && is_rounding({level, level, level, 255}, shown[i]);
  }
  if (!keeps_contrast(shown.front(), shown.back())) return false;
  if (same) return true;
  for (Color& pixel : pixels) {
    const std::uint8_t level = shown[pixel.g].g;
    pixel = {level, level, level, pixel.a};
  }
  return true;
}

bool convert_inks(const Profile& profile, const Inks& inks, std::span<Color> pixels) {
  const Transform transform = to_srgb(profile, TYPE_CMYK_8, cmsFLAGS_HIGHRESPRECALC);
  if (!transform) return false;
  constexpr std::array<std::uint8_t, 8> kFullInkThenPaper = {255, 255, 255, 255, 0, 0, 0, 0};
  std::array<Color, 2> shown{};
  apply(transform, kFullInkThenPaper.data(), shown);
  if (!keeps_contrast(shown.front(), shown.back())) return false;
  apply(transform, inks.row(0), pixels);
  return true;
}

bool convert(const Profile& profile, StoredPicture& picture) {
  if (!profile) return false;
  const std::span pixels(picture.pixels.row(0), picture.pixels.row(picture.pixels.height()));
  if (picture.inks) return convert_inks(profile, *picture.inks, pixels);
  if (cmsGetColorSpace(profile.get()) == cmsSigGrayData) return convert_grey(profile, pixels);
  const std::optional<SrgbConverter> converter = rgb_converter(profile);
  if (converter) (*converter)(picture.pixels);
  return converter.has_value();
}

}  // namespace

StoredPicture take_png_tags(std::string& file) {
  constexpr std::size_t kSignatureBytes = 8;
  constexpr std::size_t kFramingBytes = 12;  // A chunk's length, name and checksum.
  constexpr std::array<std::string_view, 6> kTaken = {"cICP", "iCCP", "sRGB",
                                                      "gAMA", "cHRM", "eXIf"};
  PngChunks taken;
  std::string kept(bytes_at(file, 0, kSignatureBytes));
  bool after_pixels = false;
  std::size_t at = kept.size();
  while (at < file.size() && bytes_at(file, at + 4, 4) != "IEND") {
    const std::size_t length = big_endian_at(file, at, 4);
    const std::string_view chunk = bytes_at(file, at, length + kFramingBytes);
    const std::string_view name = bytes_at(chunk, 4, 4);
    after_pixels = after_pixels || name == "IDAT";
    if (std::ranges::count(kTaken, name) == 0) {
      kept += chunk;
    } else if (!after_pixels || name == "eXIf") {
      taken.emplace(name, bytes_at(chunk, 8, length));
    }
    at += chunk.size();
  }
  StoredPicture picture{.tags = png_tags(taken), .turn = orientation_in(taken["eXIf"])};
  file.replace(0, at, kept);
  return picture;
}

ColorTags gif_tags(std::string_view file) {
  constexpr std::string_view kExtension = "\x21\xff\x0bICCRGBG1012";
  std::size_t at = file.find(kExtension);
  if (at == std::string_view::npos) return {};
  at += kExtension.size();
  std::string profile;
  // Each block begins with its length, and an empty block is the last.
  while (const std::size_t length = little_endian_at(file, at, 1)) {
    profile += bytes_at(file, at + 1, length);
    at += length + 1;
  }
  return {.profile = std::move(profile)};
}

ColorTags bmp_tags(std::string_view file) {
  // Places in a header of version 5, which the profile's own place also counts from.
  constexpr std::size_t kColorSpace = 56;
  constexpr std::size_t kProfilePlace = 112;
  constexpr std::size_t kProfileLength = 116;
  constexpr std::size_t kVersion5Bytes = 124;
  const std::string_view header = bytes_at(file, kBmpFileHeaderBytes);
  if (little_endian_at(header, 0, 4) < kVersion5Bytes || bytes_at(header, kColorSpace, 4) != "DEBM")
    return {};
  return {.profile = std::string(bytes_at(header, little_endian_at(header, kProfilePlace, 4),
                                          little_endian_at(header, kProfileLength, 4)))};
}

SrgbConverter srgb_converter(ColorCodes codes) {
  const Profile profile = profile_for(codes);
  return (profile ? rgb_converter(profile) : std::nullopt).value_or([](Plane<Color>& /*pixels*/) {
  });
}

Image in_srgb(StoredPicture picture, const Place& place, Diagnostics& diagnostics) {
  const std::span pixels(picture.pixels.row(0), picture.pixels.row(picture.pixels.height()));
  const auto& [codes, profile, gamma] = picture.tags;
  bool usable = true;
  if (codes) {
    usable = convert(profile_for(*codes), picture);
  } else if (profile) {
    const auto length = static_cast<cmsUInt32Number>(profile->size());
    usable = convert(owned(cmsOpenProfileFromMem(profile->data(), length)), picture);
  }
  if (gamma && !codes && (!profile || !usable))
    usable = convert(profile_for(*gamma), picture) && usable;
  if (!usable) {
    diagnostics.note(place,
                     "the colour profile is damaged or does not fit the picture, so it is ignored");
  }
  std::ranges::transform(pixels, pixels.begin(), premultiplied);
  return upright(std::move(picture.pixels), picture.turn);
}

}  // namespace letterstrings
