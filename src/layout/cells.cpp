#include "layout/cells.h"

#include "base/limits.h"
#include "base/portable_math.h"
#include "base/stage.h"

namespace letterstrings {

Mark make_cell(const Site& site, double jitter, double tilt, Random& random) {
  // Braces evaluate from left to right, which is the order of the original's draws.
  const Vec2 home = site.centre + Vec2{jitter * random.centred(), jitter * random.centred()};
  const double degrees = tilt * random.centred();
  return {.picture_color = site.color,
          .home = home,
          .phase = portable::kTau * random.next(),
          .row = site.row,
          .column = site.column,
          .turn = {.degrees = degrees, .right = portable::direction(portable::radians(degrees))}};
}

double choose_density(const Silhouette& silhouette, const Settings& settings) {
  if (settings.shape.density) return *settings.shape.density;
  if (settings.text.size) return stage::kLetterEm / *settings.text.size;
  // Past the last, letters turn into specks in a picture of the default size.
  constexpr int kMostTenths = 18;
  constexpr double kAcceptableMisfit = 0.11;
  // A picture has details inside its outline too, which the misfit does not see.
  for (int tenths = settings.shape.from<ShapeFile>() ? 14 : 10; tenths < kMostTenths; ++tenths) {
    if (silhouette.misfit(stage::kShapePitch * (10.0 / tenths)) < kAcceptableMisfit)
      return tenths / 10.0;
  }
  return kMostTenths / 10.0;
}

std::vector<Mark> silhouette_cells(const Silhouette& silhouette, const Settings& settings,
                                   double density) {
  const Vec2 pitch = stage::kShapePitch * (1 / density);
  const Place place = settings.place_of(settings.shape.density ? "shape.density" : "text.size");
  const std::vector<Site> sites = silhouette.sites(pitch);
  if (sites.size() > limits::kCells) {
    refuse(place, "the shape would have {} cells; the limit is {}", sites.size(), limits::kCells);
  }
  if (sites.empty()) refuse(place, "the shape is too fine to fill any cell; raise shape.density");
  constexpr double kJitter = 0.5;  // The closer grid has less room for it.
  std::vector<Mark> cells;
  for (const Site& site : sites) {
    Random random(settings.seed, "cell", site.row, site.column);
    cells.push_back(
        make_cell(site, kJitter * settings.cells.jitter / density, settings.cells.tilt, random));
  }
  return cells;
}

}  // namespace letterstrings
