#pragma once

#include "plan/brief.h"

namespace letterstrings {

/// Warns of what the user gave for the clip to show, but that it never will: a var, a changelog, a
/// shape or a caption. `in_names` are the placeholders that the names of the outputs ask for.
void warn_of_ignored_input(const Brief& brief, const std::set<std::string>& in_names,
                           Diagnostics& diagnostics);

}  // namespace letterstrings
