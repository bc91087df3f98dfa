#include "assets/shape_loader.h"

#include "assets/assets.h"
#include "assets/font_files.h"
#include "base/limits.h"
#include "layout/room.h"
#include "layout/word_shape.h"
#include "media/image_decoder.h"
#include "shape/built_in.h"
#include "shape/image_mask.h"
#include "shape/mask.h"

namespace letterstrings {
namespace {

Mask load_mask(const ShapeName& name, const FigureSpec& spec, Assets& /*unused*/,
               Diagnostics& /*unused*/) {
  return mask_from_outlines(built_in_shape(name.value, spec.seed));
}

Mask load_mask(const ShapeText& text, const FigureSpec& spec, Assets& assets,
               Diagnostics& /*unused*/) {
  const FontList list = assets.heading_fonts(spec.shape.fonts, spec, Face::kDisplay, Face::kBold);
  const std::optional<double> room = spec.room;
  const std::vector<GlyphShape> word =
      word_glyphs(text.value, list, room ? std::optional(best_shape_aspect(*room)) : std::nullopt,
                  spec.places.of("shape.text"));
  // A word that fills a wide picture needs the pixels, and being low it can afford them.
  return mask_from_glyphs(word, room ? 3 * kMaskPixels / 2 : kMaskPixels);
}

Mask load_mask(const ShapeFile& file, const FigureSpec& spec, Assets& assets,
               Diagnostics& diagnostics) {
  const Place place{file.value.string()};
  const Image image = decode_image(assets.bytes(file.value, limits::kImageMegabytes, "image"),
                                   kMaskPixels, place, diagnostics);
  return mask_from_image(image, spec.shape.mask, spec.shape.invert, place, diagnostics);
}

}  // namespace

LoadedShape load_shape(const FigureSpec& spec, Assets& assets) {
  const ShapeSpec& shape = spec.shape;
  Diagnostics diagnostics;
  Mask mask =
      std::visit([&](const auto& source) { return load_mask(source, spec, assets, diagnostics); },
                 shape.source);
  if (shape.has_label()) {
    constexpr double kLabelAspect = 5;
    const std::vector<GlyphShape> word = word_glyphs(
        shape.label, assets.heading_fonts(shape.fonts, spec, Face::kDisplay, Face::kBold),
        kLabelAspect, spec.places.of("shape.label"));
    LabelSide side = best_label_side(mask, word, best_shape_aspect(spec.room.value_or(1)));
    if (shape.label_position)
      side = shape.label_position == LabelPosition::kRight ? LabelSide::kRight : LabelSide::kBelow;
    mask = with_label(mask, word, side);
  }
  // On a grid of its own, the blob keeps its size.
  return {Silhouette(std::move(mask), shape.is_blob() ? blob::kSide : Silhouette::kUsualSide),
          diagnostics};
}

std::string shape_key(const FigureSpec& spec) {
  const ShapeSpec& shape = spec.shape;
  const std::string source =
      std::visit([](const auto& each) { return std::string(each.value); }, shape.source);
  std::string key = fmt::format(
      "{} {} {} {} {} {} {} {} {} {} {}\n{}{}\n", shape.source.index(),
      source == kSeededShape ? spec.seed : 0, static_cast<int>(shape.mask), shape.invert,
      shape.label_position ? static_cast<int>(*shape.label_position) : -1, spec.room.value_or(0),
      spec.weight.number, spec.weight.named, spec.behaviour.display_face,
      spec.behaviour.weighs_fonts, source.size(), source, shape.label);
  for (const FontChoices* fonts : {&shape.fonts, &spec.text.fonts}) {
    for (const FontChoice& font : *fonts) key += by_file(font).file.string() + '\0';
  }
  return key;
}

}  // namespace letterstrings
