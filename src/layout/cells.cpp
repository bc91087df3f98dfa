#include "layout/cells.h"

#include <array>

#include "base/limits.h"
#include "base/portable_math.h"
#include "layout/room.h"
#include "shape/built_in.h"
#include "spec/stage.h"

namespace letterstrings {
namespace {

/// `jitter` and `tilt` are whole spreads, in units and degrees.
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

/// The ground carries the outline, so the letters can be large enough to read. A thin shape gets
/// smaller ones, or it would hold only their pieces.
double solid_density(const Silhouette& silhouette, const FigureSpec& spec) {
  constexpr double kEmsPerSide = 46;  // About 24 pixels in a picture for a phone.
  constexpr double kMostEmsPerSide = 64;
  constexpr double kLeastCells = 450;
  const double em = spec.cell_em();
  const double side = arrange(silhouette.artwork()->box, spec).side;
  const double filling = std::sqrt(kLeastCells * stage::kShapePitch.x * stage::kShapePitch.y /
                                   std::max(silhouette.area(), 1e-9));
  const double density = std::clamp(filling, kEmsPerSide * em / side, kMostEmsPerSide * em / side);
  return std::max(round_to_int(20 * density), 1) / 20.0;
}

double fine_density(const Silhouette& silhouette, double room_aspect) {
  const Artwork& artwork = *silhouette.artwork();
  // In an upright room a wide shape is drawn smaller, and a finer grid would not be seen as
  // letters.
  const bool wide = artwork.box.width() > 500 && room_aspect < 1.5;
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
  if (spec.text.size && !spec.has_words()) return spec.cell_em() / *spec.text.size;
  if (spec.fill == Fill::kSolid) return solid_density(silhouette, spec);
  return fine_density(silhouette, spec.room_aspect.value_or(1));
}

std::vector<Mark> silhouette_cells(const Silhouette& silhouette, const FigureSpec& spec,
                                   double density) {
  const Vec2 pitch = stage::kShapePitch * (1 / density);
  const Place place = spec.places.of(spec.shape.density ? "shape.density" : "text.size");
  const Sampling sampling = spec.fill == Fill::kSolid ? Sampling::kBrimming
                            : spec.is_original()      ? Sampling::kAveraged
                                                      : Sampling::kCrisp;
  const std::vector<Site> sites = silhouette.sites(pitch, sampling);
  if (sites.size() > limits::kCells) {
    refuse(place, "the shape would have {} cells; the limit is {}, so {}", sites.size(),
           limits::kCells, spec.shape.density ? "lower shape.density" : "raise text.size");
  }
  if (sites.empty()) refuse(place, "the shape is too fine to fill any cell; raise shape.density");
  constexpr double kJitter = 0.5;  // The closer grid has less space for it.
  std::vector<Mark> cells;
  for (const Site& site : sites) {
    Random random(spec.seed, "cell", site.row, site.column);
    cells.push_back(
        make_cell(site, kJitter * spec.cells.jitter / density, spec.cells.tilt, random));
  }
  return cells;
}

std::vector<Mark> original_cells(const CellSpec& spec, Random& shared) {
  static const BlobMask mask;
  const Vec2 reach{1.1 * blob::kRadius, 1.05 * blob::kRadius};
  const Vec2 end = blob::kCentre + reach;
  std::vector<Mark> cells;
  Site site{.centre = blob::kCentre - reach};
  for (; site.centre.y < end.y; site.centre.y += kBlobPitch.y, ++site.row) {
    site.centre.x = blob::kCentre.x - reach.x;
    for (site.column = 0; site.centre.x < end.x; site.centre.x += kBlobPitch.x, ++site.column) {
      if (mask.contains(site.centre)) {
        cells.push_back(make_cell(site, spec.jitter, spec.tilt, shared));
      }
    }
  }
  return cells;
}

std::vector<Thread> original_threads(Random& shared) {
  struct Hanging {
    double degrees;
    int nodes;
  };
  constexpr std::array<Hanging, 5> kOriginals = {
      {{28, 26}, {55, 34}, {90, 22}, {118, 30}, {150, 38}}};
  std::vector<Thread> threads;
  for (const Hanging& original : kOriginals) {
    const Vec2 out = portable::direction(portable::radians(original.degrees));
    const Vec2 anchor = blob::kCentre + Vec2{0.98 * out.x, 0.9 * out.y} * blob::kRadius;
    threads.insert(threads.begin(), curled_thread(anchor, original.nodes, 1, shared));
  }
  return threads;
}

}  // namespace letterstrings
