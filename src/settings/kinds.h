#pragma once

#include "settings/settings.h"
#include "settings/themes.h"

namespace letterstrings {

/// A kind of scene, and the keys whose defaults it changes.
struct KindRow {
  std::string_view name;
  Kind value;
  Threads threads;
  KeyTexts defaults;
};

const std::vector<KindRow>& kinds();

}  // namespace letterstrings
