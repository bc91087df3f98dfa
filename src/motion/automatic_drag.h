#pragma once

#include <string>

#include "layout/layout.h"

namespace letterstrings {

/// The script that `auto` stands for, in a clip of this length.
std::string automatic_script(const Settings& settings, const Layout& layout, double seconds);

}  // namespace letterstrings
