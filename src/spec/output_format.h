#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/typed.h"

namespace letterstrings {

enum class Format { kMp4, kPng, kY4m, kGif, kWebm, kMov, kWav };

/// Each name is also the file extension.
inline constexpr auto kFormats = std::to_array<Named<Format>>({
    {"mp4", Format::kMp4},
    {"png", Format::kPng},
    {"y4m", Format::kY4m},
    {"gif", Format::kGif},
    {"webm", Format::kWebm},
    {"mov", Format::kMov},
    {"wav", Format::kWav},
});

inline std::vector<std::string> format_names() { return names_of(kFormats); }

inline std::string name_of(Format format) { return std::string(row_of(kFormats, format).name); }
/// A file of that format, or a folder of PNGs.
inline std::string output_named(const std::string& stem, Format format) {
  return format == Format::kPng ? stem + '/' : stem + '.' + name_of(format);
}

enum class Quality { kDraft, kGood, kBest };

inline constexpr auto kQualities = std::to_array<Named<Quality>>({
    {"draft", Quality::kDraft},
    {"good", Quality::kGood},
    {"best", Quality::kBest},
});

}  // namespace letterstrings
