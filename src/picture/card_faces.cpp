#include "picture/card_faces.h"

#include <algorithm>

#include "raster/blend.h"
#include "raster/canvas.h"

namespace letterstrings {
namespace {

Color board_color(const PageInks& words) {
  const Color behind = words.behind();
  constexpr Color kWhiteBoard = Color::from_hex(0xffffff);
  if (luma(words.title()) < luma(behind)) return kWhiteBoard;
  // On a middle tone, a lighter board would leave light words too little.
  return luma(behind) < 60 ? mix(behind, kWhiteBoard, 0.09) : mix(behind, Color::from_hex(0), 0.55);
}

Image drawn(const DrawList& list, const Atlas& atlas, Color behind, Size size) {
  const Background background(Paint{.colors = {behind}}, size);
  return Canvas(background, atlas).draw(list).image;
}

/// Rows of small letters that fill a picture.
Image letter_cloth(std::span<const Letter> letters, Color behind, Color ink, double em, Size size) {
  Atlas atlas;
  std::vector<int> glyphs;
  for (const Letter& letter : letters)
    glyphs.push_back(atlas.add(letter.shape.placed({em, em}, {})));
  DrawList list;
  std::size_t next = 0;
  for (int row = 0; row * em < size.height; ++row) {
    for (double x = 0; x < size.width; next = (next + 1) % letters.size()) {
      const double width = (letters[next].wide ? 1.1 : 0.6) * em;
      list.emplace_back(atlas.place(glyphs[next], {x + width / 2, (row + 0.5) * em}, {1, 0}, ink));
      x += width;
    }
  }
  return drawn(list, atlas, behind, size);
}

}  // namespace

Mount::Mount(const Image& likeness, const CardFace& face, Size size) : size_(size) {
  constexpr int kLeastLightLuma = 185;
  constexpr int kLeastFilledAlpha = 235;
  const Color mean = resized(likeness, likeness.box(), {1, 1}).row(0)[0];
  board_ = Color::from_hex(luma(straight(mean)) >= kLeastLightLuma ? 0x1c1c21 : 0xffffff);
  // A drawing on a clear background needs a margin. A picture whose corners are rounded off does
  // not.
  const double share = mean.a < kLeastFilledAlpha && face.content.corner() == Vec2{} ? 0.82 : 1;
  const Vec2 scale{size.width / face.frame.width(), size.height / face.frame.height()};
  const Vec2 margin = face.content.size() * ((share - 1) / 2);
  const Rect content = face.content.grown(margin.x, margin.y);
  const PixelBox box = rounded({content.left * scale.x, content.top * scale.y,
                                content.right * scale.x, content.bottom * scale.y});
  box_ = PixelBox{std::min(box.left, size.width - 1), std::min(box.top, size.height - 1),
                  std::max(box.right, box.left + 1), std::max(box.bottom, box.top + 1)}
             .clipped({0, 0, size.width, size.height});
}

Image Mount::operator()(const Image& picture) const {
  Image whole(size_, board_);
  blend_picture(whole, box_, picture.row(0), picture.width(), 255);
  return whole;
}

Image drawn_face(const CardFace& face, const HungCard& card, std::size_t step,
                 const PageInks& words, Size size, double scale) {
  const TextBlock& block = *face.words;
  const bool is_letters = face.kind == CardFace::Kind::kLetters;
  const Color board =
      face.kind == CardFace::Kind::kPlacard ? opaque(words.accent_or_title()) : board_color(words);
  const PageInks inks = words.on(board);
  const CodeColors code_colors(board, inks.accent());
  Atlas atlas;
  std::vector<int> numbers;
  numbers.reserve(block.shapes.size());
  for (const GlyphShape& shape : block.shapes)
    numbers.push_back(atlas.add(shape.placed({scale, scale}, {})));
  DrawList list;
  for (const TextBlock::Glyph& glyph :
       step < block.steps.size() ? block.steps[step] : block.glyphs) {
    const Color ink =
        !glyph.code
            ? inks.color_of(
                  glyph.role,
                  glyph.emphasised ? PageInks::Stress::kEmphasised : PageInks::Stress::kNone, {})
        : glyph.role == TextRole::kCodeTint ? mix(board, code_colors[*glyph.code], 0.13)
                                            : code_colors[*glyph.code];
    list.emplace_back(atlas.place(numbers[glyph.shape],
                                  (face.content.corner() + glyph.centre) * scale, {1, 0},
                                  is_letters ? opaque(ink) : ink));
  }
  if (face.kind == CardFace::Kind::kItem) {
    const double x = block.direction == Direction::kRightToLeft
                         ? face.frame.width() - (face.frame.width() - face.content.right) * 0.58
                         : 0.58 * face.content.left;
    list.emplace_back(DiscItem{Vec2{x, face.frame.height() / 2} * scale, 0.16 * block.em * scale, 0,
                               inks.accent_or_title()});
  }
  if (!is_letters) return drawn(list, atlas, board, size);

  const Color fill = words.accent_or_title();
  const Color ink = mix(fill, words.behind(), 0.3);
  Image image =
      letter_cloth(card.letters, fill, ink, std::max(0.085 * block.em * scale, 3.0), size);
  const Image mask = drawn(list, atlas, {}, size);
  std::transform(image.row(0), image.row(size.height), mask.row(0), image.row(0),
                 [](Color pixel, Color cover) { return overlaid({}, pixel, cover.a); });
  return image;
}

}  // namespace letterstrings
