#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <memory>

#include "base/error.h"

namespace letterstrings {

/// The cores that this process may use, by its affinity and its container's CPU quota.
int available_cores();

/// `cores`, or fewer if the control groups of the system under `root` set a lower CPU quota.
int cores_within_quota(int cores, const std::filesystem::path& root);

/// Lets one thread call off the work of others. Copies share their state.
class Cancellation {
 public:
  void request() const { *requested_ = true; }
  /// Throws if the work has been called off.
  void check() const {
    if (*requested_) fail({}, "the work was cancelled");
  }

 private:
  std::shared_ptr<std::atomic<bool>> requested_ = std::make_shared<std::atomic<bool>>(false);
};

/// Runs `work` on `count` threads, the caller's among them, and waits for all. If any throws, calls
/// `stop` so that the others end early, and rethrows the first exception.
void run_workers(int count, const std::function<void()>& work, const std::function<void()>& stop);

/// Calls `work` with each index below `count`, on at most `workers` threads.
void for_each_index(int count, int workers, const std::function<void(int)>& work);

}  // namespace letterstrings
