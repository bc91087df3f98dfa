#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace letterstrings {

/// The entries of a list of words. From a list of people, in any of its usual forms, they are the
/// names alone, each once and without bots; a notice says if anything was left out. No entry holds
/// an e-mail address. Refuses a table with no column of names, whose other columns may be private,
/// and a list that is empty or too long.
std::vector<PlacedText> read_names(std::string_view text, const std::string& source,
                                   Diagnostics& diagnostics);

}  // namespace letterstrings
