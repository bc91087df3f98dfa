#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace letterstrings {

/// The entries of a list, one for each line. If `source` is named as a table, they are the cells of
/// its only column, or of the one that is headed "name". Refuses any other table, whose other
/// columns may be private, and a list that is empty or too long.
std::vector<PlacedText> read_names(std::string_view text, const std::string& source);

}  // namespace letterstrings
