#pragma once

#include <string>
#include <vector>

namespace letterstrings {

enum class Format { kMp4, kPng, kY4m, kGif, kWebm, kMov };

/// In the order of Format. Each is also the file extension.
inline std::vector<std::string> format_names() {
  return {"mp4", "png", "y4m", "gif", "webm", "mov"};
}

inline std::string name_of(Format format) {
  return format_names()[static_cast<std::size_t>(format)];
}

enum class Quality { kDraft, kGood, kBest };

}  // namespace letterstrings
