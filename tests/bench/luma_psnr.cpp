// Reads the decoded frames of the named scene file as raw yuv420p on standard input, and prints
// their luma PSNR against the frames as drawn: over the whole picture, and inside the letters'
// boxes.
#include <cmath>
#include <iostream>

#include "encode/yuv.h"
#include "raster/canvas.h"
#include "scenes.h"

namespace letterstrings::bench {
namespace {

struct Errors {
  double squares = 0;
  double pixels = 0;

  [[nodiscard]] double psnr() const { return 10 * std::log10(255.0 * 255 * pixels / squares); }
};

int compare(const char* file) {
  const Clip scene = load_clip(file);
  const Size size = scene.plan.size;
  const Atlas& atlas = scene.plan.view.atlas;
  const Background background = scene.plan.background();
  Canvas canvas(background, atlas);
  Coverage drawn(size);
  Coverage chroma(size);
  Coverage decoded({size.width, size.height * 3 / 2});
  Errors whole;
  Errors boxes;
  const auto add = [&](Errors& errors, const PixelBox& box) {
    for (int y = box.top; y < box.bottom; ++y) {
      int squares = 0;
      for (int x = box.left; x < box.right; ++x) {
        const int difference = drawn.row(y)[x] - decoded.row(y)[x];
        squares += difference * difference;
      }
      errors = {errors.squares + squares, errors.pixels + std::max(0, box.width())};
    }
  };
  for (const DrawList& list : scene.lists) {
    if (!std::cin.read(reinterpret_cast<char*>(decoded.row(0)),
                       std::streamsize{size.width} * decoded.height()))
      return 1;
    const Frame& frame = canvas.draw(list);
    for (const PixelBox& box : frame.changed) {
      to_yuv420(frame.image, box,
                {{drawn.row(0), chroma.row(0), chroma.row(0)},
                 {size.width, size.width, size.width},
                 scene.plan.has_shades()});
    }
    add(whole, drawn.box());
    for (const DrawItem& item : list) {
      if (const auto* glyph = std::get_if<GlyphItem>(&item))
        add(boxes, atlas.bounds(*glyph).clipped(drawn.box()));
      if (const auto* cutout = std::get_if<CutoutItem>(&item))
        add(boxes, atlas.bounds(cutout->glyph).clipped(drawn.box()));
    }
  }
  fmt::print("{:.2f} {:.2f}\n", whole.psnr(), boxes.psnr());
  return 0;
}

}  // namespace
}  // namespace letterstrings::bench

int main(int count, char** words) {
  return count == 2 ? letterstrings::bench::compare(words[1]) : 2;
}
