#include "base/escape.h"

#include <fmt/format.h>

#include <bit>

namespace letterstrings {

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
