#pragma once

#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

namespace letterstrings {

/// Owns a file descriptor; a negative number is none.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] bool is_open() const { return number_ >= 0; }
  /// False, with errno set, if the system reports a late write error.
  bool close() { return !is_open() || ::close(std::exchange(number_, -1)) == 0; }
  /// After a failed read or write: true if it only came too soon, and can now be tried again. A
  /// pipe that another process has made non-blocking does that.
  [[nodiscard]] bool wait_if_busy(short event) const {
    pollfd ready{.fd = number_, .events = event};
    return errno == EAGAIN && poll(&ready, 1, -1) > 0;
  }
  /// Marks the file as in use until it is closed, where the file system has locks. False if it was
  /// removed first.
  [[nodiscard]] bool hold() const {
    flock(number_, LOCK_SH);
    struct stat status {};
    return fstat(number_, &status) != 0 || status.st_nlink > 0;
  }
  /// If it is not, nobody else can hold it until this is closed.
  [[nodiscard]] bool is_held_by_another() const {
    return flock(number_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  }

 private:
  int number_;
};

}  // namespace letterstrings
