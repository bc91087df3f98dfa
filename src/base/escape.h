#pragma once

#include <string>
#include <string_view>

namespace letterstrings {

/// `text` as one line that cannot command a terminal: each control character, a new line too, is
/// spelled out as \x1b or \u009b. A second pass changes nothing.
std::string escape_controls(std::string_view text);

/// `text` without the sequences that colour a terminal, move its cursor or set its title.
std::string without_terminal_codes(std::string_view text);

/// The bytes in the first UTF-8 character of `text`, which is not empty; 1 for a stray byte.
std::size_t first_character_size(std::string_view text);

}  // namespace letterstrings
