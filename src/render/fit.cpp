// Fits a clip under a limit on its size, by searching for the least squeeze, the number of steps by
// which its quality is lowered. Every trial is a whole encoding, so the search uses few. While the
// clip is too large, it extrapolates on the rule that a step saves about 11%, and aims at 93% of
// the limit. It stops at any size from 75% to 100% of the limit. If it overshoots that, it bisects
// between the last squeeze that was too large and the least that fitted.

#include "render/fit.h"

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
  if (limit == 0 || most == 0) return encode(job.path, 0);

  int last = 0;
  std::int64_t bytes = 0;
  const std::optional<int> squeeze = fitting_squeeze(limit, most, [&](int trial) {
    bytes = encode(is_piped ? "/dev/null" : job.path, last = trial);
    return static_cast<double>(bytes);
  });
  if (!squeeze && is_asked) {
    refuse(plan.spec.places.of("output.max_size"),
           "at its lowest quality the clip is still {:.3g} MB, over the limit of {:g} MB; shorten "
           "--duration, or lower --scale or --fps",
           static_cast<double>(bytes) / 1e6, limit / 1e6);
  }
  if (squeeze > 0) diagnostics.note({}, "the quality was lowered to fit {:.4g} MB", limit / 1e6);
  return squeeze == last && !is_piped ? bytes : encode(job.path, squeeze.value_or(0));
}

}  // namespace letterstrings
