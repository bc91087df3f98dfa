#include "content/tokens.h"

#include <algorithm>
#include <utility>

#include "base/strings.h"
#include "content/addresses.h"
#include "content/words.h"

namespace letterstrings {
namespace {

using Kind = Token::Kind;

/// An item's first sentence is within this many, or it is too long for anyone to read.
constexpr std::size_t kMostTokens = 400;
/// Stands in for an e-mail address while a text is cut into words.
constexpr std::string_view kAddressSign = "\x01";

constexpr WordSet kAbbreviations(
    "e.g, i.e, eg, ie, incl, excl, vs, etc, approx, resp, cf, ca, esp, a.k.a, aka, u.s, u.k, viz, "
    "jr, dr, mr, mrs, st, inc, ver, max, min");
constexpr WordSet kReferenceRoles(
    "pr, issue, issues, pull, gh, ghissue, ghpull, commit, bug, bpo, ticket, discussion, mr");
constexpr WordSet kPersonRoles("user, ghuser, author");

/// Whether the word could be a commit's hash. Digits alone pass, though they may be a number.
bool is_hash(std::string_view word) {
  return word.size() >= 7 && word.size() <= 40 && consists_of(word, kHashDigits) &&
         std::ranges::any_of(word, is_digit) && word != "ed25519";
}

/// "#12", "GH-12", "!12" and "org/repo#12", but not "PKCS#11".
bool is_issue(std::string_view word) {
  constexpr WordSet kPrefixes("#, !, gh-, gh#, pr#, pr-, issue#, bug#, rt#, bpo-, pull#");
  const std::size_t number = word.find_last_not_of(kDigits) + 1;
  const std::string_view prefix = word.substr(0, number);
  return number > 0 && number < word.size() &&
         (kPrefixes.has(prefix) ||
          (prefix.ends_with('#') && prefix.find('/') != std::string_view::npos));
}

bool is_profile(std::string_view link) {
  const std::vector<std::string> parts = split(link, "/");
  return parts.size() == 3 && (parts[1] == "github.com" || parts[1] == "gitlab.com");
}

Kind kind_of(std::string_view word, const MarkdownSpan& span) {
  const bool is_linked = !span.link.empty();
  if (word.find(kAddressSign) != std::string_view::npos) return Kind::kAddress;
  if (is_linked && (is_hash(word) || (word == span.text && consists_of(word, kDigits))))
    return Kind::kReference;
  if (span.is_code) return is_linked && is_issue(word) ? Kind::kReference : Kind::kCode;
  if (is_profile(span.link)) return Kind::kPerson;
  if (word.starts_with("CVE-") || word.starts_with("GHSA-") || word.starts_with("RUSTSEC-"))
    return Kind::kAdvisory;
  if (word.starts_with("http://") || word.starts_with("https://") || is_issue(word) ||
      (is_hash(word) && !consists_of(word, kDigits)) ||
      (word.starts_with('#') && consists_of(word, "#/0123456789") && word.size() > 1))
    return Kind::kReference;
  if (word.size() > 1 && word.starts_with('@') &&
      word.find_first_of("/@", 1) == std::string_view::npos)
    return Kind::kHandle;
  return word == "-" || word == "--" || word == "–" || word == "—" ? Kind::kMark : Kind::kWord;
}

class Tokenizer {
 public:
  explicit Tokenizer(std::span<const MarkdownSpan> spans) {
    for (const MarkdownSpan& span : spans) {
      if (tokens.size() >= kMostTokens) break;
      // An address in angle brackets is a link to itself.
      std::string text = with_addresses_as(replaced(span.text, "\n", " "), kAddressSign);
      text =
          replaced(replaced(std::move(text), "<\x01>", kAddressSign), "mailto:\x01", kAddressSign);
      if (span.is_code) {
        add_code(text, span);
      } else {
        add_text(text, span);
      }
    }
  }

  Tokens tokens;

 private:
  void add(Kind kind, std::string_view text, const MarkdownSpan& span) {
    if (text.empty()) return;
    tokens.push_back({kind, kind == Kind::kAddress ? "@" : std::string(text),
                      std::exchange(has_space_, false), span.is_emphasised});
  }

  /// The name of the role that stands just before a piece of code, as in :pr:`12`. It is taken off.
  std::string take_role() {
    if (has_space_ || tokens.size() < 2 || !tokens.back().is_mark(":")) return "";
    const Token& role = tokens[tokens.size() - 2];
    if (!role.text.starts_with(':') || role.text.size() < 2) return "";
    std::string name = role.text.substr(role.text.rfind(':') + 1);
    has_space_ = role.follows_space;
    tokens.resize(tokens.size() - 2);
    return name;
  }

  void add_code(std::string_view code, const MarkdownSpan& span) {
    const std::string role = take_role();
    const std::size_t target = code.rfind(" <");
    const bool has_target = code.ends_with('>') && target != std::string_view::npos &&
                            (!role.empty() || code.substr(target).starts_with(" <http"));
    const std::string_view shown = has_target ? code.substr(0, target) : code;
    if (kReferenceRoles.has(role)) return add(Kind::kReference, "#" + std::string(shown), span);
    if (kPersonRoles.has(role))
      return add(Kind::kPerson, (has_target ? "" : "@") + std::string(shown), span);
    if (role == "cve")
      return add(Kind::kAdvisory, "CVE-" + replaced(std::string(shown), "CVE-", ""), span);
    if (role == "pep" || role == "rfc")
      return add(Kind::kWord, (role == "pep" ? "PEP " : "RFC ") + std::string(shown), span);
    if (has_target && role.empty()) {
      const std::string link(code.substr(target + 2, code.size() - target - 3));
      add_text(shown, {std::string(shown), link});
    } else if (!role.empty() && shown.starts_with('~')) {
      add(Kind::kCode, shown.substr(std::max<std::size_t>(shown.rfind('.') + 1, 1)), span);
    } else {
      const bool is_marked = !role.empty() && consists_of(shown.substr(0, 1), ".!");
      add(kind_of(shown, span), shown.substr(is_marked ? 1 : 0), span);
    }
    after_code_ = true;
  }

  void add_text(std::string_view text, const MarkdownSpan& span) {
    // Underscores after code end a link of reStructuredText.
    const std::size_t rest = std::min(text.find_first_not_of('_'), text.size());
    if (std::exchange(after_code_, false) && rest > 0 &&
        (rest == text.size() || !is_letter(text[rest]))) {
      text.remove_prefix(rest);
      if (!tokens.empty() && tokens.back().kind == Kind::kCode)
        tokens.back().kind = kind_of(tokens.back().text, {});
    }
    while (!text.empty() && tokens.size() < kMostTokens) {
      const std::size_t end = std::min(text.find_first_of(" \t()[]"), text.size());
      add_word(text.substr(0, end), span);
      const std::string_view after = text.substr(end, 1);
      if (consists_of(after, " \t")) {
        has_space_ = true;
      } else {
        add(Kind::kMark, after, span);
      }
      text.remove_prefix(end + after.size());
    }
  }

  void add_word(std::string_view word, const MarkdownSpan& span) {
    // Chinese and Japanese put no space after a sentence.
    if (const std::size_t stop = word.find("。"); stop != std::string_view::npos) {
      add(kind_of(word.substr(0, stop), span), word.substr(0, stop), span);
      add(Kind::kMark, "。", span);
      word.remove_prefix(stop + std::string_view("。").size());
    }
    std::size_t end = word.find_last_not_of(",.;:!?") + 1;
    const bool keeps_dots = word.substr(end).starts_with("..") && end > 0;
    if (keeps_dots) end = std::min(word.find_first_not_of('.', end), word.size());
    const std::string_view stem = word.substr(0, end);
    // "#12,#13" is two references.
    const std::size_t comma = stem.find(",#");
    const std::string_view first = is_issue(stem.substr(0, comma)) ? stem.substr(0, comma) : stem;
    add(kind_of(first, span), stem, span);
    for (const char mark : word.substr(end, 8)) add(Kind::kMark, {&mark, 1}, span);
  }

  bool has_space_ = false;
  bool after_code_ = false;
};

}  // namespace

Tokens tokens_of(std::span<const MarkdownSpan> spans) { return Tokenizer(spans).tokens; }

std::string text_of(std::span<const Token> tokens) {
  std::string text;
  for (const Token& token : tokens)
    text.append(token.follows_space && !text.empty() ? " " : "").append(token.text);
  return text;
}

std::vector<std::string> words_of(std::span<const Token> tokens) {
  return plain_words(text_of(tokens));
}

std::size_t closing_bracket(std::span<const Token> tokens, std::size_t open) {
  int depth = 0;
  for (std::size_t i = open; i < tokens.size(); ++i) {
    if (tokens[i].is_mark("([")) ++depth;
    if (tokens[i].is_mark(")]") && --depth == 0) return i;
  }
  return tokens.size();
}

bool ends_sentence(std::span<const Token> tokens, std::size_t index) {
  const Token& mark = tokens[index];
  if (mark.text == "。") return true;
  if (index == 0 || !mark.is_mark(".!?") || mark.follows_space) return false;
  if (index + 1 == tokens.size()) return true;
  const Token& before = tokens[index - 1];
  const Token& next = tokens[index + 1];
  if (!next.follows_space) return false;
  // Ruby's "empty?" and Rust's "format!" are names.
  if (mark.text != ".") return next.kind != Kind::kWord || is_capital(next.text.front());
  const bool is_initial = before.text.size() == 1 && is_capital(before.text[0]) && index > 2 &&
                          next.kind == Kind::kWord && is_capital(tokens[index - 2].text.front());
  return before.kind != Kind::kWord || !(kAbbreviations.has(before.text) || is_initial);
}

}  // namespace letterstrings
