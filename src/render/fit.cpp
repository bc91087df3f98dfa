// Fits a clip under a limit on its size, by searching for the least squeeze, the number of steps by
// which its quality is lowered. Every trial is a whole encoding, so the search uses few. While the
// clip is too large, it extrapolates on the rule that a step saves about 11%, and aims at 93% of
// the limit. It stops at any size from 75% to 100% of the limit. If it overshoots that, it bisects
// between the last squeeze that was too large and the least that fitted.
//
// The sound keeps its usual bit rate while that is a small share of the limit. The share that it
// may take falls with each step, so at the last step both sound and picture are at their lowest.

#include "render/fit.h"

#include <algorithm>
#include <optional>

#include "encode/formats.h"
#include "io/files.h"
#include "plan/output.h"

namespace letterstrings {
namespace {

/// The least squeeze that fits, or one that nearly fills the limit; none if even the most fails.
std::optional<int> fitting_squeeze(double limit, int most,
                                   const std::function<double(int)>& size_at) {
  constexpr double kFullEnough = 0.75;
  constexpr double kAim = 0.93;
  constexpr double kUsualShrink = 0.89;  // For each step.
  int too_large = -1;
  int fits = most + 1;
  for (int squeeze = 0; too_large + 1 < fits;) {
    double size = size_at(squeeze);
    if (size <= limit && size >= kFullEnough * limit) return squeeze;
    (size <= limit ? fits : too_large) = squeeze;
    if (fits <= most) {
      squeeze = (too_large + fits) / 2;
      continue;
    }
    for (; size > kAim * limit && squeeze < most; size *= kUsualShrink) ++squeeze;
  }
  return fits <= most ? std::optional(fits) : std::nullopt;
}

/// The sound's bits a second when nothing is squeezed; 0 if the clip has no compressed sound.
int usual_sound_rate(const Plan& plan) {
  const int rate = plan.has_sound() ? traits_of(plan.spec.output.format).sound_bits_per_second : 0;
  const double most =
      plan.spec.site ? 1e3 * plan.spec.site->limits.most_sound_kilobits_per_second : 0;
  return most > 0 ? std::min(rate, round_to_int(most)) : rate;
}

/// The sound's bits a second at `depth`, which is the squeeze over the most squeeze. `budget` is
/// the bits a second that the limit allows to the whole clip.
int squeezed_sound_rate(int usual, double budget, double depth) {
  constexpr double kLeastRate = 16'000;
  constexpr double kMostShare = 0.6;
  if (depth == 0) return usual;
  return round_to_int(
      std::min<double>(usual, std::max(kMostShare * (1 - depth) * budget, kLeastRate)));
}

/// Names whichever of the sound and the picture keeps the clip over its limit. All are in bytes.
[[noreturn]] void refuse_as_too_large(const Plan& plan, double size, double sound, double limit) {
  const bool is_mostly_sound = sound >= limit || sound > size / 2;
  refuse(plan.spec.places.of("output.max_size"),
         "at its lowest quality the clip is still {:.3g} MB{}, over the limit of {:g} MB; shorten "
         "--duration, or {}",
         size / 1e6,
         sound > 0 ? fmt::format(", of which about {:.2g} MB is sound", sound / 1e6) : "",
         limit / 1e6, is_mostly_sound ? "leave the sound out" : "lower --scale or --fps");
}

}  // namespace

std::int64_t encode_to_fit(const Plan& plan, const ClipJob& job, const Encode& encode,
                           Diagnostics& diagnostics) {
  const OutputSpec& output = plan.spec.output;
  const bool is_asked = output.most_bytes.has_value();
  const bool is_piped = is_stream(job.path);
  // What is written to a pipe cannot be replaced, so fitting it takes an extra encoding. A pipe is
  // therefore fitted only to a limit that the user set, and not to the site's.
  const double limit = output.most_bytes.value_or(
      job.frames || is_piped ? 0 : most_bytes_for_site(plan.spec, plan.rate.seconds(plan.frames)));
  const int most = most_squeeze(output.format);
  const int usual_rate = usual_sound_rate(plan);
  if (limit == 0 || most == 0) return encode(job.path, 0, usual_rate);

  const double seconds = plan.rate.seconds(job.frames ? job.frames->count() : plan.frames);
  const auto sound_rate = [&](int squeeze) {
    return squeezed_sound_rate(usual_rate, 8 * limit / seconds,
                               static_cast<double>(squeeze) / most);
  };
  int last = 0;
  std::int64_t bytes = 0;
  const std::optional<int> squeeze = fitting_squeeze(limit, most, [&](int trial) {
    last = trial;
    bytes = encode(is_piped ? "/dev/null" : job.path, trial, sound_rate(trial));
    return static_cast<double>(bytes);
  });
  if (!squeeze && is_asked)
    refuse_as_too_large(plan, static_cast<double>(bytes), sound_rate(most) * seconds / 8, limit);
  if (squeeze > 0) diagnostics.note({}, "the quality was lowered to fit {:.4g} MB", limit / 1e6);
  const int chosen = squeeze.value_or(0);
  return squeeze == last && !is_piped ? bytes : encode(job.path, chosen, sound_rate(chosen));
}

}  // namespace letterstrings
