#include "picture/wash_patches.h"

#include <algorithm>

namespace letterstrings {
namespace {

bool has_ink(const Artwork& artwork, const Rect& area) {
  const Image& image = artwork.pixels;
  const auto x_of = [&](double x) {
    return round_to_int((x - artwork.box.left) / artwork.box.width() * image.width());
  };
  const auto y_of = [&](double y) {
    return round_to_int((y - artwork.box.top) / artwork.box.height() * image.height());
  };
  const PixelBox box =
      PixelBox{x_of(area.left) - 2, y_of(area.top) - 2, x_of(area.right) + 2, y_of(area.bottom) + 2}
          .clipped(image.box());
  for (int y = box.top; !box.empty() && y < box.bottom; ++y) {
    if (std::any_of(image.row(y) + box.left, image.row(y) + box.right,
                    [](Color c) { return c.a > 0; }))
      return true;
  }
  return false;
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
  Vec2 corner;  // Of the grid; the cells' jitter averages out.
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
      if (has_ink(artwork, area)) patches.push_back({area, owners.row(row)[column]});
    }
  }
  return patches;
}

}  // namespace letterstrings
