/// Many English verbs are nouns too: "Export drops a row" names a fault, and "Export each row" a
/// cure. A heading's verb that was not needed is only clumsy, while one that is missing reverses
/// the meaning. So under a heading with a verb, an item stands alone only if its own is beyond
/// doubt.
#include "content/verbs.h"

#include "content/words.h"

namespace letterstrings {
namespace {

using Run = std::span<const Token>;
using Words = std::vector<std::string>;

/// These show that a sentence tells of a change, wherever they stand.
constexpr WordSet kTellsOfChange(
    "now, no longer, anymore, has been, have been, was added, was fixed, is fixed, are fixed, "
    "were fixed, was removed, were removed, is deprecated, are deprecated, is removed, "
    "are removed, fix, gains, gained, this release, this version, this fixes");
/// These show it at the start, besides the verbs.
constexpr WordSet kOpensChange(
    "don't, do not, also, error out, correctly, properly, gracefully, explicitly, faster, better, "
    "more robust");
/// And so do these, though "Never finishes" and "New files are lost" may be faults.
constexpr WordSet kMayOpenChange(
    "never, always, only, automatically, smaller, more, less, fewer, new, we");

constexpr WordSet kAlsoNouns(
    "support, update, upgrade, load, export, import, cache, default, log, use, check, set, call, "
    "run, report, display, render, return, change, switch, close, clear, reset, print, sort, "
    "split, post, mark, limit, read, write, pass, move, escape, retry, port, skip, launch, offer, "
    "create, address, patch, speed, delete, drop, fall, fail, wait, parse, send, rename");
/// After such a word, these show that it is a verb.
constexpr WordSet kFollowsVerb(
    "a, an, the, all, any, each, missing, correct, proper, up, back, support");
/// And these that it is a noun, after any word: "Export fails", "Support for", "Add button".
constexpr WordSet kFollowsNoun(
    "for, of, is, was, are, were, fails, failed, failing, failure, crashes, crashed, crash, hangs, "
    "does, doesn't, did, didn't, not, would, could, can't, cannot, when, after, on, in, with, "
    "button, buttons, dialog, broken, loses, lost, zone, zones, shadow, shadows, key, command");
constexpr WordSet kTellsOfFault(
    "no longer works, no longer work, no longer worked, no longer opens, no longer loads, "
    "no longer starts, now crashes, now fails, not working");

constexpr WordSet kRemovalVerbs(
    "remove, removes, removed, drop, drops, dropped, delete, deleted, deprecate, deprecates, "
    "deprecated, retire, retired, discontinue, replace, replaced, rename, renamed");
constexpr WordSet kTellsOfRemoval(
    "no longer, anymore, been removed, be removed, is removed, are removed, was removed, "
    "were removed, now removed, been deprecated, is deprecated, are deprecated, now deprecated, "
    "dropped, is gone, are gone");
constexpr WordSet kFiniteVerbs("is, are, has, have, will, must, can, requires, uses, returns");

bool has_sure_verb(Run tokens, const Words& words) {
  if (!starts_with_verb(tokens) || kMayOpenChange.has_at(words, 0))
    return kOpensChange.has_at(words, 0);
  const std::string& verb = words[0];
  const bool may_be_noun = kAlsoNouns.has(verb) ||
                           (verb.ends_with('s') && kAlsoNouns.has(verb.substr(0, verb.size() - 1)));
  const bool has_object = tokens.size() > 1 && (tokens[1].kind == Token::Kind::kCode ||
                                                tokens[1].kind == Token::Kind::kAdvisory ||
                                                kFollowsVerb.has(tokens[1].text));
  return !may_be_noun || has_object;
}

bool tells_of_removal(Run tokens, const Words& words) {
  const bool is_noun = words.size() > 1 && !words[0].ends_with("ed") && kFollowsNoun.has(words[1]);
  const bool starts_so =
      tokens.front().kind != Token::Kind::kCode && kRemovalVerbs.has(words[0]) && !is_noun;
  return starts_so || kTellsOfRemoval.occurs_in(words) || words.back() == "removed" ||
         words.back() == "deprecated";
}

}  // namespace

bool starts_with_verb(Run tokens) {
  const Words words = words_of(tokens);
  if (words.empty() || tokens.front().kind == Token::Kind::kCode) return false;
  if (kOpensChange.has_at(words, 0) || kMayOpenChange.has_at(words, 0)) return true;
  return kind_of_verb(words[0]) && (words[0].ends_with("ed") || words[0].starts_with("fix") ||
                                    words.size() == 1 || !kFollowsNoun.has(words[1]));
}

bool tells_of_change(Run tokens) {
  return starts_with_verb(tokens) || kTellsOfChange.occurs_in(words_of(tokens));
}

bool needs_verb(Run tokens, const Rubric& rubric) {
  const Words words = words_of(tokens);
  if (rubric.verb.empty() || words.empty()) return false;
  if (rubric.kind >= ChangeKind::kDeprecation) return !tells_of_removal(tokens, words);
  if (rubric.verb == "Reverted") return !words[0].starts_with("revert");
  if (rubric.kind == ChangeKind::kChange) {
    const bool is_name = words.size() <= 2 && !has_sure_verb(tokens, words);
    return is_name || !(tells_of_change(tokens) || kFiniteVerbs.occurs_in(words));
  }
  return !has_sure_verb(tokens, words) &&
         (!kTellsOfChange.occurs_in(words) || kTellsOfFault.occurs_in(words));
}

}  // namespace letterstrings
