#include "render/strip.h"

#include <fmt/format.h>

#include "picture/labels.h"
#include "raster/blend.h"
#include "raster/canvas.h"

namespace letterstrings {
namespace {

int gap_between(Size picture) { return picture.width / 90 + 1; }

/// The em of the times, which must still be read when the strip is shrunk to fit a screen.
int time_em(Size picture) { return std::max(11, picture.width / 18); }

}  // namespace

std::vector<int> strip_frames(int moments, int frames, bool loops) {
  std::vector<int> numbers(moments);
  for (int i = 1; i < moments; ++i)
    numbers[i] = round_to_int(loops ? double(i) * frames / moments
                                    : double(i) * (frames - 1) / (moments - 1));
  return numbers;
}

Size strip_size(Size picture, int moments) {
  return {moments * picture.width + (moments - 1) * gap_between(picture),
          picture.height + 7 * time_em(picture) / 4};
}

Image draw_strip(std::span<const Moment> moments) {
  const Size picture = moments.front().picture.size();
  const Size size = strip_size(picture, static_cast<int>(moments.size()));
  const int step = picture.width + gap_between(picture);
  Atlas atlas;
  LabelWriter writer(atlas, time_em(picture), Face::kBold);
  DrawList times;
  for (int left = 0; const Moment& moment : moments) {
    const std::string time = fmt::format("{:.1f} s", moment.seconds);
    const double x =
        left + (picture.width - writer.advance() * static_cast<double>(time.size())) / 2;
    writer.write(time, {x, (picture.height + size.height) / 2.0}, kPageInk, times);
    left += step;
  }
  const Background background({.colors = {kPageColor}}, size);
  Image strip = Canvas(background, atlas).draw(times).image;
  for (int i = 0; i < std::ssize(moments); ++i)
    paste_on_grey(moments[i].picture, i * step, 0, strip);
  return strip;
}

void paste_on_grey(const Image& picture, int left, int top, Image& page) {
  constexpr Color kGrey = Color::from_hex(0x8a8c93);
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x)
      page.row(top + y)[left + x] = blended(kGrey, straight(picture.row(y)[x]), 255);
  }
}

}  // namespace letterstrings
