#include "io/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <mutex>
#include <set>

#include "base/error.h"
#include "io/files.h"

namespace letterstrings {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTemporarySuffix = ".part";

struct Temporaries {
  std::mutex mutex;
  std::set<fs::path> paths;
  int serial = 0;
};

Temporaries& temporaries() {
  // Never destroyed: a signal may arrive while the process is exiting.
  static auto* const all = new Temporaries;
  return *all;
}

}  // namespace

std::string temporary_prefix(const fs::path& path) {
  return "." + path.filename().string().substr(0, NAME_MAX - 32) + ".";
}

std::optional<std::string> prefix_of_temporary(const fs::path& path) {
  if (path.extension() != kTemporarySuffix) return std::nullopt;
  return path.stem().stem().string() + ".";
}

OutputFile::OutputFile(const fs::path& path)
    : name_(is_standard_output(path) ? "standard output" : path) {
  const bool standard = is_standard_output(path);
  struct stat existing {};
  const bool exists = !standard && stat(path.c_str(), &existing) == 0;
  if (!standard && !exists && errno != ENOENT) give_up(errno);
  if (exists && S_ISDIR(existing.st_mode)) refuse({name_}, "this is a folder; name a file");
  if (standard || (exists && !S_ISREG(existing.st_mode))) {
    file_ = Descriptor(standard ? dup(STDOUT_FILENO) : open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!file_.is_open()) give_up(errno);
    return;
  }
  if (exists && access(path.c_str(), W_OK) != 0) give_up(errno);
  target_ = resolved_path(path);
  if (target_.filename().string().size() > NAME_MAX) give_up(ENAMETOOLONG);
  std::error_code error;
  fs::create_directories(target_.parent_path(), error);
  if (error) give_up(error.value());
  open_temporary();
  if (exists) fchmod(file_.number(), existing.st_mode & 0777);
}

void OutputFile::open_temporary() {
  const std::lock_guard lock(temporaries().mutex);
  while (!file_.is_open()) {
    temporary_ =
        target_.parent_path() / fmt::format("{}{}-{}{}", temporary_prefix(target_), getpid(),
                                            temporaries().serial++, kTemporarySuffix);
    file_ = Descriptor(open(temporary_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file_.is_open() && errno != EEXIST) give_up(errno);
    if (file_.is_open() && !file_.hold()) file_.close();
  }
  temporaries().paths.insert(temporary_);
}

OutputFile::~OutputFile() {
  const std::lock_guard lock(temporaries().mutex);
  if (temporaries().paths.erase(temporary_) > 0) unlink(temporary_.c_str());
}

void OutputFile::give_up(int code) const { fail({name_}, "cannot write: {}", system_reason(code)); }

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(file_.number(), bytes.data(), bytes.size());
    if (count < 0 && file_.wait_if_busy(POLLOUT)) continue;
    if (count < 0) give_up(errno);
    bytes.remove_prefix(count);
    offset_ += count;
  }
  size_ = std::max(size_, offset_);
}

void OutputFile::seek(std::int64_t offset) {
  if (lseek(file_.number(), offset, SEEK_SET) < 0) give_up(errno);
  offset_ = offset;
}

void OutputFile::commit(Sync sync) {
  const bool durable = sync == Sync::kNow && !temporary_.empty();
  if (durable && fsync(file_.number()) != 0 && errno != EINVAL) give_up(errno);
  const Descriptor held(dup(file_.number()));  // Holds off `remove_if_abandoned` until the rename.
  if (!file_.close()) give_up(errno);
  if (temporary_.empty()) return;
  std::unique_lock lock(temporaries().mutex);
  if (rename(temporary_.c_str(), target_.c_str()) != 0) give_up(errno);
  temporaries().paths.erase(temporary_);
  lock.unlock();
  if (durable) sync_folder_of(target_);
}

void sync_folder_of(const fs::path& file) {
  const Descriptor folder(
      open(resolved_path(file).parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (folder.is_open()) fsync(folder.number());
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

void remove_if_abandoned(const fs::path& temporary) {
  const Descriptor file(open(temporary.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC));
  if (file.is_open() && !file.is_held_by_another()) unlink(temporary.c_str());
}

void abandon_output_files() {
  temporaries().mutex.lock();
  for (const fs::path& path : temporaries().paths) unlink(path.c_str());
}

}  // namespace letterstrings
