#pragma once

#include <string_view>
#include <vector>

#include "base/geometry.h"
#include "settings/settings.h"
#include "spec/spec.h"

/// Keys that set other keys: a theme, a kind of scene and a preset.
namespace letterstrings {

/// A key with its value as a user would type it. Themes, presets and defaults are lists of these.
struct KeyText {
  std::string_view key;
  std::string_view value;
};
using KeyTexts = std::vector<KeyText>;

/// How many threads a kind of scene has. A theme colours a lone thread differently.
enum class Threads { kMany, kOne };

struct Theme {
  std::string_view name;
  std::string_view background;
  std::string_view ink;
  std::string_view accent;
  std::string_view pin;
  std::string_view held;
  std::string_view node = "auto";
  std::string_view lone_ink = {};  ///< For a lone thread, if it differs.

  [[nodiscard]] KeyTexts keys(Threads threads) const;
};

const std::vector<Theme>& themes();

/// A kind of scene, and the keys whose defaults it changes.
struct KindRow {
  std::string_view name;
  Kind value;
  Threads threads;
  KeyTexts defaults;
};

const std::vector<KindRow>& kinds();

struct Preset {
  std::string_view name;
  std::string_view size;
  std::string_view fps = "60";
  std::string_view safe_area = "0%, 0%, 0%, 0%";
  bool loop = false;
  std::string_view format = "mp4";
  SiteLimits limits;

  [[nodiscard]] KeyTexts keys() const;
};

const std::vector<Preset>& presets();
/// Null for "none".
const Preset* find_preset(std::string_view name);

/// A GIF stores every letter that moves at all, so its shape and its camera hold still.
bool is_for_a_gif(const Settings& settings);

}  // namespace letterstrings
