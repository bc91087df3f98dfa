#pragma once

#include "settings/key_texts.h"

namespace letterstrings {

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

}  // namespace letterstrings
