#pragma once

#include <span>

#include "plan/plan.h"
#include "raster/background.h"

namespace letterstrings {

struct StillJob {
  std::optional<double> at;  ///< Seconds into the clip; none for the static frame.
  bool guides = false;
  int strip = 0;              ///< So many moments side by side; 0 for one picture.
  const char* flag = "--at";  ///< The flag that gave the time, for messages.

  /// Guides show the pointer's way, so they need the clip's framing.
  [[nodiscard]] Purpose purpose() const {
    if (guides || strip > 0) return {Purpose::Use::kMoments};
    // The nearest frame is at most half a second later.
    return at ? Purpose{Purpose::Use::kMoments, *at + 0.5} : Purpose{Purpose::Use::kStaticFrame};
  }
};

/// The size of the PNG, for a picture of this size.
Size still_size(Size picture, const StillJob& job);

/// The frame nearest to the job's time. Refuses a time past the clip's end, and a strip too large.
int still_frame(const Plan& plan, const StillJob& job);

/// The pointer at each tick of its path, for guides.
std::vector<PointerInput> pointer_way(const Plan& plan);

/// The pose as a PNG, with guides that show the pointer's `way`.
std::string guided_png(const Plan& plan, const Background& background, const Pose& pose,
                       std::span<const PointerInput> way);

/// Writes a PNG, and returns its size.
std::int64_t render_still(const Plan& plan, const StillJob& job, const std::filesystem::path& path);

}  // namespace letterstrings
