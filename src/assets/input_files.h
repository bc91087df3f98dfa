#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "settings/settings.h"

namespace letterstrings {

/// Each with the key that names it, and whatever chooses a part of it.
using InputFiles = std::vector<std::pair<std::string, std::filesystem::path>>;

/// Every file that these settings name, in a fixed order.
InputFiles input_files(const Settings& settings);

}  // namespace letterstrings
