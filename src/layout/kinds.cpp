#include "layout/kinds.h"

#include "base/limits.h"
#include "physics/simulation.h"

namespace letterstrings {

void hang(Part& part, const LayoutInput& input, int usual_substeps, std::vector<Vec2> guess) {
  const FigureSpec& spec = input.spec;
  part.physics = spec.physics;
  const double one_step = std::max(1.0, work_per_tick(part.rig, part.physics));
  const double affordable =
      std::min<double>(limits::kLinkUpdatesPerTick / one_step, limits::kPasses);
  part.physics.substeps = spec.substeps.value_or(
      std::clamp(usual_substeps, 1, std::max(1, static_cast<int>(affordable))));
  check_work(part.rig, part.physics, input.workload, spec);
  part.hanging = settle(part.rig, part.physics, std::move(guess));
}

double letter_pitch(const Alphabet& alphabet) {
  const std::vector<Letter>& letters = alphabet.letters();
  return std::any_of(letters.begin(), letters.end(), [](const Letter& l) { return l.wide; }) ? 1.1
                                                                                             : 0.7;
}

}  // namespace letterstrings
