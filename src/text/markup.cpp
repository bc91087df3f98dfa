#include "text/markup.h"

#include <algorithm>

#include "base/strings.h"

namespace letterstrings {
namespace {

bool is_gap(char c) { return c == ' ' || c == '\n' || c == '\t'; }

std::size_t run_of(char c, std::string_view text, std::size_t at) {
  return std::min(text.find_first_not_of(c, at), text.size()) - at;
}

/// A sign as it is typed, and the mark that stands for it.
struct MarkupSign {
  char typed = 0;
  std::string_view mark;
};

constexpr MarkupSign kStar{'*', kEmphasisMark};
constexpr MarkupSign kBacktick{'`', kCodeMark};

/// The length of the marked code that starts here and that this sign does not act in; else 0.
std::size_t code_at(std::string_view text, std::size_t at, MarkupSign sign) {
  if (sign.mark == kCodeMark || !text.substr(at).starts_with(kCodeMark)) return 0;
  const std::size_t end = text.find(kCodeMark, at + 1);
  return end == std::string_view::npos ? 0 : end + kCodeMark.size() - at;
}

std::string read_pairs(std::string_view typed, MarkupSign sign) {
  std::string text;
  std::size_t open_at = 0;  // In `text`.
  std::size_t open_signs = 0;
  for (std::size_t at = 0; at < typed.size();) {
    const std::size_t slashes = run_of('\\', typed, at);
    const std::size_t signs = run_of(sign.typed, typed, at + slashes);
    if (signs == 0) {
      const auto plain = std::max<std::size_t>({slashes, code_at(typed, at, sign), 1});
      text += typed.substr(at, plain);
      at += plain;
      continue;
    }
    text.append(slashes / 2, '\\');
    at += slashes;
    if (slashes % 2 == 1) {
      text += typed[at++];
      continue;
    }
    const bool closes = open_signs == signs && !is_gap(text.back());
    at += signs;
    if (closes) {
      text.replace(open_at, open_signs, sign.mark);
      text += sign.mark;
      open_signs = 0;
      continue;
    }
    if (at < typed.size() && !is_gap(typed[at])) {
      open_at = text.size();
      open_signs = signs;
    }
    text.append(signs, sign.typed);
  }
  return text;
}

std::string write_pairs(std::string_view marked, MarkupSign sign) {
  std::string typed;
  for (std::size_t at = 0; at < marked.size(); ++at) {
    if (const std::size_t code = code_at(marked, at, sign); code > 0) {
      typed += marked.substr(at, code);
      at += code - 1;
      continue;
    }
    const bool is_mark = marked.substr(at).starts_with(sign.mark);
    if (is_mark || marked[at] == sign.typed) {
      std::size_t slashes = 0;
      while (slashes < at && marked[at - slashes - 1] == '\\') ++slashes;
      typed.append(slashes + (is_mark ? 0 : 1), '\\');
    }
    typed += is_mark ? sign.typed : marked[at];
    if (is_mark) at += sign.mark.size() - 1;
  }
  return typed;
}

std::string tidy_pairs(std::string_view marked, MarkupSign sign) {
  std::string text;
  bool wanted = false;
  bool open = false;
  std::size_t words_end = 0;  // In `text`, after its last character that is no gap.
  for (std::size_t at = 0; at < marked.size(); ++at) {
    if (marked.substr(at).starts_with(sign.mark)) {
      wanted = !wanted;
      at += sign.mark.size() - 1;
      continue;
    }
    if (!is_gap(marked[at]) && open != wanted) {
      text.insert(open ? words_end : text.size(), sign.mark);
      open = wanted;
    }
    text += marked[at];
    if (!is_gap(marked[at])) words_end = text.size();
  }
  if (open) text.insert(words_end, sign.mark);
  return text;
}

}  // namespace

std::string read_markup(std::string_view typed) {
  return read_pairs(read_pairs(typed, kBacktick), kStar);
}

std::string write_markup(std::string_view marked) {
  return write_pairs(write_pairs(marked, kStar), kBacktick);
}

std::string tidy_markup(std::string_view marked) {
  return tidy_pairs(tidy_pairs(marked, kBacktick), kStar);
}

std::string without_markup(std::string marked) {
  return replaced(replaced(std::move(marked), kEmphasisMark, ""), kCodeMark, "");
}

}  // namespace letterstrings
