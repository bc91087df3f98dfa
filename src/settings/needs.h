#pragma once

#include <string>

#include "settings/settings.h"

/// What a scene asks of whoever uses it.
namespace letterstrings {

/// The flags that would meet one of a scene's `needs`, as in "--text or --text-file".
std::string flags_for_need(const std::string& need);

void refuse_unmet_needs(const Settings& settings);

}  // namespace letterstrings
