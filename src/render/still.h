#pragma once

#include "render/plan.h"

namespace letterstrings {

struct StillJob {
  std::optional<double> at;  ///< Seconds into the clip; none for the static frame.
  bool guides = false;

  /// Guides show the pointer's way, so they need the clip's framing.
  [[nodiscard]] Purpose purpose() const {
    return at || guides ? Purpose::kMoments : Purpose::kStaticFrame;
  }
};

/// The frame nearest to the job's time. Refuses a time past the clip's end.
int still_frame(const Plan& plan, const StillJob& job);

/// Writes a PNG, and returns its size.
std::int64_t render_still(const Plan& plan, const StillJob& job, const std::filesystem::path& path);

}  // namespace letterstrings
