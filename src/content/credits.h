#pragma once

#include <string>

#include "content/tokens.h"

namespace letterstrings {

/// Takes out of an item what was not meant to be read as part of it: references to issues and
/// commits, thanks, and addresses. Returns the first person who was credited, if any.
std::string take_credits(Tokens& tokens);

}  // namespace letterstrings
