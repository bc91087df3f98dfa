#include "layout/original_blob.h"

#include <array>

#include "base/portable_math.h"
#include "base/stage.h"
#include "layout/cells.h"
#include "shape/built_in.h"

namespace letterstrings {

bool has_original_cells(const FigureSpec& spec) {
  const bool own_grid = spec.shape.density
                            ? *spec.shape.density == 1
                            : spec.text.size.value_or(stage::kLetterEm) == stage::kLetterEm;
  return spec.shape.is_blob() && own_grid;
}

bool has_original_threads(const FigureSpec& spec) {
  const ThreadSpec& threads = spec.threads;
  return has_original_cells(spec) && threads.count.value_or(5) == 5 && !threads.min_length &&
         !threads.max_length && threads.anchors.empty() && threads.phrases.empty();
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
  struct Original {
    double degrees;
    int nodes;
  };
  constexpr std::array<Original, 5> kOriginals = {
      {{28, 26}, {55, 34}, {90, 22}, {118, 30}, {150, 38}}};
  std::vector<Thread> threads;
  for (const Original& original : kOriginals) {
    const Vec2 out = portable::direction(portable::radians(original.degrees));
    const Vec2 anchor = blob::kCentre + Vec2{0.98 * out.x, 0.9 * out.y} * blob::kRadius;
    threads.insert(threads.begin(), curled_thread(anchor, original.nodes, 1, shared));
  }
  return threads;
}

}  // namespace letterstrings
