#pragma once

#include <span>
#include <string>
#include <vector>

#include "content/markdown.h"

namespace letterstrings {

/// A word, a bracket or a punctuation mark of a changelog's item.
struct Token {
  enum class Kind {
    kWord,
    kMark,       ///< A bracket, a dash, or punctuation that ends a word.
    kCode,       ///< Never taken apart, and never mistaken for anything below.
    kReference,  ///< To an issue, a commit or a page: "#315", "ab12cd3", a URL.
    kAdvisory,   ///< "CVE-2026-1234", which is a reference in brackets and a name in a sentence.
    kHandle,     ///< "@ann", which may also be a word, as "@container" is.
    kPerson,     ///< Part of a link to somebody's page.
    kAddress,    ///< Stands for an e-mail address, which it does not hold.
  };

  Kind kind = Kind::kWord;
  std::string text{};  ///< Never empty.
  bool follows_space = false;
  bool is_emphasised = false;

  /// Whether it is one of these one-character marks.
  [[nodiscard]] bool is_mark(std::string_view marks) const {
    return kind == Kind::kMark && text.size() == 1 && marks.find(text[0]) != std::string_view::npos;
  }
  [[nodiscard]] bool is_dash() const {
    return kind == Kind::kMark && (text == "-" || text == "--" || text == "–" || text == "—");
  }
};

using Tokens = std::vector<Token>;

/// The start of a paragraph as tokens. reStructuredText's roles and links are understood.
Tokens tokens_of(std::span<const MarkdownSpan> spans);

std::string text_of(std::span<const Token> tokens);

/// As `plain_words` gives them.
std::vector<std::string> words_of(std::span<const Token> tokens);

/// The index of the bracket that closes the one at `open`; `tokens.size()` if there is none.
std::size_t closing_bracket(std::span<const Token> tokens, std::size_t open);

/// Whether the token at `index` is the mark that ends a sentence.
bool ends_sentence(std::span<const Token> tokens, std::size_t index);

}  // namespace letterstrings
