#include "base/platform.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <string_view>
#include <thread>

#ifdef __APPLE__
#include <crt_externs.h>
#else
#include <malloc.h>
#include <sched.h>
#include <cstdlib>
#include <memory>
#endif

namespace letterstrings::platform {
namespace {

std::int64_t nanoseconds_of(const timespec& time) {
  return std::int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
}

}  // namespace

#ifdef __GLIBC__

void keep_freed_pictures() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

void share_one_heap() { mallopt(M_ARENA_MAX, 1); }

#else

void keep_freed_pictures() {}
void share_one_heap() {}

#endif

#ifdef __APPLE__

int allowed_cores() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }
void ask_for_large_pages(void* /*memory*/, std::size_t /*bytes*/) {}
std::int64_t change_time(const struct stat& status) { return nanoseconds_of(status.st_ctimespec); }
const char* opener() { return "open"; }
char** users_environment() { return *_NSGetEnviron(); }

#else

int allowed_cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void ask_for_large_pages(void* memory, std::size_t bytes) {
  constexpr std::size_t kPage = 2 << 20;
  if (std::align(kPage, kPage, memory, bytes) != nullptr)
    madvise(memory, bytes / kPage * kPage, MADV_HUGEPAGE);
}

std::int64_t change_time(const struct stat& status) { return nanoseconds_of(status.st_ctim); }

const char* opener() {
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY"}) {
    if (const char* value = std::getenv(name); value != nullptr && *value != '\0')
      return "xdg-open";
  }
  return nullptr;
}

char** users_environment() {
  // packaging/launcher.cpp puts its variables first, and this one after them.
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (std::string_view(*entry).starts_with("LETTERSTRINGS_ARCHIVE=")) return entry + 1;
  }
  return environ;
}

#endif

}  // namespace letterstrings::platform
