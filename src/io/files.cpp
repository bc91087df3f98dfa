#include "io/files.h"

#include <unicode/normalizer2.h>

#include <algorithm>

#include "base/platform.h"
#include "base/strings.h"

namespace letterstrings {

namespace fs = std::filesystem;

bool is_standard_output(const fs::path& path) {
  const std::string& name = path.native();
  return name == "-" || name == "/dev/stdout" || name == "/dev/fd/1";
}

std::string normal_output_name(const std::string& name) {
  return is_standard_output(name) ? "-" : name;
}

bool is_stream(const fs::path& path) {
  std::error_code absent;
  return path == "-" || fs::is_other(fs::status(path, absent));
}

fs::path resolved_path(const fs::path& path) {
  std::error_code ignored;  // Whatever is wrong with the path is reported when it is opened.
  fs::path target = fs::absolute(path, ignored);
  // weakly_canonical leaves a link alone if its target does not exist yet.
  for (int hop = 0; hop < 40 && fs::is_symlink(target, ignored); ++hop) {
    target = target.parent_path() / fs::read_symlink(target, ignored);
  }
  const fs::path canonical = fs::weakly_canonical(target, ignored);
  return canonical.empty() ? target : canonical;
}

fs::path folder_of(const fs::path& file) { return resolved_path(fs::absolute(file).parent_path()); }

fs::path in_real_folder(const fs::path& path) { return folder_of(path) / path.filename(); }

fs::path seen_from(const fs::path& file, const fs::path& path) {
  return path == "-" ? path : in_real_folder(path).lexically_relative(folder_of(file));
}

std::string folded_name(const std::filesystem::path& path) {
  UErrorCode status = U_ZERO_ERROR;
  std::string folded;
  return icu::Normalizer2::getNFCInstance(status)
      ->normalize(icu::UnicodeString::fromUTF8(path.string()).foldCase(), status)
      .toUTF8String(folded);
}

bool suits_windows(const std::filesystem::path& path) {
  return std::ranges::all_of(path, [](const std::filesystem::path& part) {
    const std::string name = lower_case(part.string());
    const std::string stem = name.substr(0, name.find('.'));
    const bool is_port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                         stem.back() >= '1' && stem.back() <= '9';
    const bool is_device =
        is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
    const bool ends_badly =
        name.ends_with(' ') || (name.ends_with('.') && name != "." && name != "..");
    return !is_device && !ends_badly && name.find_first_of("\":<>|*?\\") == std::string::npos;
  });
}

FileStamp stamp_of(const std::filesystem::path& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return {};
  return {static_cast<std::int64_t>(status.st_ino), status.st_size, platform::change_time(status)};
}

}  // namespace letterstrings
