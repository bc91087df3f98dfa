#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Cutting, joining, quoting and escaping text. Nothing here depends on the locale.
namespace letterstrings {

inline constexpr std::string_view kDigits = "0123456789";

inline bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }
inline bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
inline bool is_letter(char c) { return is_small_letter(c) || is_capital(c); }

/// Without white space at either end, no-break spaces included.
std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// The trimmed parts between separators; empty ones are dropped.
std::vector<std::string> split(std::string_view text, std::string_view separators);
/// Takes the first line off `text`, and returns it without its line break.
std::string_view take_line(std::string_view& text);
/// Without their line breaks. A break at the very end starts no further line.
std::vector<std::string_view> lines_of(std::string_view text);
std::string joined(std::span<const std::string> parts, std::string_view separator);

/// In double quotes for a message: control characters escaped, and cut if long.
std::string in_quotes(std::string_view text);

/// The text that gives `text` when its placeholders are filled in.
std::string escape_braces(std::string_view text);

/// Letters, digits and `-./_`, which need no quoting in a URL or a shell.
bool is_plain_in_names(char c);

/// Whether the text is one short web address and nothing else, with or without "https://".
bool is_web_address(std::string_view text);

/// "1 frame", "2 frames".
std::string counted(std::int64_t count, std::string_view noun);

/// `text` as one line that cannot command a terminal: each control character, a new line too, is
/// spelled out as \x1b or \u009b. A second pass changes nothing.
std::string escape_controls(std::string_view text);

/// `text` without the sequences that colour a terminal, move its cursor or set its title.
std::string without_terminal_codes(std::string_view text);

/// The bytes in the first UTF-8 character of `text`, which is not empty; 1 for a stray byte.
std::size_t first_character_size(std::string_view text);

}  // namespace letterstrings
