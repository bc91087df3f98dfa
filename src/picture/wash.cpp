#include "picture/wash.h"

#include <algorithm>
#include <span>

namespace letterstrings {
namespace {

/// The middle of the ink in an area, or if not `exact` of the area itself; none if it has no ink.
std::optional<Vec2> ink_centre(const Artwork& artwork, const Rect& area, bool exact) {
  const Image& image = artwork.pixels;
  const Vec2 step{artwork.box.width() / image.width(), artwork.box.height() / image.height()};
  const auto x_of = [&](double x) {
    return round_to_int((x - artwork.box.left) / artwork.box.width() * image.width());
  };
  const auto y_of = [&](double y) {
    return round_to_int((y - artwork.box.top) / artwork.box.height() * image.height());
  };
  const PixelBox box =
      PixelBox{x_of(area.left), y_of(area.top), x_of(area.right), y_of(area.bottom)}
          .grown(2)
          .clipped(image.box());
  Vec2 sum;
  double count = 0;
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) {
      if (image.row(y)[x].a == 0) continue;
      if (!exact) return area.centre();
      sum += {artwork.box.left + x * step.x, artwork.box.top + y * step.y};
      ++count;
    }
  }
  return count > 0 ? std::optional(sum * (1 / count)) : std::nullopt;
}

/// Of the owners round a place, the one whose home is nearest to a point.
int nearest_owner(const Scene& scene, const Plane<int>& owners, int column, int row, Vec2 point) {
  const PixelBox near = PixelBox{column, row, column + 1, row + 1}.grown(1).clipped(owners.box());
  int best = owners.row(row)[column];
  for (int y = near.top; y < near.bottom; ++y) {
    for (const int cell : std::span(owners.row(y) + near.left, near.width())) {
      if (distance(scene.marks[cell].home, point) < distance(scene.marks[best].home, point))
        best = cell;
    }
  }
  return best;
}

/// Gives each place that has no owner that of the nearest which has.
void spread_owners(Plane<int>& owners) {
  std::vector<std::pair<int, int>> reached;
  for (int row = 0; row < owners.height(); ++row) {
    for (int column = 0; column < owners.width(); ++column) {
      if (owners.row(row)[column] >= 0) reached.emplace_back(column, row);
    }
  }
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const auto [column, row] = reached[next];
    for (const auto& [x, y] :
         {std::pair{column - 1, row}, {column + 1, row}, {column, row - 1}, {column, row + 1}}) {
      if (!owners.box().contains(x, y) || owners.row(y)[x] >= 0) continue;
      owners.row(y)[x] = owners.row(row)[column];
      reached.emplace_back(x, y);
    }
  }
}

}  // namespace

std::vector<WashPatch> wash_patches(const Scene& scene, const Figure& figure) {
  const Artwork& artwork = *figure.artwork;
  // A very fine grid shares patches, which would otherwise be smaller than pixels.
  const Vec2 pitch = figure.pitch * std::ceil(figure.density / 4);
  Vec2 corner;  // The grid's top left corner; the cells' jitter averages out.
  for (const int i : figure.cells.each()) {
    const Mark& cell = scene.marks[i];
    corner += (cell.home -
               Vec2{(cell.column + 0.5) * figure.pitch.x, (cell.row + 0.5) * figure.pitch.y}) *
              (1.0 / figure.cells.count);
  }
  corner -= {pitch.x * std::ceil((corner.x - artwork.box.left) / pitch.x),
             pitch.y * std::ceil((corner.y - artwork.box.top) / pitch.y)};
  Plane<int> owners({static_cast<int>((artwork.box.right - corner.x) / pitch.x) + 1,
                     static_cast<int>((artwork.box.bottom - corner.y) / pitch.y) + 1},
                    -1);
  for (const int i : figure.cells.each()) {
    const Vec2 from_corner = scene.marks[i].home - corner;
    owners.row(std::clamp(
        static_cast<int>(from_corner.y / pitch.y), 0,
        owners.height() -
            1))[std::clamp(static_cast<int>(from_corner.x / pitch.x), 0, owners.width() - 1)] = i;
  }
  spread_owners(owners);
  std::vector<WashPatch> patches;
  for (int row = 0; row < owners.height(); ++row) {
    for (int column = 0; column < owners.width(); ++column) {
      // Neighbours work their shared edge out alike, so they leave no seam.
      const Rect area{corner.x + column * pitch.x, corner.y + row * pitch.y,
                      corner.x + (column + 1) * pitch.x, corner.y + (row + 1) * pitch.y};
      const int owner = owners.row(row)[column];
      // A sliver of ground goes with the letter that it touches, or it would be left in the air.
      const bool is_sliver = figure.solid && !area.contains(scene.marks[owner].home);
      if (const std::optional<Vec2> ink = ink_centre(artwork, area, is_sliver))
        patches.push_back(
            {area, is_sliver ? nearest_owner(scene, owners, column, row, *ink) : owner});
    }
  }
  return patches;
}

std::vector<Wash> washes_of(const Spec& spec, const Scene& scene) {
  std::vector<Wash> washes;
  for (std::size_t i = 0; i < scene.figures.size(); ++i) {
    Wash& wash = washes.emplace_back(Wash{spec.figures[i].wash});
    if (i < scene.timeline.revealed.size()) wash.revealed = scene.timeline.revealed[i];
    wash.revealed.close_loop(scene.loop_ticks);
    const bool shows =
        scene.figures[i].solid ||
        std::ranges::max(wash.opacity.stops()) + std::ranges::max(wash.revealed.stops()) > 0;
    if (shows && scene.figures[i].artwork) wash.patches = wash_patches(scene, scene.figures[i]);
  }
  return washes;
}

}  // namespace letterstrings
