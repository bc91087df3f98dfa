/// References and credits gather in three places: before an item, in brackets within it, and after
/// the end of a sentence's own words. A run of tokens in one of those places goes if it holds a
/// reference or a person, and otherwise only names and the small words that join them. Anything
/// that the sentence needs stays, as in "Fix a crash in #12" or "Support @container".
#include "content/credits.h"

#include <algorithm>
#include <utility>

#include "base/strings.h"
#include "content/words.h"

namespace letterstrings {
namespace {

using Kind = Token::Kind;
using Run = std::span<const Token>;

/// These may open a run of references after a sentence.
constexpr WordSet kLeadsReference(
    "see, closes, close, closed, fixes, resolves, refs, ref, re, cf, via, pr, prs, issue, issues, "
    "gh, rt, github, mr");
/// These may open a run of people who are thanked.
constexpr WordSet kLeadsCredit(
    "by, thanks, thank, thx, credit, credits, kudos, contributed, reported, courtesy, h/t");
constexpr WordSet kJoins(
    "and, &, /, +, also, in, to, with, for, from, of, the, you, fix, fixed, bug, pull, request, "
    "commit, related, patch, report, reporting, more, details, information, part, backport");
constexpr WordSet kPrepositions(
    "in, to, with, for, from, of, by, since, at, on, as, like, after, is, the");
/// "(Windows Only)" and "(Breaking Change)" are not people.
constexpr WordSet kNotNames(
    "only, change, changes, breaking, experimental, beta, preview, windows, linux, android, mac, "
    "edition, mode, default, api, server, desktop, studio, code, cloud, plan, pro, apple, google, "
    "microsoft, internet, new, web, chinese, portuguese, english, explorer, silicon, kit");

bool is_credit(const Token& token) { return token.kind >= Kind::kReference; }
bool is_somebody(const Token& token) { return token.kind >= Kind::kHandle; }

bool is_joining(const Token& token) {
  return token.kind == Kind::kMark ||
         (token.kind == Kind::kWord && (kLeadsReference.has(token.text) ||
                                        kLeadsCredit.has(token.text) || kJoins.has(token.text)));
}

bool is_name_word(const Token& token) {
  if (token.kind != Kind::kWord || kNotNames.has(token.text)) return false;
  const std::string& word = token.text;
  return kNameParticles.has(word) ||
         (starts_like_name(word) && std::ranges::none_of(word, is_digit) && !is_acronym(word));
}

/// Whether the run is one or more full names, such as "Ann B. Lee, Bo van Dam".
bool is_names(Run run) {
  int words = 0;
  int most = 0;
  for (const Token& token : run) {
    if (token.is_mark(",") || token.text == "and") {
      words = 0;
    } else if (!token.is_mark(".")) {
      if (!is_name_word(token)) return false;
      most = std::max(most, ++words);
    }
  }
  return most >= 2 && most <= 4;
}

std::string person_in(Run run) {
  const auto first = std::ranges::find_if(run, [](const Token& token) {
    return token.kind == Kind::kHandle || token.kind == Kind::kPerson ||
           (!is_joining(token) && is_name_word(token));
  });
  if (first == run.end()) return "";
  if (first->kind == Kind::kHandle) {
    const bool says_bot = run.end() - first > 2 && first[1].is_mark("[") && first[2].text == "bot";
    return first->text + (says_bot ? "[bot]" : "");
  }
  const auto last = std::find_if(first, run.end(), [&](const Token& token) {
    return !(token.kind == first->kind && (token.kind == Kind::kPerson || is_name_word(token))) &&
           !(token.is_mark(".") && (&token - 1)->text.size() == 1);
  });
  return text_of({first, last});
}

bool has_kind(Run run, Kind kind) {
  return std::ranges::find(run, kind, &Token::kind) != run.end();
}

bool is_number(const Token& token) {
  return token.kind == Kind::kWord && consists_of(token.text, kDigits);
}

/// A hash that is set as code, or has only digits, is known as one by where it stands.
bool may_be_hash(const Token& token) {
  return token.text.size() >= 7 && token.text != "ed25519" && !token.text.ends_with("000") &&
         (token.kind == Kind::kCode ? consists_of(token.text, kHashDigits) : is_number(token));
}

bool thanks(const Token& token) {
  return token.kind == Kind::kWord && kLeadsCredit.has(token.text);
}

bool refers(const Token& token) {
  return token.kind == Kind::kWord && kLeadsReference.has(token.text);
}

/// Whether what stands in a pair of brackets is all credit.
bool is_aside(Run inside, bool ends_item) {
  if (inside.empty()) return false;
  if (has_kind(inside, Kind::kAddress) || (is_credit(inside.front()) && is_credit(inside.back())) ||
      (ends_item && is_names(inside)) ||
      (thanks(inside.front()) && inside.size() > 1 && inside.front().text != "by"))
    return true;
  const auto others = std::ranges::count_if(inside, [](const Token& token) {
    return !is_credit(token) && !is_joining(token) && !is_name_word(token) && !is_number(token) &&
           !may_be_hash(token);
  });
  // Beside a reference, one more word is a name, as in "[#5061, ann-lee]".
  if (std::ranges::any_of(inside, is_credit))
    return others == 0 || (others == 1 && inside.size() <= 4);
  return others == 0 && (std::ranges::any_of(inside, may_be_hash) ||
                         (refers(inside.front()) && std::ranges::any_of(inside, is_number)));
}

/// How many tokens of credit open the item, as in "#7 ab12cd3 Thanks @ann! - Add tabs".
std::size_t opening_credits(Run tokens) {
  std::size_t end = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const bool has_colon = i + 1 < tokens.size() && tokens[i + 1].is_mark(":");
    const bool is_hash = may_be_hash(token) && (token.kind == Kind::kCode || has_colon);
    const bool is_punctuation = token.is_mark(":,!.") || token.is_dash();
    const bool is_thanked = is_somebody(token) && i > 0 && is_joining(tokens[i - 1]);
    if (token.kind == Kind::kReference || token.kind == Kind::kAdvisory || is_hash || is_thanked ||
        (is_punctuation && end == i)) {
      end = i + 1;
    } else if (!thanks(token) && !(end > 0 && token.text == "and") && token.text != "PR" &&
               token.text != "Issue") {
      break;
    }
  }
  return end;
}

/// Whether the run has nothing but credits, names that are thanked, and the words that join them.
bool has_only_credits(Run run, bool may_name) {
  for (std::size_t i = 0; i < run.size(); ++i) {
    const Token& token = run[i];
    const bool ends_bot = token.text == "bot" && i > 0 && run[i - 1].is_mark("[");
    if (!is_credit(token) && !is_joining(token) && !ends_bot && !(may_name && is_name_word(token)))
      return false;
    may_name |= thanks(token);
  }
  return true;
}

/// Whether `tail` is credits that the words before it can do without.
bool is_ending(Run words, Run tail) {
  const Token& lead = tail.front();
  const Token& before = words.back();
  const bool follows_stop = before.is_mark(".!");
  const bool is_set_off = lead.is_mark(",;:") || lead.is_dash() || follows_stop;
  const bool is_signed = tail.back().kind == Kind::kAddress;
  if (!has_only_credits(tail, is_signed)) return false;
  const bool has_credit = std::ranges::any_of(tail, is_credit);
  // "Sort by Last Name" is no credit, so "by" needs more evidence than "thanks" does.
  if (thanks(lead))
    return tail.size() > 1 &&
           (has_credit || follows_stop || lower_case(lead.text).starts_with("thank"));
  if (!has_credit) return is_set_off && tail.size() > 2 && thanks(tail[1]) && tail[1].text != "by";
  if (is_set_off) {
    // In "Support @media, @layer", the handles are words.
    const bool goes_on = before.kind == Kind::kHandle || before.kind == Kind::kAdvisory;
    return !goes_on && (lead.kind == Kind::kMark || is_credit(lead) || refers(lead));
  }
  if (kPrepositions.has(before.text) || words.size() == 1) return false;
  if (lead.kind == Kind::kReference || lead.kind == Kind::kAddress) return true;
  if (is_signed) return is_names(tail.first(tail.size() - 1));
  if (lead.kind == Kind::kPerson) return lead.text.starts_with('@');
  if (lead.text == "in") return tail.size() == 2 && tail[1].text.starts_with("http");
  // In "Fix a layout issue #12", the sentence needs its last word.
  constexpr WordSet kAlsoNouns("issue, issues, close, closed, github, ref, refs");
  return refers(lead) && !kAlsoNouns.has(lead.text) && has_kind(tail, Kind::kReference);
}

class CreditTaker {
 public:
  explicit CreditTaker(Tokens& tokens) : tokens_(&tokens) {
    take_brackets();
    take(0, opening_credits(tokens));
    for (std::size_t end = tokens.size(); end > 0; end -= std::min<std::size_t>(end, 1)) {
      if (end == tokens.size() || ends_sentence(tokens, end)) end = take_ending(0, end);
    }
  }

  std::string author;

 private:
  [[nodiscard]] Run run(std::size_t first, std::size_t end) const {
    return Run(*tokens_).subspan(first, end - first);
  }

  void take(std::size_t first, std::size_t end) {
    if (first == end) return;
    if (author.empty()) author = person_in(run(first, end));
    const bool had_space = (*tokens_)[first].follows_space;
    const auto next = tokens_->erase(tokens_->begin() + static_cast<std::ptrdiff_t>(first),
                                     tokens_->begin() + static_cast<std::ptrdiff_t>(end));
    if (next != tokens_->end() && !next->is_mark(",.;:!?)]")) next->follows_space |= had_space;
  }

  /// From the last to the first, so that a name before other credits is then at the end.
  void take_brackets() {
    const Tokens& tokens = *tokens_;
    bool took_inner = false;
    for (std::size_t open = tokens.size(); open-- > 0;) {
      const bool may_be_emptied = std::exchange(took_inner, false);
      if (!tokens[open].is_mark("([")) continue;
      const std::size_t close = closing_bracket(tokens, open);
      if (close == tokens.size()) continue;
      const Run inside = run(open + 1, close);
      const bool is_attached =
          open > 0 && !tokens[open].follows_space && tokens[open - 1].kind != Kind::kMark;
      if (is_attached && !has_kind(inside, Kind::kReference)) continue;
      const auto is_mark = [](const Token& token) { return token.kind == Kind::kMark; };
      const bool ends_item =
          open > 0 && std::ranges::all_of(run(close + 1, tokens.size()), is_mark);
      // After a reference comes its author, as in "(#12) (ann)", or a link's label, as in
      // "[#12][]".
      const bool is_signature = open >= 2 && tokens[open - 2].kind == Kind::kReference &&
                                inside.size() <= 3 && tokens[open - 1].is_mark(")]") &&
                                (ends_item || !tokens[open].follows_space);
      took_inner = (may_be_emptied && std::ranges::all_of(inside, is_mark)) || is_signature ||
                   is_aside(inside, ends_item);
      if (took_inner) {
        take(open, close + 1);
      } else {
        take_ending(open + 1, close);
      }
    }
  }

  /// Takes the longest run of credits that stops at `end`. Returns where it started.
  std::size_t take_ending(std::size_t start, std::size_t end) {
    constexpr std::size_t kLongestRun = 40;
    for (std::size_t first = std::max(start + 1, end - std::min(end, kLongestRun)); first < end;
         ++first) {
      if (!is_ending(run(start, first), run(first, end))) continue;
      take(first, end);
      return first;
    }
    return end;
  }

  Tokens* tokens_;
};

}  // namespace

std::string take_credits(Tokens& tokens) { return CreditTaker(tokens).author; }

}  // namespace letterstrings
