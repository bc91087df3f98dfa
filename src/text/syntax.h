#pragma once

#include <string_view>
#include <vector>

#include "base/code_colors.h"

namespace letterstrings {

/// A role for each byte of the code, whose lines end in "\n". In an unknown language, all are
/// plain. `language` is as a fence names it, or the ending of a file.
std::vector<CodeRole> code_roles(std::string_view code, std::string_view language);

/// The same for any text that is to look like code. If the language is unknown, a text with many
/// brackets is taken for a kin of C, and in any other each word has a role that its letters decide.
std::vector<CodeRole> roles_for_any_text(std::string_view text, std::string_view language);

}  // namespace letterstrings
