/// An item loses its credits, then its labels, and then all but its first sentence. If that is
/// long, it is cut where a clause ends, but only where what remains is still true. Last, an item
/// that does not say what happened gets its heading's verb, so that "Windows support" under
/// "Removed" is not announced as a feature.
#include "content/statement.h"

#include <algorithm>
#include <optional>

#include "base/limits.h"
#include "base/strings.h"
#include "content/addresses.h"
#include "content/credits.h"
#include "content/tokens.h"
#include "content/verbs.h"
#include "content/words.h"
#include "text/unicode.h"

namespace letterstrings {
namespace {

using Kind = Token::Kind;
using Run = std::span<const Token>;

/// In columns, where a wide character takes two: about six seconds' reading.
constexpr int kLongest = 90;
constexpr int kShortestCut = 20;

/// A clause that starts so only adds to what came before. One that starts "when" or "unless" would
/// change its truth.
constexpr WordSet kOpensClause(
    "so that, because, in order to, such as, instead of, rather than, to prevent, to avoid, "
    "to allow, to support, to improve, to make, to ensure, to reduce, to help, to enable, "
    "to fix, to control, by using, by adding, by making, and now, and only");
constexpr WordSet kOpensClauseAfterComma(
    "which, so, as, since, e.g, i.e, incl, for example, like, thus, similar to, especially, see");
/// Names that keep their capital after "Fixed: ". So does any word before a name or a number.
constexpr WordSet kProperNames(
    "windows, linux, android, mac, unix, safari, chrome, chromium, firefox, edge, python, ruby, "
    "java, rust, go, node, perl, docker, kubernetes, git, unicode, markdown, react, vue, angular, "
    "django, rails, redis, postgres, debian, ubuntu, wayland, google, apple, azure, english, "
    "chinese, japanese, korean, arabic, german, french, vim, emacs, bash, excel, i");
/// An item that starts so says little.
constexpr WordSet kVague(
    "this release, this is, various, some, many, several, misc, miscellaneous, minor, other, note");
constexpr WordSet kFollowsName("support, backend, integration, provider, driver, plugin, adapter");

int width_of(Run tokens) {
  const std::string text = text_of(tokens);
  int width = 0;
  for (std::string_view rest = text; !rest.empty(); rest.remove_prefix(first_character_size(rest)))
    width += first_character_size(rest) > 2 &&
                     classify(rest.substr(0, first_character_size(rest))) == GraphemeClass::kWide
                 ? 2
                 : 1;
  return width;
}

void drop_first(Tokens& tokens, std::size_t count) {
  tokens.erase(tokens.begin(), tokens.begin() + static_cast<std::ptrdiff_t>(count));
}

/// What stands before an item's own words: "feat(ui)!:", "[Fix]", "**cli:**", "*(cli)*".
struct Label {
  Run name;
  Run scope{};
  std::size_t length = 0;
  bool is_set_apart = false;  ///< By brackets or emphasis, and not by a colon alone.
};

std::optional<Label> label_of(Run tokens) {
  constexpr std::size_t kMostTokens = 6;
  if (tokens.size() < 2) return std::nullopt;
  if (tokens[0].is_mark("([")) {
    const std::size_t close = closing_bracket(tokens, 0);
    if (close > kMostTokens || close + 1 >= tokens.size()) return std::nullopt;
    const bool has_colon = tokens[close + 1].is_mark(":") || tokens[close + 1].is_dash();
    if (!has_colon && !tokens[close + 1].follows_space) return std::nullopt;
    return Label{tokens.subspan(1, close - 1), {}, close + (has_colon ? 2 : 1), true};
  }
  std::size_t end = 0;
  while (end < std::min(kMostTokens, tokens.size()) &&
         ((tokens[end].kind != Kind::kMark && tokens[end].kind != Kind::kReference) ||
          tokens[end].is_mark(",")))
    ++end;
  Label label{tokens.first(end), {}, end, tokens[0].is_emphasised};
  if (end == 0 || end == tokens.size()) return std::nullopt;
  if (tokens[end].is_mark("(") && closing_bracket(tokens, end) < tokens.size()) {
    label.length = closing_bracket(tokens, end) + 1;
    label.scope = tokens.subspan(end + 1, label.length - end - 2);
  }
  while (label.length < tokens.size() &&
         (tokens[label.length].is_mark("!") || tokens[label.length].kind == Kind::kReference))
    ++label.length;
  if (label.length + 1 >= tokens.size()) return std::nullopt;
  const Token& mark = tokens[label.length++];
  const bool is_label =
      mark.is_mark(":") || (mark.is_dash() && kind_of_label(words_of(label.name)));
  return is_label ? std::optional(label) : std::nullopt;
}

/// Whether the label names a part of the source, as commit messages do. A name with a capital, such
/// as "Windows", tells readers where the item holds.
bool is_scope(const Label& label) {
  const std::string name = text_of(label.name);
  constexpr WordSet kSeverities("critical, high, medium, moderate, low");
  // A tracker's number, such as "JIRA-123", but not a standard's.
  constexpr WordSet kStandards("utf, sha, iso, rfc, pep, aes, ieee");
  const std::vector<std::string> parts = split(name, "-");
  const bool is_ticket = parts.size() == 2 && std::ranges::all_of(parts[0], is_capital) &&
                         consists_of(parts[1], kDigits) && !kStandards.has(parts[0]);
  if (kSeverities.has(name) || is_ticket) return true;
  const bool is_small =
      std::ranges::none_of(name, is_capital) && name.find_first_of("_") == std::string::npos;
  constexpr WordSet kPlatforms("windows, linux, macos, android, ios, win32, darwin, web, wasm");
  const bool is_one_name = label.name.size() == 1 || name.find(',') != std::string::npos;
  return is_small && is_one_name && label.name.front().kind != Kind::kCode &&
         !kPlatforms.has(name) && name.front() != '-' && is_ascii(name.front()) &&
         (label.is_set_apart || std::ranges::count(name, '-') < 2);
}

/// Takes the labels off, and returns what they and the heading say together.
Rubric take_labels(Tokens& tokens, Rubric rubric) {
  while (const std::optional<Label> label = label_of(tokens)) {
    const std::optional<Rubric> said = kind_of_label(words_of(label->name));
    const std::optional<Rubric> of_scope = kind_of_label(words_of(label->scope));
    const bool is_heading_vague =
        rubric.kind <= ChangeKind::kChange && rubric.kind != ChangeKind::kFeature;
    // Under "Features", "**build:**" is a scope, but "**deps:**" is upkeep anywhere.
    constexpr WordSet kAlwaysUpkeep(
        "deps, deps-dev, dev-deps, dependencies, ci, chore, docs, doc, tests");
    if (kAlwaysUpkeep.occurs_in(words_of(of_scope ? label->scope : said ? label->name : Run()))) {
      rubric = {ChangeKind::kUpkeep};
    } else if (said && rubric.kind != ChangeKind::kUpkeep &&
               (is_heading_vague || (!said->verb.empty() && !label->is_set_apart))) {
      rubric = *said;
    }
    if (!said && !is_scope(*label)) break;
    // "Fix #12: crash on save" has lost a reference, and "fix(cli): …" a scope.
    drop_first(tokens, label->length);
  }
  return rubric;
}

void trim_end(Tokens& tokens) {
  while (tokens.size() > 1 && tokens.back().is_mark("!") && tokens.end()[-2].is_mark("!"))
    tokens.pop_back();
  while (!tokens.empty() &&
         (tokens.back().is_mark(".,;:") || tokens.back().is_dash() || tokens.back().text == "。" ||
          (tokens.back().kind == Kind::kWord && tokens.back().text == "and")))
    tokens.pop_back();
}

void keep_first_sentence(Tokens& tokens) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].is_mark("([") && closing_bracket(tokens, i) < tokens.size())
      i = closing_bracket(tokens, i);
    if (ends_sentence(tokens, i)) tokens.resize(i + 1);
  }
  trim_end(tokens);
  // GitHub ends a title that it has cut with an ellipsis.
  if (!tokens.empty() &&
      (tokens.back().text.ends_with("…") || tokens.back().text.ends_with("...")) &&
      tokens.back().kind == Kind::kWord)
    tokens.clear();
}

/// The words after a label that is kept, as "Windows:" is.
Run own_words(Run tokens) {
  const std::optional<Label> label = label_of(tokens);
  const std::vector<std::string> name = label ? words_of(label->name) : std::vector<std::string>();
  return name.empty() || kind_of_verb(name[0]) ? tokens : tokens.subspan(label->length);
}

/// Whether the sentence can end before `tokens[index]` and still be whole and true.
bool may_end_before(Run tokens, std::size_t index) {
  const Token& token = tokens[index];
  const bool is_comma = token.is_mark(",");
  const Run rest = tokens.subspan(index + (token.kind == Kind::kMark ? 1 : 0));
  if (rest.empty() || !rest.front().follows_space) return false;
  const std::vector<std::string> next = words_of(rest.first(std::min<std::size_t>(3, rest.size())));
  constexpr WordSet kTurns("but, unless, except, however, only, if, when");
  if (next.empty() || kTurns.has(next[0])) return false;
  if (token.is_mark(";") || token.is_dash()) return true;
  if (!tells_of_change(own_words(tokens.first(index))) || rest.front().kind != Kind::kWord)
    return false;
  constexpr WordSet kNeedsMore(
      "in, for, of, to, by, with, on, from, bug, issue, error, problem, case, regression, cases");
  if (kNeedsMore.has(tokens[index - 1].text)) return false;
  // In "Allow plugins to support themes", the sentence needs its infinitive.
  constexpr WordSet kNeedsInfinitive(
      "allow, allows, allowed, enable, enables, force, require, teach, able, unable, ability, "
      "fail, fails, failed, failing, possible, way, option, used, try, tries, need, needs, how");
  if (next[0] == "to" && kNeedsInfinitive.occurs_in(words_of(tokens.first(index)))) return false;
  if (token.is_mark(":")) return starts_with_verb(own_words(tokens.first(index))) && index > 4;
  if (token.kind != Kind::kMark) return kOpensClause.has_at(next, 0);
  const bool has_no_list =
      std::ranges::none_of(tokens.first(index), [](const Token& t) { return t.is_mark(","); });
  return is_comma && (kOpensClause.has_at(next, 0) || kOpensClauseAfterComma.has_at(next, 0) ||
                      (has_no_list && (next[0].ends_with("ing") || next[0] == "and")));
}

void shorten(Tokens& tokens) {
  for (std::size_t open = tokens.size(); open-- > 1 && width_of(tokens) > kLongest;) {
    const std::size_t close = tokens[open].is_mark("(") && tokens[open].follows_space
                                  ? closing_bracket(tokens, open)
                                  : tokens.size();
    constexpr WordSet kLimits("only, not, except, unless, experimental, unstable");
    if (close < tokens.size() &&
        !kLimits.occurs_in(words_of(Run(tokens).subspan(open, close - open))))
      tokens.erase(tokens.begin() + static_cast<std::ptrdiff_t>(open),
                   tokens.begin() + static_cast<std::ptrdiff_t>(close) + 1);
  }
  if (width_of(tokens) <= kLongest) return;
  std::size_t end = tokens.size();
  constexpr std::size_t kLatestCut = 60;  // In tokens.
  for (std::size_t i = 1; i < std::min(tokens.size(), kLatestCut); ++i) {
    // If no clause ends in time, the first that ends later is still better than all of them.
    if (end < tokens.size() && width_of(Run(tokens).first(i)) > kLongest) break;
    if (tokens[i].is_mark("([")) i = std::min(closing_bracket(tokens, i), tokens.size() - 1);
    const std::string before = text_of(Run(tokens).first(i));
    const bool is_quoted = std::ranges::count(before, '"') % 2 == 1;
    if (!is_quoted && std::ssize(before) >= kShortestCut && may_end_before(tokens, i)) end = i;
  }
  tokens.resize(end);
  trim_end(tokens);
}

/// Sets the case of the first letter, unless the word is code or a name such as "iOS" or "npm".
void set_first_letter(Tokens& tokens, bool is_capitalised) {
  std::string& word = tokens.front().text;
  if (tokens.front().kind != Kind::kWord || !is_letter(word.front()) ||
      !consists_of(word.substr(1) + "a", "abcdefghijklmnopqrstuvwxyz'-"))
    return;
  const std::string_view next = tokens.size() > 1 ? tokens[1].text : std::string_view();
  const bool is_call = tokens.size() > 1 && !tokens[1].follows_space && tokens[1].is_mark("(:");
  if (is_capitalised) {
    constexpr WordSet kSmallNames("npm, npx, pnpm, pip, git, curl, grep, sed, ssh");
    constexpr WordSet kFollowsSubject("is, now, no, will, has, can");
    constexpr WordSet kPronouns("it, we, you, this, there");
    constexpr std::size_t kShortestPlural = 7;  // Shorter words in -s may be names, as "axios" is.
    const bool is_plural = word.size() >= kShortestPlural && word.ends_with('s');
    const bool is_name = is_call || kSmallNames.has(word) || next == "," ||
                         (!kPronouns.has(word) && !is_plural && kFollowsSubject.has(next)) ||
                         (word.find('-') != std::string::npos && !word.starts_with("re-"));
    if (!is_name && is_small_letter(word[0])) word[0] = static_cast<char>(word[0] - 'a' + 'A');
  } else if (!kProperNames.has(word) && !kFollowsName.has(next) && !is_call &&
             (next.empty() || !(is_capital(next.front()) || is_digit(next.front())) ||
              kind_of_verb(lower_case(word)))) {
    word = lower_case(word);
  }
}

ChangeKind kind_of_item(Run tokens, const Rubric& rubric) {
  const std::vector<std::string> words = words_of(tokens);
  const bool is_news = is_told_by_names(rubric.kind);
  // "Fix" and "Fixes #33" say nothing.
  const auto references = std::ranges::count(tokens, Kind::kReference, &Token::kind);
  if (rubric.kind == ChangeKind::kUpkeep || words.empty() ||
      (std::ssize(words) == 1 + references && kind_of_verb(words[0]) &&
       (references > 0 || !is_news)))
    return ChangeKind::kUpkeep;
  // Under "Added", "Tests" or "Documentation in Spanish" is what the authors call a feature.
  if (is_upkeep(words) &&
      !(is_news && !kind_of_verb(words[0]) && words.size() > 1 && !words[0].starts_with("bump")))
    return ChangeKind::kUpkeep;
  // By custom, a commit that takes something away is labelled "feat!". The verb alone does not
  // show that, since "Drop files onto the window" is a feature.
  constexpr WordSet kEndsSupport(
      "drop support, drops support, dropped support, remove support, removes support, "
      "removed support");
  if (rubric.kind == ChangeKind::kFeature && kEndsSupport.has_at(words, 0))
    return ChangeKind::kRemoval;
  if (rubric.kind != ChangeKind::kUnknown && rubric.kind != ChangeKind::kChange) return rubric.kind;
  if (words[0] == "new") return ChangeKind::kFeature;
  if (rubric.kind == ChangeKind::kUnknown) {
    constexpr WordSet kOpensFix("don't, dont, do not");
    if (kOpensFix.has_at(words, 0)) return ChangeKind::kFix;
    // "IPv6 support".
    if (words.size() <= 3 && words.back() == "support" && !kind_of_verb(words[0]))
      return ChangeKind::kFeature;
  }
  return starts_with_verb(own_words(tokens))
             ? kind_of_verb(words_of(own_words(tokens))[0]).value_or(ChangeKind::kChange)
             : rubric.kind;
}

}  // namespace

ItemStatement statement_of(std::span<const MarkdownSpan> spans, const ItemContext& context) {
  Tokens tokens = tokens_of(spans);
  std::string author = take_credits(tokens);
  // An emoji may stand before a label. It is kept for the front of the item.
  const bool has_emoji = tokens.size() > 1 && tokens[0].kind == Kind::kWord &&
                         is_emoji(tokens[0].text) && plain_words(tokens[0].text).empty();
  const std::string emoji = has_emoji ? tokens[0].text + " " : "";
  if (has_emoji) drop_first(tokens, 1);
  const Rubric rubric = take_labels(tokens, context.rubric);
  if (const std::string later = take_credits(tokens); author.empty()) author = later;
  keep_first_sentence(tokens);
  const ChangeKind kind = kind_of_item(tokens, rubric);
  if (kind == ChangeKind::kUpkeep || is_bot(author)) return {};
  shorten(tokens);
  if (tokens.empty()) return {};
  // Without the address, what is left would not be a whole statement.
  if (std::ranges::count(tokens, Kind::kAddress, &Token::kind) > 0 || find_address(text_of(tokens)))
    return {};
  const std::vector<std::string> words = words_of(tokens);
  std::string lead;
  if (needs_verb(own_words(tokens), rubric)) {
    lead = std::string(rubric.verb) + ": ";
    set_first_letter(tokens, /*is_capitalised=*/false);
  } else if (!context.topic.empty() && words.size() <= 5 && !tells_of_change(own_words(tokens))) {
    lead = with_addresses_as(context.topic, "") + ": ";
  } else {
    set_first_letter(tokens, /*is_capitalised=*/true);
  }
  const std::string text = emoji + lead + text_of(tokens);
  if (text.size() > limits::kLineBytes) return {};
  const bool has_reference = std::ranges::count(tokens, Kind::kReference, &Token::kind) > 0;
  return {text, kind, author,
          has_reference || kVague.has_at(words, 0) || kind_of_label(words) ||
              width_of(tokens) > kLongest};
}

}  // namespace letterstrings
