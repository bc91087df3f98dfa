#include "layout/layout.h"

#include <array>

#include "base/limits.h"
#include "base/strings.h"
#include "layout/kinds.h"
#include "physics/simulation.h"
#include "spec/stage.h"
#include "text/unicode.h"

namespace letterstrings {

void check_node_count(std::int64_t nodes, const Place& place, std::string_view remedy) {
  if (nodes > limits::kNodes) {
    refuse(place, "the scene would have {} nodes; the limit is {}, so {}", nodes, limits::kNodes,
           remedy);
  }
}

void check_work(const Rig& rig, Physics physics, const Workload& workload, const FigureSpec& spec) {
  const SolverDemand& demand = workload.demand;
  physics.stiffness = std::max(physics.stiffness, demand.greatest_stiffness);
  const double work = work_per_tick(rig, physics);
  if (work > limits::kLinkUpdatesPerTick) {
    refuse(
        spec.places.of("physics.substeps"),
        "links x stiffness x sub-steps is {:.3g}; the limit is {:.3g} a tick, so lower one of them",
        work, limits::kLinkUpdatesPerTick);
  }
  if (work * workload.ticks > limits::kLinkUpdatesPerClip) {
    refuse(spec.places.of("duration"),
           "links x stiffness x sub-steps x ticks is {:.3g}; the limit is {:.3g} a clip, so lower "
           "one of them",
           work * workload.ticks, limits::kLinkUpdatesPerClip);
  }
  const double visits = static_cast<double>(rig.start.size()) * demand.visits.count;
  if (visits > limits::kLinkUpdatesPerTick) {
    refuse(demand.visits.place,
           "presses and resets x nodes is {:.3g}; the limit is {:.3g} a tick, so wait between them",
           visits, limits::kLinkUpdatesPerTick);
  }
}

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
  figure.phrases = spec.threads.phrases;
  for (const int i : figure.thread_marks.each())
    part.marks[i].home = part.hanging[part.marks[i].node];

  figure.targets.bounds.include(stage::kWhole.clamp({figure.extent.left, figure.extent.top}));
  figure.targets.bounds.include(stage::kWhole.clamp({figure.extent.right, figure.extent.bottom}));
  figure.floor = spec.floor;
  if (spec.pose == StartPose::kSettled) part.rig.start = part.hanging;
  warn_of_stretch(part, spec, diagnostics);
  return part;
}

namespace {

std::string_view skip(std::string_view text, TextOffset offset, const Place& place) {
  std::size_t at = 0;
  if (offset.lines) {
    for (int line = 0; line < offset.count && at < text.size(); ++line) {
      at = std::min(text.find('\n', at), text.size() - 1) + 1;
    }
  } else {
    Segments graphemes(text, Segments::Unit::kGrapheme);
    for (int i = 0; i < offset.count && at < text.size(); ++i) {
      at += graphemes.next().value_or("").size();
    }
  }
  if (offset.count > 0 && at == text.size()) {
    refuse(place, "text.offset skips the whole text; lower it");
  }
  return text.substr(at);
}

}  // namespace

LetterSupply::LetterSupply(const FigureSpec& spec, const LayoutAssets& loaded)
    : offset_(spec.text.offset), loaded_(&loaded), alphabet_(loaded.fonts) {}

std::vector<int> LetterSupply::take(int most, Alphabet::Spaces spaces, std::string_view built_in) {
  const Place& place = loaded_->text_place;
  const std::string text = without_terminal_codes(loaded_->text.value_or(built_in));
  return alphabet_.spell(skip(text, offset_, place), spaces, std::max(most, 1), place);
}

}  // namespace letterstrings
