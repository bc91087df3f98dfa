#include "layout/cells.h"

#include "base/limits.h"
#include "base/portable_math.h"
#include "shape/built_in.h"

namespace letterstrings {
namespace {

Cell make_cell(const Site& site, double jitter, double tilt, Random& random) {
  // Braces evaluate from left to right, which is the order of the original's draws.
  return {.home = site.centre + Vec2{jitter * random.centred(), jitter * random.centred()},
          .tilt = tilt * random.centred(),
          .phase = portable::kTau * random.next(),
          .row = site.row,
          .column = site.column,
          .image_color = site.color};
}

}  // namespace

std::vector<Cell> original_blob_cells(const CellSettings& settings, Random& shared) {
  static const BlobMask mask;
  const Vec2 reach{1.1 * blob::kRadius, 1.05 * blob::kRadius};
  const Vec2 end = blob::kCentre + reach;
  std::vector<Cell> cells;
  Site site{.centre = blob::kCentre - reach};
  for (; site.centre.y < end.y; site.centre.y += kBlobPitch.y, ++site.row) {
    site.centre.x = blob::kCentre.x - reach.x;
    for (site.column = 0; site.centre.x < end.x; site.centre.x += kBlobPitch.x, ++site.column) {
      if (mask.contains(site.centre)) {
        cells.push_back(make_cell(site, settings.jitter, settings.tilt, shared));
      }
    }
  }
  return cells;
}

double choose_density(const Silhouette& silhouette, const Settings& settings) {
  if (settings.shape.density) return *settings.shape.density;
  if (settings.text.size) return kLetterEm / *settings.text.size;
  // Past the last, letters turn into specks in a picture of the default size.
  constexpr int kMostTenths = 18;
  constexpr double kAcceptableMisfit = 0.11;
  // A picture has details inside its outline too, which the misfit does not see.
  for (int tenths = settings.shape.file.empty() ? 10 : 14; tenths < kMostTenths; ++tenths) {
    if (silhouette.misfit(kShapePitch * (10.0 / tenths)) < kAcceptableMisfit) return tenths / 10.0;
  }
  return kMostTenths / 10.0;
}

std::vector<Cell> silhouette_cells(const Silhouette& silhouette, const Settings& settings,
                                   double density) {
  const Vec2 pitch = kShapePitch * (1 / density);
  const Place place = settings.place_of(settings.shape.density ? "shape.density" : "text.size");
  const std::vector<Site> sites = silhouette.sites(pitch);
  if (sites.size() > limits::kCells) {
    refuse(place, "the shape would have {} cells; the limit is {}", sites.size(), limits::kCells);
  }
  if (sites.empty()) refuse(place, "the shape is too fine to fill any cell; raise shape.density");
  constexpr double kJitter = 0.5;  // The closer grid has less room for it.
  std::vector<Cell> cells;
  for (const Site& site : sites) {
    Random random(settings.seed, "cell", site.row, site.column);
    cells.push_back(
        make_cell(site, kJitter * settings.cells.jitter / density, settings.cells.tilt, random));
  }
  return cells;
}

}  // namespace letterstrings
