#pragma once

#include <filesystem>
#include <functional>

namespace letterstrings {

/// The cores that this process may use, by its affinity and its container's CPU quota.
int available_cores();

/// `cores`, or fewer if the control groups of the system under `root` set a lower CPU quota.
int cores_within_quota(int cores, const std::filesystem::path& root);

/// Runs `work` on `count` threads, the caller's among them, and waits for all. If any throws, calls
/// `stop` so that the others end early, and rethrows the first exception.
void run_workers(int count, const std::function<void()>& work, const std::function<void()>& stop);

/// Calls `work` with each index below `count`, on at most `workers` threads.
void for_each_index(int count, int workers, const std::function<void(int)>& work);

}  // namespace letterstrings
