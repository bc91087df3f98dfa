#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace letterstrings {

/// The entries of a list, before repeats and bots are left out.
struct Listing {
  std::vector<PlacedText> entries;
  bool is_of_people = false;
};

/// The people in a file such as AUTHORS, by name alone. The lines of a list of anything else stay
/// as they are, but for any e-mail address.
Listing read_lines_of_list(std::string_view text, const std::string& source);

/// The name in a text such as "Ann Lee <ann@example.org>", or in a cell of a table.
std::string without_address(std::string_view text);

}  // namespace letterstrings
