#pragma once

#include <string_view>

namespace letterstrings {

std::string_view program_version();

}  // namespace letterstrings
