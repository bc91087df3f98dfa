#pragma once

#include <string_view>
#include <vector>

#include "base/geometry.h"
#include "settings/key_texts.h"

/// Sets of keys for a site, and what the site accepts.
namespace letterstrings {

/// What a site accepts; 0 is no limit.
struct SiteLimits {
  double least_seconds = 0;
  double most_seconds = 0;
  double least_fps = 0;
  double most_fps = 0;
  double least_megabytes = 0;
  double most_megabytes = 0;
  double most_gif_megabytes = 0;
  double most_megabits_per_second = 0;
  int most_gif_frames = 0;
  Size largest_picture;  ///< Lying down; the same upright is accepted too.
};

struct Preset {
  std::string_view name;
  std::string_view size;
  std::string_view fps = "60";
  std::string_view safe_area = "0%, 0%, 0%, 0%";
  double room = 0.8;  ///< The proportions of what the margins and the safe area leave.
  bool loop = false;
  std::string_view format = "mp4";
  SiteLimits limits;

  [[nodiscard]] KeyTexts keys() const;
};

const std::vector<Preset>& presets();
/// Null for "none".
const Preset* find_preset(std::string_view name);

}  // namespace letterstrings
