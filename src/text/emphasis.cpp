#include "text/emphasis.h"

#include <algorithm>

namespace letterstrings {
namespace {

bool is_gap(char c) { return c == ' ' || c == '\n' || c == '\t'; }

std::size_t run_of(char c, std::string_view text, std::size_t at) {
  return std::min(text.find_first_not_of(c, at), text.size()) - at;
}

}  // namespace

std::string read_stars(std::string_view typed) {
  std::string text;
  std::size_t open_at = 0;  // In `text`.
  std::size_t open_stars = 0;
  for (std::size_t at = 0; at < typed.size();) {
    const std::size_t slashes = run_of('\\', typed, at);
    const std::size_t stars = run_of('*', typed, at + slashes);
    if (stars == 0) {
      text += typed.substr(at, std::max<std::size_t>(slashes, 1));
      at += std::max<std::size_t>(slashes, 1);
      continue;
    }
    text.append(slashes / 2, '\\');
    at += slashes;
    if (slashes % 2 == 1) {
      text += typed[at++];
      continue;
    }
    const bool closes = open_stars == stars && !is_gap(text.back());
    at += stars;
    if (closes) {
      text.replace(open_at, open_stars, kEmphasisMark);
      text += kEmphasisMark;
      open_stars = 0;
      continue;
    }
    if (at < typed.size() && !is_gap(typed[at])) {
      open_at = text.size();
      open_stars = stars;
    }
    text.append(stars, '*');
  }
  return text;
}

std::string write_stars(std::string_view marked) {
  std::string typed;
  for (std::size_t at = 0; at < marked.size(); ++at) {
    const bool is_mark = marked.substr(at).starts_with(kEmphasisMark);
    if (is_mark || marked[at] == '*') {
      std::size_t slashes = 0;
      while (slashes < at && marked[at - slashes - 1] == '\\') ++slashes;
      typed.append(slashes + (is_mark ? 0 : 1), '\\');
    }
    typed += is_mark ? '*' : marked[at];
    if (is_mark) at += kEmphasisMark.size() - 1;
  }
  return typed;
}

std::string tidy_emphasis(std::string_view marked) {
  std::string text;
  bool wanted = false;
  bool open = false;
  std::size_t words_end = 0;  // In `text`, after its last character that is no gap.
  for (std::size_t at = 0; at < marked.size(); ++at) {
    if (marked.substr(at).starts_with(kEmphasisMark)) {
      wanted = !wanted;
      at += kEmphasisMark.size() - 1;
      continue;
    }
    if (!is_gap(marked[at]) && open != wanted) {
      text.insert(open ? words_end : text.size(), kEmphasisMark);
      open = wanted;
    }
    text += marked[at];
    if (!is_gap(marked[at])) words_end = text.size();
  }
  if (open) text.insert(words_end, kEmphasisMark);
  return text;
}

}  // namespace letterstrings
