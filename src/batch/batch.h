#pragma once

#include <functional>

#include "batch/clip_list.h"
#include "batch/reports.h"

namespace letterstrings {

struct BatchJob {
  Reports reports;
  bool resume = false;
  int jobs = 1;
  bool strict = false;
  /// Called once, when everything is checked and before the first clip.
  std::function<void()> on_checked = [] {};
  /// Clips done, counting parts of those under way, and clips in all. One call at a time.
  std::function<void(double, int)> on_progress = [](double, int) {};
};

struct BatchResult {
  Manifest manifest;
  int kept = 0;  ///< Clips that --resume found whole.
};

/// A clip that fails has its error in the manifest, and the rest are made.
BatchResult run_batch(const BatchOrder& order, const BatchJob& job, Diagnostics& diagnostics);

}  // namespace letterstrings
