#include "assets/shape_loader.h"

#include "assets/assets.h"
#include "assets/input_files.h"
#include "base/limits.h"
#include "layout/room.h"
#include "layout/word_shape.h"
#include "media/image_decoder.h"
#include "settings/keys.h"
#include "shape/built_in.h"
#include "shape/image_mask.h"
#include "shape/label.h"

namespace letterstrings {
namespace {

Mask load_mask(const ShapeName& name, const Settings& settings, Assets& /*unused*/,
               Diagnostics& /*unused*/) {
  return mask_from_outlines(built_in_shape(name.value, settings.seed));
}

Mask load_mask(const ShapeText& text, const Settings& settings, Assets& assets,
               Diagnostics& /*unused*/) {
  const FontList list =
      assets.heading_fonts(settings.shape.fonts, settings, Face::kDisplay, Face::kBold);
  const std::optional<double> room = room_of(settings);
  const std::vector<GlyphShape> word =
      word_glyphs(text.value, list, room ? std::optional(best_shape_aspect(*room)) : std::nullopt,
                  settings.place_of("shape.text"));
  // A word that fills a wide picture needs the pixels, and being low it can afford them.
  return mask_from_glyphs(word, room ? 3 * kMaskPixels / 2 : kMaskPixels);
}

Mask load_mask(const ShapeFile& file, const Settings& settings, Assets& assets,
               Diagnostics& diagnostics) {
  const Place place{file.value.string()};
  const Image image = decode_image(assets.bytes(file.value, limits::kImageMegabytes, "image"),
                                   kMaskPixels, place, diagnostics);
  return mask_from_image(image, settings.shape.mask, settings.shape.invert, place, diagnostics);
}

}  // namespace

LoadedShape load_shape(const Settings& settings, Assets& assets) {
  const ShapeSettings& shape = settings.shape;
  Diagnostics diagnostics;
  Mask mask = std::visit(
      [&](const auto& source) { return load_mask(source, settings, assets, diagnostics); },
      shape.source);
  if (shape.has_label()) {
    constexpr double kLabelAspect = 5;
    const std::vector<GlyphShape> word = word_glyphs(
        shape.label, assets.heading_fonts(shape.fonts, settings, Face::kDisplay, Face::kBold),
        kLabelAspect, settings.place_of("shape.label"));
    LabelSide side = best_label_side(mask, word, best_shape_aspect(room_of(settings).value_or(1)));
    if (shape.label_position)
      side = shape.label_position == LabelPosition::kRight ? LabelSide::kRight : LabelSide::kBelow;
    mask = with_label(mask, word, side);
  }
  // On a grid of its own, the blob keeps its size.
  return {Silhouette(std::move(mask), shape.is_blob() ? blob::kSide : Silhouette::kUsualSide),
          diagnostics};
}

std::string shape_key(const Settings& settings) {
  const auto* name = settings.shape.from<ShapeName>();
  std::string key =
      name != nullptr && name->value == kSeededShape ? std::to_string(settings.seed) : "";
  for (const char* part : {"version", "shape.name", "shape.file", "shape.text", "shape.fonts",
                           "text.fonts", "text.weight", "shape.mask", "shape.invert", "shape.label",
                           "shape.label_position", "shape.room", "output.preset"}) {
    key += key_named(part).in_use(settings) ? key_named(part).toml(settings) : "-";
  }
  for (const auto& [of, file] : input_files(settings)) {
    if (of.starts_with("shape.") || of.starts_with("text.fonts")) key += file.string();
  }
  return key;
}

}  // namespace letterstrings
