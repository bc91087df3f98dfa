#pragma once

#include <string>

namespace letterstrings {

/// letterstrings(1), in roff.
std::string manual_page();

}  // namespace letterstrings
