#include "layout/layout.h"

#include <array>

#include "base/limits.h"
#include "layout/kinds.h"
#include "spec/stage.h"

namespace letterstrings {

namespace {

struct KindLayout {
  Kind value;
  Part (*make)(const LayoutInput&);
};

constexpr std::array<KindLayout, 3> kLayouts = {
    {{Kind::kStrings, strings_layout}, {Kind::kRope, rope_layout}, {Kind::kCloth, cloth_layout}}};

void warn_of_stretch(const Part& part, const FigureSpec& spec, Diagnostics& diagnostics) {
  // A rope that is shorter than its span is stretched on purpose.
  if (spec.kind == Kind::kRope && spec.rope.length < 1) return;
  std::vector<double> stretch(part.rig.start.size());
  std::vector<double> rest(stretch.size());
  for (const Link& link : part.rig.links) {
    if (link.to != link.from + 1) continue;  // Only links along a thread.
    stretch[link.from] = distance(part.hanging[link.from], part.hanging[link.to]) - link.rest;
    rest[link.from] = link.rest;
  }
  double worst = 0;
  for (const auto [first, count] : part.rig.threads) {
    Vec2 sums;
    for (int node = first; node < first + count; ++node) sums += {stretch[node], rest[node]};
    worst = std::max(worst, sums.x / sums.y);
  }
  if (worst > 0.25) {
    diagnostics.warn(
        {},
        "threads hang {:.0f}% longer than their length; raise the sub-steps with --set "
        "physics.substeps={}",
        worst * 100, std::min(limits::kPasses, 4 * part.physics.substeps));
  }
}

}  // namespace

bool needs_silhouette(const FigureSpec& spec) {
  return spec.kind == Kind::kStrings && spec.original < Original::kCells;
}

Part lay_out(const FigureSpec& spec, const LayoutAssets& loaded, const Workload& workload,
             Diagnostics& diagnostics) {
  LetterSupply supply(spec, loaded);
  Part part = row_of(kLayouts, spec.kind)
                  .make({spec, loaded.silhouette.get(), supply, workload, diagnostics});
  part.letters = supply.alphabet().letters();
  supply.alphabet().warn_of_missing(diagnostics);
  Figure& figure = part.figure;
  figure.is_original = spec.is_original();
  figure.phrases = spec.threads.phrases;
  for (const int i : figure.thread_marks.each())
    part.marks[i].home = part.hanging[part.marks[i].node];

  figure.targets.bounds.include(stage::kWhole.clamp(figure.extent.corner()));
  figure.targets.bounds.include(stage::kWhole.clamp({figure.extent.right, figure.extent.bottom}));
  figure.floor = spec.floor;
  if (spec.pose == StartPose::kSettled) part.rig.start = part.hanging;
  warn_of_stretch(part, spec, diagnostics);
  return part;
}

}  // namespace letterstrings
