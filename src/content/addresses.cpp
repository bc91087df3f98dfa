/// An address is a word, a sign for "at", and a host of two or more labels, the last of which is
/// all letters. The text is cut into the words that an address can be made of, and each run of
/// them is tried against that pattern, with the signs written or spelled out.
#include "content/addresses.h"

#include <algorithm>
#include <vector>

#include "base/strings.h"
#include "content/words.h"

namespace letterstrings {
namespace {

/// "icon@2x.png" is a file, and "pkg@1.x" a version.
constexpr WordSet kFileEndings("png, jpg, jpeg, gif, svg, webp, avif, js, ts, css, json, service");
/// "More at example.org" names a site. So does a word in -ed or -ing before "at".
constexpr WordSet kWordsBeforeSites(
    "available, live, lives, now, docs, documentation, is, are, us, it, them, more, online, look, "
    "up, out, site, website, here, found, details, demo, page, point, points, server, api");
constexpr WordSet kBots(
    "dependabot, renovate, github-actions, github actions, github action, greenkeeper, bors, "
    "imgbot, imgbotapp, allcontributors, pre-commit-ci, weblate, hosted weblate, copilot, mergify");

bool is_in_words(char c) {
  return is_letter(c) || is_digit(c) || !is_ascii(c) || consists_of({&c, 1}, ".-_+%'");
}

/// Runs of the characters of an address, and each "@" by itself.
std::vector<std::string_view> pieces_of(std::string_view text) {
  std::vector<std::string_view> pieces;
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at;
    while (end < text.size() && is_in_words(text[end])) ++end;
    if (end > at || text[at] == '@') pieces.push_back(text.substr(at, std::max(end, at + 1) - at));
    at = std::max(end, at + 1);
  }
  return pieces;
}

std::string_view from_to(std::string_view first, std::string_view last) {
  return {first.data(), last.data() + last.size()};
}

std::string_view gap_between(std::string_view first, std::string_view second) {
  return {first.data() + first.size(), second.data()};
}

bool spells(std::string_view piece, std::string_view sign) {
  const std::vector<std::string> letters = split(lower_case(piece), "_-");
  return letters.size() == 1 && letters.front() == sign;
}

/// Whether the piece ends a host. It needs no dot of its own after a spelled one.
bool ends_host(std::string_view piece, bool needs_dot) {
  const std::size_t dot = piece.rfind('.');
  if (needs_dot && dot == std::string_view::npos) return false;
  const std::string_view last = piece.substr(dot + 1);
  return last.size() >= 2 && std::ranges::none_of(last, is_digit) && !kFileEndings.has(last);
}

std::string_view without_stop(std::string_view piece) {
  return piece.substr(0, piece.find_last_not_of(".'_-") + 1);
}

/// The address whose sign for "at" is `pieces[sign]`.
std::optional<std::string_view> address_at(const std::vector<std::string_view>& pieces,
                                           std::size_t sign) {
  const std::string_view before = gap_between(pieces[sign - 1], pieces[sign]);
  const std::string_view after = gap_between(pieces[sign], pieces[sign + 1]);
  const bool is_written = pieces[sign] == "@";
  // "Thanks @first.last" has a handle, and "org/@scope" a path.
  if (before.empty() != after.empty() && is_written) return std::nullopt;
  if (!(before.empty() || consists_of(before, " \t[({<")) ||
      !(after.empty() || consists_of(after, " \t])}>")))
    return std::nullopt;
  std::size_t first = sign - 1;
  while (first >= 2 && spells(pieces[first - 1], "dot")) first -= 2;
  std::size_t last = sign + 1;
  while (last + 2 < pieces.size() && spells(pieces[last + 1], "dot")) last += 2;
  const std::string_view host_end = without_stop(pieces[last]);
  const bool has_spelled_dot = last > sign + 1;
  if (!ends_host(host_end, /*needs_dot=*/!has_spelled_dot)) return std::nullopt;
  const std::string_view user = pieces[sign - 1];
  const bool is_prose = kWordsBeforeSites.has(user) || user.ends_with("ing") ||
                        (user.size() > 5 && user.ends_with("ed")) || host_end.starts_with("www.");
  if (pieces[sign] == "at" && before == " " && !has_spelled_dot && is_prose) return std::nullopt;
  return from_to(pieces[first], host_end);
}

/// "first_at_example.org" and "first-at-example-dot-org" are one piece.
bool is_joined_address(std::string_view piece) {
  const std::string small = lower_case(without_stop(piece));
  const std::size_t sign = std::min(small.find("_at_"), small.find("-at-"));
  if (sign == std::string::npos || sign == 0) return false;
  constexpr WordSet kCommonEndings("com, org, net, edu, io, de, uk, fr, dev");
  const std::string host = replaced(replaced(small.substr(sign), "_dot_", "."), "-dot-", ".");
  return host.find('.') != std::string::npos &&
         kCommonEndings.has(host.substr(host.rfind('.') + 1));
}

std::vector<std::string_view> addresses_in(std::string_view text) {
  const std::vector<std::string_view> pieces = pieces_of(text);
  std::vector<std::string_view> found;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    std::optional<std::string_view> address;
    if (is_joined_address(pieces[i])) address = without_stop(pieces[i]);
    if (i > 0 && i + 1 < pieces.size() &&
        (pieces[i] == "@" || (pieces[i].size() <= 6 && spells(pieces[i], "at"))))
      address = address_at(pieces, i);
    if (!address) continue;
    if (!found.empty() && address->data() < found.back().data() + found.back().size()) {
      if (address->end() > found.back().end()) found.back() = from_to(found.back(), *address);
    } else {
      found.push_back(*address);
    }
  }
  return found;
}

}  // namespace

std::optional<std::string_view> find_address(std::string_view text) {
  const std::vector<std::string_view> found = addresses_in(text);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::string with_addresses_as(std::string_view text, std::string_view stand_in) {
  std::string kept;
  const char* from = text.data();
  for (const std::string_view address : addresses_in(text)) {
    kept.append(from, address.data()).append(stand_in);
    from = address.data() + address.size();
  }
  return kept.append(from, text.data() + text.size());
}

bool is_bot(std::string_view name) {
  const std::string small = lower_case(name.substr(name.starts_with('@') ? 1 : 0));
  return small.ends_with("[bot]") || small.ends_with("-bot") || small.ends_with("_bot") ||
         kBots.has(small) ||
         (small.ends_with(" bot") && kBots.has(small.substr(0, small.size() - 4)));
}

}  // namespace letterstrings
