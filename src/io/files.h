#pragma once

#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>

/// Names of files, their stamps and their descriptors.
namespace letterstrings {

/// "-", or one of the system's names for it. Opened by such a name, a file that the shell has put
/// on standard output would be replaced.
bool is_standard_output(const std::filesystem::path& path);
/// "-" for standard output by any name, so that messages and relative links do not depend on which.
std::string normal_output_name(const std::string& name);

/// Standard input or output ("-"), a pipe or a device.
bool is_stream(const std::filesystem::path& path);

/// The file that writing to `path` would reach: absolute, with every link resolved.
std::filesystem::path resolved_path(const std::filesystem::path& path);

/// The folder that `file` is in, with links resolved, since ".." leads out of the real one.
std::filesystem::path folder_of(const std::filesystem::path& file);

/// Absolute, with the links among its folders resolved.
std::filesystem::path in_real_folder(const std::filesystem::path& path);

/// The same for all spellings of a name that macOS or Windows takes for one file: without letter
/// case, and with accents composed.
std::string folded_name(const std::filesystem::path& path);

/// Whether Windows, and so GitHub's upload-artifact, can hold a file of this name.
bool suits_windows(const std::filesystem::path& path);

/// `path` as seen from the folder that `file` is in.
std::filesystem::path seen_from(const std::filesystem::path& file,
                                const std::filesystem::path& path);

/// Changes with any write or replacement, even one that is undone. All zeros if there is no file.
using FileStamp = std::array<std::int64_t, 3>;

FileStamp stamp_of(const std::filesystem::path& file);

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
  /// Whether another process holds the file. If none does, none can until this is closed.
  [[nodiscard]] bool is_held_by_another() const {
    return flock(number_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  }

 private:
  int number_;
};

}  // namespace letterstrings
