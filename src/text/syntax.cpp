// One lexer for every language, steered by that language's row of a table. At each place it tries
// its rules in turn, and the first that matches gives a run of bytes its role. It remembers only
// whether a line or a command has just begun, and never looks far ahead without taking what it has
// seen, so its time is linear. A snippet need not be valid: a string or a comment that is never
// closed runs to the end of its line, or of the text.

#include "text/syntax.h"

#include <algorithm>

#include "base/random.h"
#include "base/strings.h"
#include "text/languages.h"
#include "text/unicode.h"

namespace letterstrings {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

bool is_one_of(char c, std::string_view signs) { return signs.find(c) != kNowhere; }
bool is_name_byte(char c) { return is_letter(c) || is_digit(c) || c == '_' || !is_ascii(c); }

template <typename Test>
std::size_t run_of(std::string_view text, std::size_t from, const Test& test) {
  while (from < text.size() && test(text[from])) ++from;
  return from;
}

/// The bytes up to the end of the first `ending` at or after `from`, or else all.
std::size_t through(std::string_view text, std::string_view ending, std::size_t from) {
  const std::size_t at = text.find(ending, from);
  return at == kNowhere ? text.size() : at + ending.size();
}

CodeRole diff_role(std::string_view line) {
  for (const std::string_view start : {"+++ ", "--- ", "diff ", "index ", "\\ "}) {
    if (line.starts_with(start)) return CodeRole::kComment;
  }
  return line.starts_with("@@")  ? CodeRole::kFunction
         : line.starts_with('+') ? CodeRole::kAdded
         : line.starts_with('-') ? CodeRole::kRemoved
                                 : CodeRole::kPlain;
}

class Lexer {
 public:
  Lexer(std::string_view code, const Language& language)
      : rest_(code),
        language_(&language),
        has_output_(language.has(Language::kPrompts) &&
                    (code.starts_with("$ ") || code.find("\n$ ") != kNowhere)) {
    roles.reserve(code.size());
    while (!rest_.empty()) {
      if (!(take_space() || (starts_line_ && take_line_start()) || take_comment() || take_key() ||
            take_string() || take_regex() || take_signed_name() || take_word()))
        take_sign();
    }
  }

  std::vector<CodeRole> roles;

 private:
  [[nodiscard]] bool has(Language::Habit habit) const { return language_->has(habit); }
  /// The byte so far ahead; a new line past the end.
  [[nodiscard]] char peek(std::size_t ahead) const {
    return ahead < rest_.size() ? rest_[ahead] : '\n';
  }
  [[nodiscard]] std::size_t line_bytes() const { return std::min(rest_.find('\n'), rest_.size()); }
  /// As much of the rest of the line as a rule may look through and then leave.
  [[nodiscard]] std::string_view in_sight() const {
    constexpr std::size_t kMostBytes = 200;
    const std::string_view near = rest_.substr(0, kMostBytes);
    return near.substr(0, near.find('\n'));
  }

  /// Returns false for no bytes, so that a rule can pass on what it has measured.
  bool take(std::size_t bytes, CodeRole role) {
    const std::string_view token = rest_.substr(0, bytes);
    if (token.empty()) return false;
    roles.insert(roles.end(), token.size(), role);
    rest_.remove_prefix(token.size());
    before_ = token.back();
    if (is_one_of(token.front(), " \t\n")) return true;
    last_ = token;
    starts_line_ = starts_command_ = false;
    return true;
  }

  bool take_space() {
    if (peek(0) == '\n') {
      starts_line_ = true;
      starts_command_ = before_ != '\\';
      is_continued_ = before_ == '\\';
    }
    return is_one_of(peek(0), " \t\n") && take(1, CodeRole::kPlain);
  }

  /// What has a meaning only at the start of a line.
  bool take_line_start() {
    if (has(Language::kDiff))
      return take(line_bytes(), before_ == '\n' ? diff_role(rest_) : CodeRole::kPlain);
    if (has(Language::kCommands) && rest_.starts_with("$ "))
      return starts_command_ = take(1, CodeRole::kComment);
    if (has_output_ && !is_continued_) return take(line_bytes(), CodeRole::kPlain);
    if (has(Language::kBareWords) && has(Language::kColonKeys) && rest_.starts_with("- "))
      return starts_line_ = take(1, CodeRole::kPlain);
    const std::string_view line = in_sight();
    if (has(Language::kEqualsKeys) && line.starts_with('[') &&
        (is_letter(peek(1)) || (peek(1) == '[' && is_letter(peek(2)))))
      return take(run_of(line, through(line, "]", 0), [](char c) { return c == ']'; }),
                  CodeRole::kKeyword);
    if (!has(Language::kDirectives) || !line.starts_with('#')) return false;
    take(run_of(rest_, 1, is_name_byte), CodeRole::kKeyword);
    if (last_ == "#include" && rest_.starts_with(" <") && take_space())
      take(through(in_sight(), ">", 0), CodeRole::kString);
    return true;
  }

  bool take_comment() {
    if (has(Language::kBlockComments) && rest_.starts_with("/*"))
      return take(through(rest_, "*/", 2), CodeRole::kComment);
    const bool may_start = !has(Language::kBareWords) || is_one_of(before_, " \t\n");
    return may_start && rest_.starts_with(language_->line_comment) &&
           take(line_bytes(), CodeRole::kComment);
  }

  /// The bytes of the string whose quote is so far ahead, with what comes before that; else 0.
  [[nodiscard]] std::size_t string_bytes(std::size_t ahead) const {
    const char quote = peek(ahead);
    if (!is_one_of(quote, language_->quotes)) return 0;
    const bool is_triple =
        has(Language::kTripleQuotes) && peek(ahead + 1) == quote && peek(ahead + 2) == quote;
    const std::string_view closing = rest_.substr(ahead, is_triple ? 3 : 1);
    const bool is_long = is_triple || is_one_of(quote, language_->long_quotes);
    std::size_t at = ahead + closing.size();
    for (; at < rest_.size() && (is_long || rest_[at] != '\n'); ++at) {
      if (rest_.substr(at).starts_with(closing)) return at + closing.size();
      if (rest_[at] == '\\' && !is_one_of(quote, language_->raw_quotes) && at + 1 < rest_.size())
        ++at;
    }
    return at;
  }

  bool take_key() {
    const bool by_colon = has(Language::kColonKeys);
    if (!by_colon && !has(Language::kEqualsKeys)) return false;
    const std::string_view line = in_sight();
    const std::size_t quoted = string_bytes(0);
    const std::size_t bytes = quoted > 0 ? quoted : run_of(line, 0, [&](char c) {
      return is_name_byte(c) || is_one_of(c, starts_line_ && by_colon ? "-./ " : "-.");
    });
    const std::size_t sign = run_of(rest_, bytes, [](char c) { return c == ' '; });
    // In "url: https://a.example" and "at: 12:30", only the first colon follows a key.
    const bool is_key =
        !by_colon ? peek(sign) == '='
                  : peek(sign) == ':' && (!has(Language::kBareWords) ||
                                          (is_one_of(peek(sign + 1), " \t\n") &&
                                           (starts_line_ || last_ == "{" || last_ == ",")));
    return is_key && take(bytes, CodeRole::kKey) && take(sign + 1 - bytes, CodeRole::kPlain);
  }

  bool take_string() {
    // Rust's r#"..."# and C++'s R"(...)" end only as they began.
    if (has(Language::kLifetimes) && rest_.starts_with("r#\""))
      return take(through(rest_, "\"#", 3), CodeRole::kString);
    if (has(Language::kDirectives) && rest_.starts_with("R\"("))
      return take(through(rest_, ")\"", 3), CodeRole::kString);
    if (has(Language::kLifetimes) && peek(0) == '\'' && is_letter(peek(1)) && peek(2) != '\'')
      return take(run_of(rest_, 1, is_name_byte), CodeRole::kType);
    // A letter or two may come first, as in f"{x}".
    const std::size_t prefix =
        has(Language::kBareWords)
            ? 0
            : run_of(rest_.substr(0, 2), 0, [](char c) { return is_one_of(c, "bfruBFRUL"); });
    return take(string_bytes(prefix), CodeRole::kString);
  }

  /// A slash starts one where a value is due, and else divides.
  bool take_regex() {
    if (!has(Language::kRegexes) || peek(0) != '/' ||
        !(starts_line_ || last_ == "return" || is_one_of(last_.back(), "(,=:[!&|?")))
      return false;
    const std::string_view line = in_sight();
    bool in_class = false;
    for (std::size_t at = 1; at < line.size(); at += line[at] == '\\' ? 2 : 1) {
      if (line[at] == '/' && !in_class)
        return take(run_of(line, at + 1, is_small_letter), CodeRole::kString);
      in_class = line[at] == '[' || (in_class && line[at] != ']');
    }
    return false;
  }

  /// A decorator, an attribute or a shell's variable.
  bool take_signed_name() {
    const bool names = is_name_byte(peek(1));
    if (has(Language::kDecorators) && peek(0) == '@' && names)
      return take(run_of(rest_, 1, [](char c) { return is_name_byte(c) || c == '.'; }),
                  CodeRole::kKey);
    if (has(Language::kLifetimes) && rest_.starts_with("#["))
      return take(through(in_sight(), "]", 0), CodeRole::kKey);
    if (!has(Language::kCommands) || peek(0) != '$') return false;
    if (peek(1) == '{') return take(through(in_sight(), "}", 0), CodeRole::kKey);
    return take(names                          ? run_of(rest_, 1, is_name_byte)
                : is_one_of(peek(1), "#?@*$!") ? 2
                                               : 0,
                CodeRole::kKey);
  }

  bool take_word() {
    if (has(Language::kCommands)) return take_shell_word();
    const bool is_bare = has(Language::kBareWords);
    const bool is_number = is_digit(peek(0));
    std::size_t bytes = 0;
    for (char c = peek(0); is_bare ? !is_one_of(c, " \t\n,[]{}") : is_name_byte(c);
         c = peek(bytes)) {
      ++bytes;
      // As in 1.5, 1'000 and 2e-3, but not in the range 0..9.
      if (is_number && is_digit(peek(bytes + 1)) &&
          (is_one_of(peek(bytes), ".'") || (c == 'e' && peek(bytes) == '-')))
        ++bytes;
    }
    const std::string_view word = rest_.substr(0, bytes);
    if (!is_bare) return take(bytes, is_number ? CodeRole::kConstant : role_of_name(word));
    const bool is_constant = (word.find_first_not_of("0123456789.-") == kNowhere &&
                              word.find_first_of(kDigits) != kNowhere) ||
                             is_listed(lower_case(word), language_->constants);
    return take(bytes, is_constant ? CodeRole::kConstant : CodeRole::kString);
  }

  [[nodiscard]] CodeRole role_of_name(std::string_view word) const {
    if (word.empty()) return CodeRole::kPlain;
    const std::string listed = has(Language::kAnyCase) ? lower_case(word) : std::string(word);
    // After a dot, a keyword is only a member's name, except in Rust's ".await".
    const bool is_member = before_ == '.' && last_ != ".." && word != "await";
    if (!is_member) {
      if (is_listed(listed, language_->keywords)) return CodeRole::kKeyword;
      if (is_listed(listed, language_->constants)) return CodeRole::kConstant;
      if (is_listed(listed, language_->types)) return CodeRole::kType;
    }
    if (has(Language::kCapitalTypes) && is_capital(word.front()))
      return word.size() > 1 && std::ranges::none_of(word, is_small_letter) ? CodeRole::kConstant
                                                                            : CodeRole::kType;
    const char next = peek(word.size());
    const bool is_macro = has(Language::kLifetimes) && next == '!' && peek(word.size() + 1) != '=';
    return next == '(' || is_macro ? CodeRole::kFunction
           : is_member             ? CodeRole::kKey
                                   : CodeRole::kPlain;
  }

  bool take_shell_word() {
    const std::size_t bytes =
        run_of(rest_, 0, [](char c) { return !is_one_of(c, " \t\n|&;()<>\"'`$=\\"); });
    const std::string_view word = rest_.substr(0, bytes);
    if (word.empty()) return false;
    // A variable that is set before a command leaves the command still to come.
    if (starts_command_ && peek(bytes) == '=') {
      take(bytes, CodeRole::kKey);
      take(1, CodeRole::kPlain);
      const std::size_t quoted = string_bytes(0);
      take(quoted > 0 ? quoted : run_of(rest_, 0, [](char c) { return !is_one_of(c, " \t\n;$"); }),
           CodeRole::kString);
      starts_command_ = peek(0) != '$';
      return true;
    }
    if (word.starts_with('-') && is_one_of(before_, " \t\n")) return take(bytes, CodeRole::kKey);
    if (!is_listed(word, language_->keywords) ||
        (!starts_command_ && !(word == "in" && awaits_in_)))
      return take(bytes, starts_command_ && !is_one_of(word.front(), "[]{}!") ? CodeRole::kFunction
                                                                              : CodeRole::kPlain);
    take(bytes, CodeRole::kKeyword);
    awaits_in_ = is_listed(word, "case for select");
    starts_command_ = !awaits_in_ && word != "in";
    return true;
  }

  void take_sign() {
    const char sign = peek(0);
    const bool escapes = has(Language::kCommands) && sign == '\\' && peek(1) != '\n';
    take(escapes || rest_.starts_with("..") ? 2 : 1, CodeRole::kPlain);
    starts_command_ = is_one_of(sign, "|&;(");
  }

  std::string_view rest_;
  const Language* language_;
  bool has_output_;
  std::string_view last_ = "\n";  ///< The last token that was not white space.
  char before_ = '\n';            ///< The last byte.
  bool starts_line_ = true;       ///< Only white space has come on this line.
  bool is_continued_ = false;     ///< The line before ended in a backslash.
  bool starts_command_ = true;
  bool awaits_in_ = false;
};

}  // namespace

std::vector<CodeRole> code_roles(std::string_view code, std::string_view language) {
  const Language* known = language_named(language);
  return known == nullptr ? std::vector<CodeRole>(code.size()) : Lexer(code, *known).roles;
}

std::vector<CodeRole> roles_for_any_text(std::string_view text, std::string_view language) {
  constexpr int kBytesPerSign = 40;  // Code has a bracket or the like at least so often.
  if (language_named(language) != nullptr) return code_roles(text, language);
  const auto signs = std::ranges::count_if(text, [](char c) { return is_one_of(c, "(){}[]=;"); });
  if (signs * kBytesPerSign > std::ssize(text)) return code_roles(text, "js");
  std::vector<CodeRole> roles;
  Segments words(text, Segments::Unit::kDictionaryWord);
  while (const std::optional<std::string_view> word = words.next()) {
    const int role = Random(0, *word).below(static_cast<int>(CodeRole::kComment));
    roles.insert(roles.end(), word->size(),
                 is_name_byte(word->front()) ? static_cast<CodeRole>(role) : CodeRole::kPlain);
  }
  return roles;
}

}  // namespace letterstrings
