#pragma once

#include <string_view>
#include <vector>

#include "base/geometry.h"
#include "settings/key_texts.h"
#include "spec/spec.h"

/// Sets of keys for a site, and what the site accepts.
namespace letterstrings {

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
