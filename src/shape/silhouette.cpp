#include "shape/silhouette.h"

#include "base/stage.h"

namespace letterstrings {
namespace {

constexpr Vec2 kLargestBox{620, 420};

}  // namespace

struct Silhouette::Grid {
  Vec2 first;          ///< The centre of row 0, column 0.
  Plane<float> cover;  ///< From 0 to 1.

  [[nodiscard]] float at(int column, int row) const {
    const bool inside = column >= 0 && row >= 0 && column < cover.width() && row < cover.height();
    return inside ? cover.row(row)[column] : 0;
  }

  /// A stroke thinner than a cell fills none by half, so the cells along its ridge count too.
  [[nodiscard]] bool filled(int column, int row) const {
    const float here = at(column, row);
    const auto ridge = [&](float before, float after) {
      return here > before && here >= after &&
             here + before + after - 3 * std::min(before, after) > 0.16F;
    };
    return here >= 0.5F || ridge(at(column - 1, row), at(column + 1, row)) ||
           ridge(at(column, row - 1), at(column, row + 1));
  }
};

Silhouette::Silhouette(Mask mask, double side)
    : colors_(std::move(mask.colors)),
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
}

double Silhouette::area() const {
  return sums_.row(sums_.height() - 1)[sums_.width() - 1] / 255.0 /
         (pixels_per_unit_ * pixels_per_unit_);
}

PixelBox Silhouette::pixels_under(Vec2 centre, Vec2 pitch) const {
  const Vec2 from = (centre - pitch * 0.5 - Vec2{box_.left, box_.top}) * pixels_per_unit_;
  const Vec2 to = from + pitch * pixels_per_unit_;
  const int left = round_to_int(from.x);
  const int top = round_to_int(from.y);
  return {left, top, std::max(left + 1, round_to_int(to.x)), std::max(top + 1, round_to_int(to.y))};
}

Silhouette::Grid Silhouette::sample(Vec2 pitch) const {
  const Size size{std::max(1, round_to_int(box_.width() / pitch.x)),
                  std::max(1, round_to_int(box_.height() / pitch.y))};
  Grid grid{box_.centre() - Vec2{pitch.x * (size.width - 1), pitch.y * (size.height - 1)} * 0.5,
            Plane<float>(size)};
  for (int row = 0; row < size.height; ++row) {
    for (int column = 0; column < size.width; ++column) {
      const PixelBox cell = pixels_under(grid.first + Vec2{pitch.x * column, pitch.y * row}, pitch);
      const PixelBox seen = cell.clipped({0, 0, sums_.width() - 1, sums_.height() - 1});
      if (seen.empty()) continue;
      const std::uint32_t sum = sums_.row(seen.bottom)[seen.right] -
                                sums_.row(seen.top)[seen.right] -
                                sums_.row(seen.bottom)[seen.left] + sums_.row(seen.top)[seen.left];
      grid.cover.row(row)[column] =
          static_cast<float>(sum / (255.0 * seen.width() * seen.height()));
    }
  }
  return grid;
}

Color Silhouette::color_in(const PixelBox& pixels) const {
  const PixelBox seen = pixels.clipped(colors_.box());
  if (seen.empty()) return {};
  Color color = straight(resized(colors_, seen, {1, 1}).row(0)[0]);
  color.a = 255;
  return color;
}

std::vector<Site> Silhouette::sites(Vec2 pitch) const {
  const Grid grid = sample(pitch);
  std::vector<Site> found;
  for (int row = 0; row < grid.cover.height(); ++row) {
    for (int column = 0; column < grid.cover.width(); ++column) {
      if (!grid.filled(column, row)) continue;
      const Vec2 centre = grid.first + Vec2{pitch.x * column, pitch.y * row};
      found.push_back({row, column, centre, color_in(pixels_under(centre, pitch))});
    }
  }
  return found;
}

double Silhouette::misfit(Vec2 pitch) const {
  const Grid grid = sample(pitch);
  double wrong = 0;
  for (int row = 0; row < grid.cover.height(); ++row) {
    for (int column = 0; column < grid.cover.width(); ++column) {
      wrong += grid.filled(column, row) ? 1 - grid.at(column, row) : grid.at(column, row);
    }
  }
  return wrong * pitch.x * pitch.y / std::max(area(), 1e-9);
}

}  // namespace letterstrings
