#include "base/strings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

namespace letterstrings {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\u00a0";
  constexpr std::array<std::string_view, 5> kBlanks = {" ", "\t", "\r", "\n", kNoBreakSpace};
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : kBlanks) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    result.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  if (done == 0) return text;
  return result.append(text, done);
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (const auto part = trimmed(text.substr(0, end)); !part.empty()) parts.emplace_back(part);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(take_line(text));
  return lines;
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i > 0) text += separator;
    text += parts[i];
  }
  return text;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 80;
  std::string quoted = "\"";
  while (!text.empty()) {
    if (quoted.size() > kLongest) return quoted + "...\"";
    const std::size_t size = first_character_size(text);
    quoted += escape_controls(text.substr(0, size));
    text.remove_prefix(size);
  }
  return quoted + '"';
}

std::string escape_braces(std::string_view text) {
  std::string result;
  int open = 0;
  for (const char c : text) {
    const bool doubled = c == '{' || (c == '}' && open > 0);
    if (doubled) open += c == '{' ? 1 : -1;
    result.append(doubled ? 2 : 1, c);
  }
  return result;
}

bool is_plain_in_names(char c) { return is_letter(c) || (c >= '-' && c <= '9') || c == '_'; }

bool is_web_address(std::string_view text) {
  constexpr std::size_t kMostBytes = 60;  // A longer one must wrap, as ordinary text does.
  const auto is_plain = [](char c) { return c > ' ' && c != '@'; };
  if (text.size() > kMostBytes || !std::ranges::all_of(text, is_plain)) return false;
  if (text.starts_with("https://") || text.starts_with("http://")) return true;
  const std::string_view host = text.substr(0, text.find('/'));
  const std::size_t dot = host.rfind('.');
  if (dot == std::string_view::npos || dot == 0) return false;
  // Products and files have names such as "Node.js" and "config.toml".
  constexpr auto kFileEndings = std::to_array<std::string_view>(
      {"js", "ts", "py", "md", "txt", "json", "toml", "yaml", "yml", "cpp", "png", "nvim"});
  const std::string_view ending = host.substr(dot + 1);
  return ending.size() >= 2 && std::ranges::all_of(host, is_plain_in_names) &&
         std::ranges::all_of(ending, is_small_letter) &&
         std::ranges::count(kFileEndings, ending) == 0;
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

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
