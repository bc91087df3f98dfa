#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace letterstrings {

/// The first e-mail address in the text, as a part of it. One that is spelled out to hide it from
/// robots counts too, as in "first at example dot org" or "first [at] example.org".
std::optional<std::string_view> find_address(std::string_view text);

/// The text with `stand_in` in place of each e-mail address.
std::string with_addresses_as(std::string_view text, std::string_view stand_in);

/// Whether an account's name is that of a program, such as "renovate[bot]".
bool is_bot(std::string_view name);

}  // namespace letterstrings
