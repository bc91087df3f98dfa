#pragma once

#include <functional>

namespace letterstrings {

/// The cores that this process may use.
int available_cores();

/// Runs `work` on `count` threads, the caller's among them, and waits for all. If any throws, calls
/// `stop` so that the others end early, and rethrows the first exception.
void run_workers(int count, const std::function<void()>& work, const std::function<void()>& stop);

/// Calls `work` with each index below `count`, on at most `workers` threads.
void for_each_index(int count, int workers, const std::function<void(int)>& work);

}  // namespace letterstrings
