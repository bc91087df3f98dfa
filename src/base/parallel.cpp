#include "base/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace letterstrings {

int available_cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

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
