// Samples a mask on a grid of cells. A summed-area table gives the coverage of any rectangle in
// four reads, so many pitches can be tried cheaply. A cell is filled if it is half covered. That
// alone would lose strokes thinner than a cell, so a cell also counts where the coverage has a
// ridge, across or down. Unless the sampling is averaged, a cell's colour is the medoid of 3 x 4
// blocks, because a mean on the border of two colours would be a third that the picture does not
// have.

#include "shape/silhouette.h"

#include "spec/stage.h"

namespace letterstrings {
namespace {

constexpr Vec2 kLargestBox{620, 420};

/// A cell's picture in a few blocks, which are the same whatever its resolution was.
Image blocks_of(const Image& image, const PixelBox& cell) { return resized(image, cell, {3, 4}); }

}  // namespace

struct Silhouette::Grid {
  Vec2 first;          ///< The centre of row 0, column 0.
  Plane<float> cover;  ///< From 0 to 1.
  Sampling sampling;

  [[nodiscard]] float at(int column, int row) const {
    return cover.box().contains(column, row) ? cover.row(row)[column] : 0;
  }

  [[nodiscard]] bool filled(int column, int row) const {
    const float here = at(column, row);
    const auto ridge = [&](float before, float after) {
      return here > before && here >= after &&
             here + before + after - 3 * std::min(before, after) > 0.16F;
    };
    if (sampling == Sampling::kBrimming && here >= 0.25F) return true;
    // Beside a solid cell, a partial one is only the fringe of a thick stroke.
    const float fullest = std::max(
        {at(column - 1, row), at(column + 1, row), at(column, row - 1), at(column, row + 1)});
    if (sampling != Sampling::kAveraged && here < 0.5F && fullest > 0.7F) return false;
    return here >= 0.5F || ridge(at(column - 1, row), at(column + 1, row)) ||
           ridge(at(column, row - 1), at(column, row + 1));
  }
};

Silhouette::Silhouette(Mask mask, double side)
    : colors_(std::move(mask.colors)),
      translucent_(mask.translucent),
      sums_({mask.coverage.width() + 1, mask.coverage.height() + 1}) {
  const Coverage& coverage = mask.coverage;
  for (int y = 0; y < coverage.height(); ++y) {
    std::uint32_t across = 0;
    for (int x = 0; x < coverage.width(); ++x) {
      across += coverage.row(y)[x];
      sums_.row(y + 1)[x + 1] = sums_.row(y)[x + 1] + across;
    }
  }
  const double width = coverage.width();
  const double height = coverage.height();
  pixels_per_unit_ =
      std::max({std::sqrt(width * height) / side, width / kLargestBox.x, height / kLargestBox.y});
  const double half = width / pixels_per_unit_ / 2;
  const auto [middle, top] = stage::kTopCentre;
  box_ = {middle - half, top, middle + half, top + height / pixels_per_unit_};
  const auto on_stage = [&](const Rect& pixels) {
    return pixels.empty() ? pixels
                          : Rect::at(box_.corner() + pixels.corner() * (1 / pixels_per_unit_),
                                     pixels.size() * (1 / pixels_per_unit_));
  };
  artwork_ = std::make_shared<const Artwork>(Artwork{std::move(mask.artwork), mask.pictured, box_,
                                                     mask.whole, on_stage(mask.second),
                                                     on_stage(mask.sign)});
}

double Silhouette::area() const {
  return sums_.row(sums_.height() - 1)[sums_.width() - 1] / 255.0 /
         (pixels_per_unit_ * pixels_per_unit_);
}

PixelBox Silhouette::pixels_under(Vec2 centre, Vec2 pitch) const {
  const Vec2 from = (centre - pitch * 0.5 - box_.corner()) * pixels_per_unit_;
  const Vec2 to = from + pitch * pixels_per_unit_;
  const int left = round_to_int(from.x);
  const int top = round_to_int(from.y);
  return {left, top, std::max(left + 1, round_to_int(to.x)), std::max(top + 1, round_to_int(to.y))};
}

Silhouette::Grid Silhouette::sample(Vec2 pitch, Sampling sampling) const {
  const auto count = [&](double cells) {
    if (sampling == Sampling::kBrimming) cells += 1;
    return sampling != Sampling::kAveraged ? 2 * round_to_int(cells / 2 - 0.25) + 1
                                           : std::max(1, round_to_int(cells));
  };
  const Size size{count(box_.width() / pitch.x), count(box_.height() / pitch.y)};
  Grid grid{box_.centre() - Vec2{pitch.x * (size.width - 1), pitch.y * (size.height - 1)} * 0.5,
            Plane<float>(size), sampling};
  for (int row = 0; row < size.height; ++row) {
    for (int column = 0; column < size.width; ++column) {
      const PixelBox cell = pixels_under(grid.first + Vec2{pitch.x * column, pitch.y * row}, pitch);
      const PixelBox seen = cell.clipped({0, 0, sums_.width() - 1, sums_.height() - 1});
      if (seen.empty()) continue;
      const std::uint32_t sum = sums_.row(seen.bottom)[seen.right] -
                                sums_.row(seen.top)[seen.right] -
                                sums_.row(seen.bottom)[seen.left] + sums_.row(seen.top)[seen.left];
      // A cell that overhangs the box is partly empty, unless the whole shape is thinner than it.
      const bool whole = sampling != Sampling::kAveraged;
      grid.cover.row(row)[column] =
          static_cast<float>(sum / (255.0 * (whole && size.width > 1 ? cell : seen).width() *
                                    (whole && size.height > 1 ? cell : seen).height()));
    }
  }
  return grid;
}

Color Silhouette::color_in(const PixelBox& pixels, Sampling sampling) const {
  PixelBox seen;
  for (const PixelBox& part : artwork_->pictured) {
    if (seen.empty()) seen = pixels.clipped(part);
  }
  if (seen.empty()) return {};
  const Color mean = resized(colors_, seen, {1, 1}).row(0)[0];
  Color color = straight(mean);
  if (sampling != Sampling::kAveraged) {
    const Image blocks = blocks_of(colors_, seen);
    const auto apart = [&](Color block) {
      int sum = 0;
      for (const Color* other = blocks.row(0); other != blocks.row(blocks.height()); ++other)
        sum += other->a * color_difference(straight(block), straight(*other));
      return block.a == 0 ? std::numeric_limits<int>::max() : sum;
    };
    color = straight(*std::min_element(blocks.row(0), blocks.row(blocks.height()),
                                       [&](Color a, Color b) { return apart(a) < apart(b); }));
  }
  color.a = 255;
  if (translucent_ && mean.a > 0) {
    const int shown = resized(artwork_->pixels, seen, {1, 1}).row(0)[0].a;
    color.a = static_cast<std::uint8_t>(std::clamp(255 * shown / mean.a, 1, 255));
  }
  return color;
}

std::vector<Site> Silhouette::sites(Vec2 pitch, Sampling sampling) const {
  const Grid grid = sample(pitch, sampling);
  std::vector<Site> found;
  for (int row = 0; row < grid.cover.height(); ++row) {
    for (int column = 0; column < grid.cover.width(); ++column) {
      if (!grid.filled(column, row)) continue;
      const Vec2 centre = grid.first + Vec2{pitch.x * column, pitch.y * row};
      found.push_back({row, column, centre, color_in(pixels_under(centre, pitch), sampling)});
    }
  }
  return found;
}

std::vector<Rect> Silhouette::runs_in(double top, double bottom) const {
  const int first = round_to_int((top - box_.top) * pixels_per_unit_);
  const int end = std::max(first + 1, round_to_int((bottom - box_.top) * pixels_per_unit_));
  std::vector<Rect> runs;
  if (first < 0 || end >= sums_.height()) return runs;
  const auto full = static_cast<std::uint32_t>(245 * (end - first));  // Of 255, for soft seams.
  bool running = false;
  for (int x = 0; x + 1 < sums_.width(); ++x) {
    const bool filled =
        sums_.row(end)[x + 1] - sums_.row(first)[x + 1] - sums_.row(end)[x] + sums_.row(first)[x] >=
        full;
    if (filled && !running) runs.push_back({box_.left + x / pixels_per_unit_, top, 0, bottom});
    if (filled) runs.back().right = box_.left + (x + 1) / pixels_per_unit_;
    running = filled;
  }
  return runs;
}

Color Silhouette::color_at(Vec2 centre, Vec2 size) const {
  return color_in(pixels_under(centre, size), Sampling::kCrisp);
}

double Silhouette::misfit(Vec2 pitch) const {
  const Grid grid = sample(pitch, Sampling::kAveraged);
  double wrong = 0;
  for (int row = 0; row < grid.cover.height(); ++row) {
    for (int column = 0; column < grid.cover.width(); ++column) {
      wrong += grid.filled(column, row) ? 1 - grid.at(column, row) : grid.at(column, row);
    }
  }
  return wrong * pitch.x * pitch.y / std::max(area(), 1e-9);
}

double Silhouette::lost_detail(Vec2 pitch) const {
  const Grid grid = sample(pitch, Sampling::kCrisp);
  const Image& picture = artwork_->pixels;
  // Colours are compared over white, so that a clear hole and a white one count alike. Alpha is
  // compared too, or a white shape would have no edge.
  const auto apart = [](Color a, Color b) {
    const auto on_white = [](Color c) {
      const auto level = [&](int value) { return static_cast<std::uint8_t>(value + 255 - c.a); };
      return Color{level(c.r), level(c.g), level(c.b), 255};
    };
    return std::max(color_difference(on_white(a), on_white(b)), std::abs(a.a - b.a));
  };
  double lost = 0;
  for (int row = 0; row < grid.cover.height(); ++row) {
    for (int column = 0; column < grid.cover.width(); ++column) {
      const PixelBox cell = pixels_under(grid.first + Vec2{pitch.x * column, pitch.y * row}, pitch)
                                .clipped(picture.box());
      if (cell.empty() || grid.at(column, row) == 0) continue;
      const Image blocks = blocks_of(picture, cell);
      const Color mean = resized(blocks, blocks.box(), {1, 1}).row(0)[0];
      for (const Color* block = blocks.row(0); block != blocks.row(blocks.height()); ++block)
        lost += apart(*block, mean) / (255.0 * blocks.width() * blocks.height());
    }
  }
  return lost * pitch.x * pitch.y / (box_.width() * box_.height());
}

}  // namespace letterstrings
