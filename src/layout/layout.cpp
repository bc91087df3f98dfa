#include "layout/layout.h"

#include <array>

#include "base/limits.h"
#include "base/stage.h"
#include "layout/kinds.h"
#include "layout/original_blob.h"

namespace letterstrings {
namespace {

struct KindLayout {
  Kind value;
  Part (*make)(const LayoutInput&);
};

constexpr std::array<KindLayout, 3> kLayouts = {
    {{Kind::kStrings, strings_layout}, {Kind::kRope, rope_layout}, {Kind::kCloth, cloth_layout}}};

void warn_of_stretch(const Part& part, const Settings& settings, Diagnostics& diagnostics) {
  // A rope that is shorter than its span is stretched on purpose.
  if (settings.kind == Kind::kRope && settings.rope.length < 1) return;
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

bool has_shape(const Settings& settings) { return settings.kind == Kind::kStrings; }

bool needs_silhouette(const Settings& settings) {
  return settings.kind == Kind::kStrings && !has_original_cells(settings);
}

LetterWeight letter_weight(const Settings& settings) {
  const bool bold = settings.kind == Kind::kStrings ? !settings.shape.is_blob()
                                                    : behaviour_of(settings).bold_cloth;
  return settings.text.weight.value_or(bold ? kBoldLetters : LetterWeight());
}

StartPose start_pose(const Settings& settings) {
  return settings.pose.value_or(behaviour_of(settings).pose);
}

Part lay_out(const Settings& settings, const LayoutAssets& loaded, const Workload& workload,
             Diagnostics& diagnostics) {
  LetterSupply supply(settings, loaded);
  Part part = row_of(kLayouts, settings.kind)
                  .make({settings, loaded.silhouette.get(), supply, workload, diagnostics});
  part.letters = supply.alphabet().letters();
  supply.alphabet().warn_of_missing(diagnostics);
  Figure& figure = part.figure;
  figure.phrases = settings.threads.phrases;
  for (const int i : figure.thread_marks.each())
    part.marks[i].home = part.hanging[part.marks[i].node];

  figure.targets.bounds.include(stage::kWhole.clamp({figure.extent.left, figure.extent.top}));
  figure.targets.bounds.include(stage::kWhole.clamp({figure.extent.right, figure.extent.bottom}));
  const Floor floor = settings.story.floor;
  if (floor.type != Floor::Type::kNone)
    figure.floor = floor.type == Floor::Type::kAuto ? figure.extent.bottom : floor.y;
  if (start_pose(settings) == StartPose::kSettled) part.rig.start = part.hanging;
  warn_of_stretch(part, settings, diagnostics);
  return part;
}

}  // namespace letterstrings
