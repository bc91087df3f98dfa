#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace letterstrings {

/// Reads "1-100,250", in the order given. Refuses a seed that is listed twice.
std::vector<std::uint32_t> parse_seeds(std::string_view text);

}  // namespace letterstrings
