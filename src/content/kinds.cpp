/// The vocabulary of changelogs. Every table holds whole words, so that "Docker" is not "docs". To
/// teach the reader a word, add it to a table here and a row to tests/unit/changelog_test.cpp.
#include "content/kinds.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "content/words.h"

namespace letterstrings {
namespace {

struct HeadingWords {
  Rubric rubric;
  WordSet words;
};

/// A heading with one of these is not about changes at all.
constexpr WordSet kNotNews(
    "known, contributors, contributor, committers, credits, thanks, thank you, acknowledgements, "
    "acknowledgments, authors, sponsors, checksums, downloads, installation, upgrade guide, "
    "migration guide, how to upgrade, upgrading, roadmap, planned, todo, coming soon, bekannte, "
    "connus, conocidos, conhecidos, известные, 已知问题, 既知の問題");

/// These make a heading upkeep only if it says nothing else: "Test runner" may be a feature.
constexpr WordSet kUpkeepHeadings(
    "chore, chores, doc, docs, documentation, dependencies, dependency, deps, deps-dev, dev-deps, "
    "dev deps, ci, cd, continuous, build, builds, test, tests, testing, internal, internals, "
    "refactor, refactors, refactoring, refactorings, style, styles, maintenance, maint, "
    "housekeeping, meta, tooling, infrastructure, packaging, cleanup, lint, wip, trivial, "
    "development, dev, release, readme, documented, dokumentation, documentación, 文档");

/// The first row with a word of the heading decides. English is followed by German, French,
/// Spanish, Portuguese, Italian, Russian, Chinese, Japanese and Korean.
constexpr std::array kHeadings = {
    HeadingWords{{ChangeKind::kDeprecation, "Deprecated"},
                 WordSet("deprecated, deprecation, deprecations, deprecate, veraltet, obsolète, "
                         "obsoleto, устарело, 废弃, 弃用, 非推奨")},
    HeadingWords{
        {ChangeKind::kRemoval, "Removed"},
        WordSet("removed, removal, removals, remove, dropped, deleted, entfernt, supprimé, "
                "suppressions, eliminado, removido, rimosso, удалено, 移除, 删除, 削除, 제거")},
    HeadingWords{{ChangeKind::kFix, "Fixed"},
                 WordSet("fix, fixes, fixed, bug, bugs, bugfix, bugfixes, bug-fixes, hotfix, "
                         "security, sec, resolved, regressions, behoben, fehlerbehebungen, "
                         "korrekturen, corrigé, corrections, correctifs, corregido, correcciones, "
                         "arreglado, corrigido, correções, corretto, correzioni, исправлено, "
                         "исправления, 修复, 问题修复, 错误修复, 修正, バグ修正, 수정")},
    HeadingWords{{ChangeKind::kChange, "Reverted"}, WordSet("revert, reverts, reverted")},
    HeadingWords{{ChangeKind::kChange, "Changed"},
                 WordSet("changed, breaking, incompatible, incompatibilities, chg, geändert, "
                         "modifié, cambiado, alterado, modificato, изменено, 变更, 変更, 변경")},
    HeadingWords{
        {ChangeKind::kFeature},
        WordSet("feature, features, feat, added, add, additions, new, highlights, "
                "enhancement, enhancements, enh, minor changes, major changes, "
                "semver-minor, neu, neue, hinzugefügt, funktionen, ajouté, ajouts, "
                "nouveautés, fonctionnalités, añadido, agregado, novedades, funcionalidades, "
                "adicionado, novidades, aggiunto, novità, добавлено, новое, новые, 新增, "
                "新功能, 新特性, 功能, 新機能, 追加, 추가, 기능")},
    HeadingWords{{ChangeKind::kChange, "Improved"}, WordSet("improved")},
    HeadingWords{
        {ChangeKind::kChange},
        WordSet("improvement, improvements, performance, perf, optimizations, update, "
                "updates, updated, change, other, misc, miscellaneous, patch, semver-major, "
                "verbesserungen, änderungen, améliorations, mejoras, cambios, melhorias, "
                "miglioramenti, улучшения, изменения, 优化, 改进, 改善, 개선")},
};

/// Words that say nothing of the kind.
constexpr WordSet kFillers(
    "and, or, the, changes, change, notable, noteworthy, important, minor, major, some, small, "
    "general, code, system, integration, notes, issues, upgrades, bumps, what's, only, api");

struct Verbs {
  ChangeKind kind;
  WordSet stems;
};

constexpr std::array kVerbs = {
    Verbs{ChangeKind::kFeature,
          WordSet("add, introduce, support, implement, allow, enable, provide, expose, offer, let, "
                  "launch, stabilize, stabilise, accept, create")},
    Verbs{ChangeKind::kFix,
          WordSet("fix, mend, repair, correct, resolve, prevent, avoid, handle, ensure, restore, "
                  "address, patch, work around, workaround, guard, protect, mitigate, solve")},
    Verbs{ChangeKind::kDeprecation, WordSet("deprecate")},
    Verbs{ChangeKind::kRemoval, WordSet("remove, drop, delete, retire, discontinue")},
    Verbs{ChangeKind::kChange,
          WordSet("change, improve, update, upgrade, make, made, use, switch, replace, rename, "
                  "move, reduce, increase, raise, lower, speed, optimize, optimise, simplify, "
                  "rewrite, rewrote, redesign, rework, revert, extend, expand, relax, require, "
                  "disable, stop, keep, kept, show, hide, return, throw, report, warn, reject, "
                  "ignore, skip, preserve, respect, honor, honour, validate, check, detect, set, "
                  "pass, apply, treat, convert, parse, print, include, exclude, limit, escape, "
                  "normalize, align, adjust, clarify, bring, strip, reset, retry, close, clear, "
                  "emit, send, read, write, load, render, display, default, enforce, disallow, "
                  "forbid, permit, restrict, suppress, silence, sanitize, propagate, migrate, "
                  "port, declare, mark, prefer, try, cache, sort, split, unify, tweak, give, "
                  "generate, compute, call, run, fall, fail, wait, log, post, export, import")},
};

/// An item that starts so is upkeep.
constexpr WordSet kUpkeepOpenings(
    "bump, bumped, bumps, wip, fixup, squash, refactor, refactored, refactoring, cleanup, tidy, "
    "reformat, merge branch, merge pull, merge remote-tracking, merge tag, merge pr, merged in, "
    "initial commit, version bump, prepare release, prepare for release, release notes for, "
    "lock file maintenance, no changes, no significant changes, no notable changes, thanks, "
    "thank you, full changelog, see, released, release date, published, cargo fmt, "
    "code cleanup, internal changes, internal refactoring, address review, address pr, "
    "address comments, address feedback, apply suggestions, apply review, add missing import, "
    "add missing imports, remove unused import, remove unused imports, remove dead code");

/// So is one whose verb acts on one of these.
constexpr WordSet kUpkeepObjects(
    "dependencies, dependency, deps, devdependencies, dev-dependencies, readme, readme.md, "
    "changelog, changelog.md, docs, documentation, typo, typos, spelling, test, tests, ci, lint, "
    "linting, lockfile, formatting, gitignore, copyright, clippy, travis");
constexpr WordSet kBeforeObjects(
    "a, an, the, some, more, all, few, minor, small, various, unit, missing, failing, flaky, "
    "broken, dev, unused, npm, go, up");
constexpr WordSet kAfterObjects(
    "for, in, to, of, on, and, with, about, due, warnings, badge, year");

bool is_upkeep_heading(const std::vector<std::string>& words) {
  return kUpkeepHeadings.occurs_in(words) &&
         std::ranges::all_of(words, [](const std::string& word) {
           return kUpkeepHeadings.has(word) || kFillers.has(word) || kind_of_heading({word});
         });
}

bool is_number(const std::string& word) {
  const std::size_t first = word.find_first_not_of("v^~");
  return first != std::string::npos && is_digit(word[first]) &&
         (word.find('.') != std::string::npos || consists_of(word.substr(first), "0123456789-"));
}

}  // namespace

std::optional<Rubric> kind_of_heading(const std::vector<std::string>& words) {
  const bool is_word = words.size() == 1;
  if (kNotNews.occurs_in(words) ||
      (is_word ? kUpkeepHeadings.has(words[0]) : is_upkeep_heading(words)))
    return Rubric{ChangeKind::kUpkeep};
  // GitHub heads everything so.
  if (!words.empty() && words.front() == "what's") return Rubric{};
  const auto says = [&](const HeadingWords& row) { return row.words.occurs_in(words); };
  const auto* row = std::ranges::find_if(kHeadings, says);
  if (row == kHeadings.end()) return std::nullopt;
  // Under "Features and fixes", neither verb is true of every item.
  constexpr WordSet kNews("features and, and features, and new, added and, and added, additions");
  return row->rubric.kind > ChangeKind::kChange && kNews.occurs_in(words) ? Rubric{} : row->rubric;
}

std::optional<Rubric> kind_of_label(const std::vector<std::string>& words) {
  constexpr std::size_t kMostWords = 5;
  const bool says_more =
      words.size() > kMostWords || std::ranges::any_of(words, [](const std::string& word) {
        return !kFillers.has(word) && !kind_of_heading({word});
      });
  return says_more ? std::nullopt : kind_of_heading(words);
}

std::optional<ChangeKind> kind_of_verb(std::string_view word) {
  std::vector<std::string> stems = {std::string(word)};
  for (const std::string_view ending : {"s", "es", "d", "ed", "ied", "ies"}) {
    if (word.size() < ending.size() + 3 || !word.ends_with(ending)) continue;
    std::string stem(word.substr(0, word.size() - ending.size()));
    if (ending.front() == 'i') stem += 'y';
    stems.push_back(stem);
    // "Dropped".
    if (ending == "ed" && stem.back() == stem[stem.size() - 2])
      stems.push_back(stem.substr(0, stem.size() - 1));
  }
  for (const Verbs& verbs : kVerbs) {
    if (std::ranges::any_of(stems, [&](const std::string& stem) { return verbs.stems.has(stem); }))
      return verbs.kind;
  }
  return std::nullopt;
}

bool is_upkeep(const std::vector<std::string>& words) {
  if (words.empty() || kUpkeepOpenings.has_at(words, 0)) return true;
  constexpr WordSet kOfVersions("release, version, prepare, for, tag, publish");
  constexpr WordSet kUpdates("update, updated, updates, upgrade, upgraded, upgrades, pin, pinned");
  const auto names_version = [&](const std::string& word) {
    return is_number(word) || kOfVersions.has(word) || kUpdates.has(word) ||
           word.starts_with('@') ||
           (word.find('@') != std::string::npos && is_number(word.substr(word.find('@') + 1)));
  };
  if (std::ranges::all_of(words, names_version)) return true;
  // "Update serde to 1.0.2", unlike "Upgrade to Unicode 15".
  const auto to = std::ranges::find(words, "to");
  if (kUpdates.has(words[0]) && to - words.begin() >= 2 && words.end() - to >= 2 &&
      (is_number(to[1]) || to[1] == "version" || to[1] == "latest"))
    return true;
  if (kUpdates.has(words[0]) && words.size() <= 5 && words.back().starts_with("dependenc"))
    return true;
  constexpr WordSet kUpkeepPhrases(
      "their first contribution, to ci, to readme, in readme, the readme");
  if (kUpkeepPhrases.occurs_in(words)) return true;
  if (words.size() <= 4 && kind_of_verb(words[0]) && words.back() == "tests" &&
      !kAfterObjects.occurs_in(words) && words[0] != "support")
    return true;
  std::size_t object = kind_of_verb(words[0]) || words[0] == "clean" ? 1 : 0;
  while (object < words.size() && kBeforeObjects.has(words[object])) ++object;
  if (object == words.size() || !kUpkeepObjects.has(words[object])) return false;
  return object + 1 == words.size() || kAfterObjects.has(words[object + 1]) ||
         kind_of_label({words[object + 1]}) || kUpdates.has(words[0]);
}

}  // namespace letterstrings
