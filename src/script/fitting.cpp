// Finds the stretch by bisection, since a script's length rises with it, but in steps: commands are
// rounded to ticks, and may wait for beats. The script ends just short of its time, and its last
// picture lingers for the rest.

#include <cmath>

#include "base/limits.h"
#include "script/compile.h"

namespace letterstrings {

Fitting fit_to(double seconds, const Script& script, ScriptContext context) {
  constexpr double kLeastReadable = 0.75;
  constexpr int kRounds = 22;
  const auto seconds_at = [&](double stretch) {
    context.stretch = stretch;
    try {
      const Synopsis synopsis = survey(script, context);
      return synopsis.seconds + synopsis.linger;
    } catch (const Error&) {
      if (stretch <= 1) throw;
      return 2.0 * limits::kSeconds;  // It has run past the limit on a script's length.
    }
  };
  const double usual = seconds_at(1);
  if (to_ticks(usual) == to_ticks(seconds)) return {};
  double low = usual < seconds ? 1 : 0.01;
  double high = usual < seconds ? limits::kSeconds : 1;
  for (int round = 0; round < kRounds; ++round) {
    const double middle = std::sqrt(low * high);
    (seconds_at(middle) <= seconds ? low : high) = middle;
  }
  const double needed = std::ceil(10 * seconds_at(kLeastReadable)) / 10;
  return {low, low < kLeastReadable && seconds < needed ? std::optional(needed) : std::nullopt};
}

}  // namespace letterstrings
