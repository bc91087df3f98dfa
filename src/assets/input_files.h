#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "settings/settings.h"

namespace letterstrings {

/// Every file that a scene reads, in a fixed order, each with the key that names it and
/// whatever chooses a part of it.
std::vector<std::pair<std::string, std::filesystem::path>> input_files(const Settings& settings);

}  // namespace letterstrings
