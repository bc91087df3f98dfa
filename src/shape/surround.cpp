#include "shape/surround.h"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <utility>

namespace letterstrings {
namespace {

/// Levels by which neighbours in a gradient differ at most, with JPEG's noise.
constexpr int kSmoothStep = 14;

std::array<std::vector<Color>, 4> sides_of(const Image& image, const PixelBox& box) {
  std::array<std::vector<Color>, 4> sides;  // Top, bottom, left, right.
  sides[0].assign(image.row(box.top) + box.left, image.row(box.top) + box.right);
  sides[1].assign(image.row(box.bottom - 1) + box.left, image.row(box.bottom - 1) + box.right);
  for (int y = box.top; y < box.bottom; ++y) {
    sides[2].push_back(image.row(y)[box.left]);
    sides[3].push_back(image.row(y)[box.right - 1]);
  }
  return sides;
}

/// About a two-hundredth of the picture, which spans a soft edge.
int stride_for(const Image& image) {
  return std::max(1, std::max(image.width(), image.height()) / 200);
}

bool is_white(Color c) { return std::min({c.r, c.g, c.b}) >= 225; }

/// The length of the squares, if two greys take turns along most of a side at a steady rate.
std::optional<int> square_length(const std::vector<Color>& side, int dark, int light) {
  constexpr int kLeastSquares = 5;
  std::vector<int> lengths;
  int length = 0;
  bool was_light = false;
  for (const Color c : side) {
    const bool is_light = 2 * luma(c) > dark + light;
    if (is_light != was_light && length > 0) lengths.push_back(std::exchange(length, 0));
    was_light = is_light;
    ++length;
  }
  if (std::ssize(lengths) < kLeastSquares) return std::nullopt;
  std::ranges::sort(lengths);
  const int usual = lengths[lengths.size() / 2];
  std::erase_if(lengths, [&](int other) { return std::abs(other - usual) > 1 + usual / 10; });
  const bool steady = usual > 2 && std::ssize(lengths) >= kLeastSquares - 1 &&
                      2 * std::ssize(lengths) * usual > std::ssize(side);
  return steady ? std::optional(usual) : std::nullopt;
}

/// What lies inside a margin that has the colour of the picture's corner.
PixelBox inside_margin(const Image& image) {
  const auto differs = [corner = image.row(0)[0]](Color c) {
    return color_difference(c, corner) > kSmoothStep;
  };
  PixelBox box{image.width(), image.height(), 0, 0};
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (!differs(image.row(y)[x])) continue;
      box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x + 1), y + 1};
    }
  }
  return box;
}

/// `inner` is `box` without a rim. This gives the rim back, as far as a bar's outer edge, to a side
/// on which the rim has a colour that the opposite side has not.
PixelBox with_bars(const Image& image, const PixelBox& box, PixelBox inner) {
  const int x = (box.left + box.right) / 2;
  const int y = (box.top + box.bottom) / 2;
  const auto is_bar = [](Color c, Color opposite) {
    return c.a == 255 && is_tinted(c) && !is_tinted(straight(opposite));
  };
  for (int depth = inner.top - box.top - 1; depth >= 0; --depth) {
    const Color top = image.row(box.top + depth)[x];
    const Color bottom = image.row(box.bottom - 1 - depth)[x];
    const Color left = image.row(y)[box.left + depth];
    const Color right = image.row(y)[box.right - 1 - depth];
    if (is_bar(top, bottom)) inner.top = box.top + depth;
    if (is_bar(bottom, top)) inner.bottom = box.bottom - depth;
    if (is_bar(left, right)) inner.left = box.left + depth;
    if (is_bar(right, left)) inner.right = box.right - depth;
  }
  return inner;
}

}  // namespace

std::vector<Color> edge_colors(const Image& image, int most_opaque) {
  const auto solid = [&](int x, int y) {
    return image.box().contains(x, y) && 2 * image.row(y)[x].a >= most_opaque;
  };
  std::vector<Color> edge;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (solid(x, y) &&
          !(solid(x - 1, y) && solid(x + 1, y) && solid(x, y - 1) && solid(x, y + 1))) {
        edge.push_back(straight(image.row(y)[x]));
      }
    }
  }
  return edge;
}

Color median_color(std::vector<Color> colors) {
  const auto median = [&](std::uint8_t Color::*channel) {
    const auto middle = colors.begin() + std::ssize(colors) / 2;
    std::nth_element(colors.begin(), middle, colors.end(),
                     [&](Color a, Color b) { return a.*channel < b.*channel; });
    return (*middle).*channel;
  };
  return {median(&Color::r), median(&Color::g), median(&Color::b), 255};
}

std::optional<GradientSurround> GradientSurround::of(const Image& image) {
  auto sides = sides_of(image, image.box());
  const auto stride = static_cast<std::size_t>(stride_for(image));
  for (const std::vector<Color>& side : sides) {
    for (std::size_t i = stride; i < side.size(); ++i) {
      if (color_difference(side[i - stride], side[i]) > kSmoothStep) return std::nullopt;
    }
  }
  GradientSurround surround;
  surround.top_ = std::move(sides[0]);
  surround.bottom_ = std::move(sides[1]);
  surround.left_ = std::move(sides[2]);
  surround.right_ = std::move(sides[3]);
  return surround;
}

Color GradientSurround::at(int x, int y) const {
  // A Coons patch: the two blends between opposite edges, less the blend of the corners.
  const double u = (x + 0.5) / double(top_.size());
  const double v = (y + 0.5) / double(left_.size());
  const auto level = [&](std::uint8_t Color::*c) {
    const double corners = mix(mix(top_.front().*c, top_.back().*c, u),
                               mix(bottom_.front().*c, bottom_.back().*c, u), v);
    const double value =
        mix(top_[x].*c, bottom_[x].*c, v) + mix(left_[y].*c, right_[y].*c, u) - corners;
    return static_cast<std::uint8_t>(std::clamp(round_to_int(value), 0, 255));
  };
  return {level(&Color::r), level(&Color::g), level(&Color::b), 255};
}

std::optional<CheckerSurround> CheckerSurround::of(const Image& image) {
  if (const std::optional<CheckerSurround> surround = round(image, image.box())) return surround;
  constexpr int kBlur = 2;  // Pixels over which the margin may blend into the squares.
  const PixelBox inner = inside_margin(image).grown(-kBlur);
  const std::optional<CheckerSurround> surround =
      inner.empty() ? std::nullopt : round(image, inner);
  const Color margin = image.row(0)[0];
  return surround && color_difference(margin, surround->nearest(margin)) <= kSmoothStep
             ? surround
             : std::nullopt;
}

std::optional<CheckerSurround> CheckerSurround::round(const Image& image, const PixelBox& box) {
  // Levels between the two greys. A chequered flag has more, and JPEG's blocks have fewer.
  constexpr int kLeastContrast = 6;
  constexpr int kMostContrast = 130;
  const auto sides = sides_of(image, box);
  std::vector<int> greys;
  for (const std::vector<Color>& side : sides) {
    for (const Color c : side) {
      if (c.a == 255 && !is_tinted(c)) greys.push_back(luma(c));
    }
  }
  if (std::ssize(greys) <= box.width() + box.height()) return std::nullopt;
  std::ranges::sort(greys);
  CheckerSurround surround;
  surround.dark_ = greys[greys.size() / 6];
  surround.light_ = greys[greys.size() * 5 / 6];
  const int contrast = surround.light_ - surround.dark_;
  if (contrast < kLeastContrast || contrast > kMostContrast) return std::nullopt;
  const auto length = [&](int side) {
    const std::optional<int> first = square_length(sides[side], surround.dark_, surround.light_);
    return first ? first : square_length(sides[side + 1], surround.dark_, surround.light_);
  };
  const std::optional<int> across = length(0);
  const std::optional<int> down = length(2);
  const bool square = across && down && std::abs(*across - *down) <= 1 + *across / 10;
  return square ? std::optional(surround) : std::nullopt;
}

Color CheckerSurround::nearest(Color color) const {
  const auto [least, most] = std::minmax({color.r, color.g, color.b});
  const auto grey = static_cast<std::uint8_t>(std::clamp((least + most) / 2, dark_, light_));
  return {grey, grey, grey, 255};
}

bool is_tinted(Color color) {
  constexpr int kGreySpread = 16;  // Levels between the channels of a warm or a cool grey.
  const auto [least, most] = std::minmax({color.r, color.g, color.b});
  return most - least > kGreySpread;
}

std::optional<PixelBox> find_sheet(const Image& image, const Image& cut_out, const PixelBox& box) {
  const int rim = 2 + std::min(box.width(), box.height()) / 80;
  const PixelBox inner = box.grown(-rim);
  if (inner.empty()) return std::nullopt;
  std::vector<Color> round;
  for (const std::vector<Color>& side : sides_of(cut_out, inner))
    round.insert(round.end(), side.begin(), side.end());
  const Color color = median_color(round);
  const auto alike = std::count_if(round.begin(), round.end(), [&](Color c) {
    return c.a > 0 && color_difference(c, color) <= kSmoothStep;
  });
  if (double(alike) < 0.95 * double(round.size())) return std::nullopt;

  const Color frame = image.row(0)[image.width() / 2];
  const bool thin_frame =
      frame.a == 255 && box.width() > 0.94 * image.width() && box.height() > 0.94 * image.height();
  const bool grey = color_difference(color, {color.g, color.b, color.r}) <= 24;
  // A white margin round a coloured square is how a tile is often saved.
  const bool is_sheet = is_white(color) || (thin_frame && (grey || !is_white(frame)));
  return is_sheet ? std::optional(with_bars(image, box, inner)) : std::nullopt;
}

bool has_false_outline(const Image& image, const Image& cut_out) {
  const int reach = stride_for(image);
  std::int64_t outline = 0;
  std::int64_t unseen = 0;
  const auto look = [&](int x, int y, int dx, int dy) {
    if (cut_out.row(y)[x].a == cut_out.row(y + dy)[x + dx].a) return;
    const Color here = image.row(y)[x];
    const Color before = image.row(y - dy * reach)[x - dx * reach];
    const Color after = image.row(y + dy * reach)[x + dx * reach];
    ++outline;
    unseen += static_cast<int>(color_difference(before, here) + color_difference(here, after) < 8 &&
                               before.a == after.a);
  };
  for (int y = reach; y < image.height() - reach; ++y) {
    for (int x = reach; x < image.width() - reach; ++x) {
      look(x, y, 1, 0);
      look(x, y, 0, 1);
    }
  }
  return 2 * unseen > outline;
}

namespace {

/// A photograph has grain in most places, and no few colours make up most of it. A drawing has flat
/// colours, or gradients that are smooth. Pixels like the plain surround do not count.
bool is_grainy_and_rich(const Image& image, Color surround) {
  // Twice the levels by which a pixel differs from its neighbours' mean.
  constexpr int kLeastGrain = 3;
  constexpr std::ptrdiff_t kFewColors = 4;
  std::array<int, 512> counts{};  // By the top three bits of each channel.
  int total = 0;
  int grainy = 0;
  for (int y = 0; y < image.height(); ++y) {
    const Color* row = image.row(y);
    for (int x = 1; x + 1 < image.width(); ++x) {
      if (color_difference(row[x], surround) < 16) continue;
      ++total;
      ++counts[row[x].r >> 5 << 6 | row[x].g >> 5 << 3 | row[x].b >> 5];
      grainy += static_cast<int>(std::abs(2 * luma(row[x]) - luma(row[x - 1]) - luma(row[x + 1])) >=
                                 kLeastGrain);
    }
  }
  std::ranges::sort(counts, std::greater());
  const int in_few = std::accumulate(counts.begin(), counts.begin() + kFewColors, 0);
  const bool fills = 5 * total > image.width() * image.height();
  return fills && in_few < 0.8 * total && grainy > 0.33 * total;
}

/// The image, shrunk if need be to at most `side` pixels a side.
Image within(const Image& image, int side) {
  return resized(
      image, image.box(),
      fitted(image.size(), {std::min(side, image.width()), std::min(side, image.height())}));
}

/// How many different heights of the picture have a word of small text: three blots or more that
/// nearly touch and, unlike the dots of a pattern, differ in size.
int rows_of_text(std::vector<PixelBox> blots) {
  std::ranges::sort(blots, {}, &PixelBox::left);
  std::vector<PixelBox> rows;
  const auto is_level = [](const PixelBox& a, const PixelBox& b) {
    return 2 * (std::min(a.bottom, b.bottom) - std::max(a.top, b.top)) >
           std::max(a.height(), b.height());
  };
  for (auto first = blots.begin(); first != blots.end(); ++first) {
    PixelBox last = *first;
    int count = 1;
    bool varies = false;
    for (auto next = first + 1; next != blots.end(); ++next) {
      if (!is_level(last, *next) || 2 * (next->left - last.right) > last.height()) continue;
      varies |=
          std::abs(next->width() - last.width()) + std::abs(next->height() - last.height()) > 2;
      last = *next;
      ++count;
    }
    const auto is_in_row = [&](const PixelBox& row) {
      return row.top < last.bottom && last.top < row.bottom;
    };
    if (count >= 3 && varies && std::ranges::none_of(rows, is_in_row)) rows.push_back(last);
  }
  return static_cast<int>(rows.size());
}

/// A screenshot has more small blots, its letters, than any logo, or has them on more lines.
bool has_small_text(const Image& image) {
  constexpr int kLeastEdge = 48;  // Levels.
  constexpr std::size_t kLeastBlots = 90;
  constexpr int kLeastRows = 4;
  Coverage edges(image.size());
  for (int y = 1; y < image.height(); ++y) {
    for (int x = 1; x < image.width(); ++x) {
      const Color own = image.row(y)[x];
      edges.row(y)[x] = static_cast<std::uint8_t>(
          std::max(color_difference(own, image.row(y)[x - 1]),
                   color_difference(own, image.row(y - 1)[x])) >= kLeastEdge);
    }
  }
  std::vector<PixelBox> blots;
  for_each_region(std::move(edges), [&](const Region& region) {
    const int height = region.box.height();
    if (height >= 4 && 20 * height < std::max(image.width(), image.height()))
      blots.push_back(region.box);
  });
  return blots.size() >= kLeastBlots || rows_of_text(blots) >= kLeastRows;
}

}  // namespace

bool is_screenshot(const Image& image) { return has_small_text(within(image, 1200)); }

bool is_photograph(const Image& image, int most_opaque) {
  const std::vector<Color> edge = edge_colors(image, most_opaque);
  const Color surround = median_color(edge);
  // A richly painted logo floats on its surround, where the frame cuts through a photograph.
  const bool is_cropped =
      12 * std::ranges::count_if(edge,
                                 [&](Color c) { return color_difference(c, surround) >= 16; }) >
      std::ssize(edge);
  return is_cropped && is_grainy_and_rich(within(image, 400), surround);
}

}  // namespace letterstrings
