#include "render/destination.h"

#include <algorithm>

#include "base/strings.h"
#include "encode/sink.h"
#include "io/files.h"

namespace letterstrings {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& path) {
  const std::string dotted = lower_case(path.extension().string());
  return dotted.empty() ? dotted : dotted.substr(1);
}

}  // namespace

Format clip_format(const fs::path& path, const Settings& settings, bool forced) {
  const Place place{path.string()};
  if (path.empty()) refuse({"--output"}, "the name is empty");
  const std::vector<std::string> names = format_names();
  const auto named = std::find(names.begin(), names.end(), extension_of(path));
  std::error_code absent;
  Format format = settings.output.format;
  if (path.has_filename() && fs::is_directory(path, absent)) {
    refuse(place, "this is a folder; name a file, or write {}/ for PNG frames", path.string());
  }
  if (!path.has_filename()) {
    if (forced && format != Format::kPng)
      refuse(place, "a folder takes PNG frames; name a file for {}", name_of(format));
    format = Format::kPng;
  } else if (!forced && named != names.end()) {
    format = row_named(*named, kFormats, "format", place).value;
  } else if (!forced && !is_stream(path)) {
    refuse(place, "the name does not tell the format; end it in one of .{}, or give --format",
           joined(names, ", ."));
  }
  if (format == Format::kPng && !FramePattern::parse(path) && !is_stream(path)) {
    refuse(place,
           "one PNG cannot hold a clip; use \"letterstrings still\" for a picture, or a pattern "
           "such as frames/%05d.png");
  }
  return format;
}

void check_still_path(const fs::path& path) {
  if (extension_of(path) != "png" && !is_stream(path)) {
    refuse({path.string()}, "this is written as a PNG; end its name in .png");
  }
}

void ProtectedFiles::add(const fs::path& input) {
  if (!input.empty() && !is_stream(input)) by_real_path_.emplace(resolved_path(input), input);
}

void ProtectedFiles::refuse_overwriting(const fs::path& output, bool is_sequence) const {
  if (output.empty() || output == "-" || by_real_path_.empty()) return;
  std::vector<fs::path> files = {output};
  if (const auto pattern = FramePattern::parse(output); pattern && is_sequence) {
    for (const int number : pattern->existing()) files.push_back(pattern->file(number));
  }
  for (const fs::path& file : files) {
    if (const auto input = by_real_path_.find(resolved_path(file)); input != by_real_path_.end()) {
      refuse({file.string()}, "this would overwrite the input {}; choose another name",
             input->second.string());
    }
  }
}

}  // namespace letterstrings
