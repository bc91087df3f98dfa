#include "layout/cells.h"

#include "base/limits.h"
#include "base/portable_math.h"
#include "base/stage.h"
#include "layout/room.h"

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

namespace {

double fine_density(const Silhouette& silhouette, double room) {
  const Artwork& artwork = *silhouette.artwork();
  // In an upright room a wide shape is drawn smaller, and a finer grid would not be seen as
  // letters.
  const bool wide = artwork.box.width() > 500 && room < 1.5;
  if (!artwork.pictured.empty()) {
    // Only two to choose from, so that a logo gets the same one from any file of it.
    constexpr double kPlain = 0.028;
    const bool plain = silhouette.lost_detail(stage::kShapePitch * (1 / 1.8)) < kPlain;
    return ((plain ? 18 : 22) - (wide ? 3 : 0)) / 10.0;
  }
  constexpr double kAcceptableMisfit = 0.06;
  const int most_tenths = wide ? 18 : 22;
  for (int tenths = wide ? 13 : 15; tenths < most_tenths; ++tenths) {
    if (silhouette.misfit(stage::kShapePitch * (10.0 / tenths)) < kAcceptableMisfit)
      return tenths / 10.0;
  }
  return most_tenths / 10.0;
}

}  // namespace

double choose_density(const Silhouette& silhouette, const FigureSpec& spec) {
  if (spec.shape.density) return *spec.shape.density;
  if (spec.text.size) return spec.behaviour.cell_height * stage::kLetterEm / *spec.text.size;
  if (spec.behaviour.fine_grid) return fine_density(silhouette, spec.room.value_or(1));
  // Past the last, letters turn into specks in a picture of the default size.
  constexpr int kMostTenths = 18;
  constexpr double kAcceptableMisfit = 0.11;
  // A picture has details inside its outline too, which the misfit does not see.
  for (int tenths = spec.shape.from<ShapeFile>() ? 14 : 10; tenths < kMostTenths; ++tenths) {
    if (silhouette.misfit(stage::kShapePitch * (10.0 / tenths)) < kAcceptableMisfit)
      return tenths / 10.0;
  }
  return kMostTenths / 10.0;
}

std::vector<Mark> silhouette_cells(const Silhouette& silhouette, const FigureSpec& spec,
                                   double density) {
  const Vec2 pitch = stage::kShapePitch * (1 / density);
  const Place place = spec.places.of(spec.shape.density ? "shape.density" : "text.size");
  const std::vector<Site> sites =
      silhouette.sites(pitch, spec.behaviour.fine_grid ? Sampling::kCrisp : Sampling::kAveraged);
  if (sites.size() > limits::kCells) {
    refuse(place, "the shape would have {} cells; the limit is {}", sites.size(), limits::kCells);
  }
  if (sites.empty()) refuse(place, "the shape is too fine to fill any cell; raise shape.density");
  constexpr double kJitter = 0.5;  // The closer grid has less room for it.
  std::vector<Mark> cells;
  for (const Site& site : sites) {
    Random random(spec.seed, "cell", site.row, site.column);
    cells.push_back(
        make_cell(site, kJitter * spec.cells.jitter / density, spec.cells.tilt, random));
  }
  return cells;
}

}  // namespace letterstrings
