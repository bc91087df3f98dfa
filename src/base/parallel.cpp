#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <exception>
#include <fstream>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "base/platform.h"
#include "base/strings.h"

namespace letterstrings {

namespace {

namespace fs = std::filesystem;

/// The cores that one control group's quota is worth; none if it sets no quota.
std::optional<double> quota_of(const fs::path& group) {
  double quota = 0;  // Microseconds, as is the period. No limit is "max" or -1.
  double period = 0;
  std::ifstream(group / "cpu.max") >> quota >> period;
  std::ifstream(group / "cpu.cfs_quota_us") >> quota;
  std::ifstream(group / "cpu.cfs_period_us") >> period;
  return quota > 0 && period > 0 ? std::optional(quota / period) : std::nullopt;
}

}  // namespace

int cores_within_quota(int cores, const fs::path& root) {
  double allowed = cores;
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is "number:controllers:path"; version 2 of cgroups lists no controllers.
  for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                              std::getline(groups, controllers, ':') &&
                                              std::getline(groups, path);) {
    if (!controllers.empty() && std::ranges::count(split(controllers, ","), "cpu") == 0) continue;
    // Every group above limits this one too. A container may see only the top one.
    fs::path group = root / "sys/fs/cgroup" / (controllers.empty() ? "" : "cpu");
    for (const fs::path& part : fs::path("." + path))
      allowed = std::min(allowed, quota_of(group /= part).value_or(allowed));
  }
  return static_cast<int>(std::ceil(allowed));
}

int available_cores() { return cores_within_quota(platform::allowed_cores(), "/"); }

void run_workers(int count, const std::function<void()>& work, const std::function<void()>& stop) {
  std::mutex mutex;
  std::exception_ptr first;
  const auto guarded = [&] {
    try {
      work();
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (!first) first = std::current_exception();
      stop();
    }
  };
  {
    std::vector<std::jthread> threads;
    for (int i = 1; i < count; ++i) threads.emplace_back(guarded);
    guarded();
  }
  if (first) std::rethrow_exception(first);
}

void for_each_index(int count, int workers, const std::function<void(int)>& work) {
  std::atomic<int> next = 0;
  run_workers(
      std::min(count, workers),
      [&] {
        for (int index = next++; index < count; index = next++) work(index);
      },
      [&] { next = count; });
}

}  // namespace letterstrings
