#include "base/escape.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace letterstrings {
namespace {

constexpr char kEscape = '\x1b';

/// What follows the sequence whose escape character stood just before `text`; see ECMA-48.
std::string_view after_sequence(std::string_view text) {
  const auto skip = [&](char low, char high, std::size_t most) {
    for (; most > 0 && !text.empty() && text.front() >= low && text.front() <= high; --most)
      text.remove_prefix(1);
  };
  if (text.substr(0, 1).find_first_of("]PX^_") == 0) {
    // A title or a link. If it has lost its end, it stops with its line.
    const std::size_t end = std::min(text.find_first_of("\a\x1b\n"), text.size());
    return text.substr(text.substr(end).starts_with('\a') ? end + 1 : end);
  }
  const bool has_parameters = text.starts_with('[');
  if (has_parameters) text.remove_prefix(1);
  skip(' ', has_parameters ? '?' : '/', text.size());
  skip('0', '~', 1);
  return text;
}

}  // namespace

std::string without_terminal_codes(std::string_view text) {
  std::string words;
  for (std::size_t at = text.find(kEscape); at != std::string_view::npos; at = text.find(kEscape)) {
    words += text.substr(0, at);
    text = after_sequence(text.substr(at + 1));
  }
  return words += text;
}

std::size_t first_character_size(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0xc2 || lead > 0xf4) return 1;
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  for (std::size_t i = 1; i < size; ++i) {
    if (i == text.size() || (static_cast<unsigned char>(text[i]) & 0xc0) != 0x80) return 1;
  }
  return size;
}

std::string escape_controls(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::string_view character = text.substr(0, first_character_size(text));
    text.remove_prefix(character.size());
    const auto last = static_cast<unsigned char>(character.back());
    // A stray byte from 0x80 to 0x9f is a control to a terminal that is not set to UTF-8.
    const bool control = last < 0x20 || (last >= 0x7f && last < 0xa0);
    if (control && character.size() == 1) {
      plain += fmt::format("\\x{:02x}", last);
    } else if (control && character.front() == '\xc2') {
      plain += fmt::format("\\u{:04x}", last);
    } else {
      plain += character;
    }
  }
  return plain;
}

}  // namespace letterstrings
