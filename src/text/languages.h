#pragma once

#include <string_view>

namespace letterstrings {

/// What the lexer must know of a programming language. Each list has a space between its entries.
struct Language {
  enum Habit : unsigned {
    kBlockComments = 1U << 0,
    kTripleQuotes = 1U << 1,
    kDirectives = 1U << 2,  ///< A line may start with "#include".
    kDecorators = 1U << 3,  ///< "@name".
    kLifetimes = 1U << 4,   ///< An apostrophe may start a name.
    kRegexes = 1U << 5,     ///< Between slashes.
    kCapitalTypes = 1U << 6,
    kAnyCase = 1U << 7,
    kBareWords = 1U << 8,  ///< A word runs to the next space, with any signs in it.
    kCommands = 1U << 9,   ///< The first word of a statement is a command.
    kColonKeys = 1U << 10,
    kEqualsKeys = 1U << 11,  ///< And sections in square brackets.
    kPrompts = 1U << 12,     ///< Lines without a prompt are output.
    kDiff = 1U << 13,
  };

  std::string_view names;  ///< Those of fences, and the endings of files.
  std::string_view line_comment{};
  std::string_view quotes{};
  std::string_view long_quotes{};  ///< Those of the quotes whose strings may span lines.
  std::string_view raw_quotes{};   ///< Those in whose strings a backslash is only itself.
  unsigned habits = 0;
  std::string_view keywords{};
  std::string_view types{};
  std::string_view constants{};

  [[nodiscard]] bool has(Habit habit) const { return (habits & habit) != 0; }
};

/// Whether `word` is an entry of such a list.
bool is_listed(std::string_view word, std::string_view list);

/// By the first word of a fence, as in "rust,ignore", or by a file's name. Null if it is unknown.
const Language* language_named(std::string_view name);

}  // namespace letterstrings
