/// Reading a release from a changelog or a git log. Each row is a file and what is taken from it.
#include "content/changelog.h"

#include "base/strings.h"
#include "support/workspace.h"

namespace letterstrings::test {
namespace {

using Rows = std::vector<std::pair<std::string, std::string>>;

/// "RELEASE: ITEM|ITEM", or the error.
std::string taken(const std::string& text, const ReleaseRequest& request = {}) {
  try {
    const ReleaseNotes notes = read_changelog(text, request, {"log.md"});
    std::vector<std::string> items;
    std::ranges::transform(notes.items, std::back_inserter(items), &ReleaseItem::text);
    return notes.release + ": " + joined(items, "|");
  } catch (const Error& error) {
    return error.what();
  }
}

/// Each row is the body of a release, and its items.
void expect_items(const Rows& rows) {
  for (const auto& [body, items] : rows)
    EXPECT_EQ(taken("## 1.0.0\n" + body, {.most_items = 9}), "1.0.0: " + items) << body;
}

TEST(Changelog, EveryUsualStyleGivesItsNewestRelease) {
  for (const auto& [text, expected] : Rows{
           {"# Log\nAfter Keep a Changelog 1.0.0\n## [Unreleased]\n- Soon\n## [1.2.0] - "
            "2026-01-05\n### Fixed\n- A leak.\n### Added\n- Dark mode\n## [1.1.0]\n- Old",
            "1.2.0: Dark mode|Fixed: a leak"},
           {"### [2.0.1](https://a.example/v2.0.0...v2.0.1) (2026-02-01)\n### Bug Fixes\n* "
            "**cli:** keep the colours ([#12](https://a.example/12)) "
            "([ab12cd3](https://a.example))\n## 2.0.0\n* Old",
            "2.0.1: Keep the colours"},
           {"# pkg\n## 3.1.0\n### Minor Changes\n- [#7](https://a.example) "
            "[`ab12cd3`](https://a.example) Thanks [@ann](https://a.example)! - Add `--fast`\n### "
            "Patch Changes\n- 9f8e7d6: Mend paths",
            "3.1.0: Add --fast|Mend paths"},
           {"## What's Changed\n* chore: tidy up by @a in https://a.example/pull/3\n* feat(ui): "
            "add tabs by @b-c in https://a.example/pull/4\n## New Contributors\n* @a made their "
            "first contribution\n\n**Full Changelog**: https://a.example/compare/v1.0.0...v1.1.0",
            "1.1.0: Add tabs"},
           {"4.1.0 / 2026-03-01\r\n=====\r\n\r\n  * One\r\n  * Two\r\n  * Three\r\n  * "
            "Four\r\n\r\n4.0.0\r\n=====\r\n",
            "4.1.0: One|Two|Three"},
           {"v7.0.0 - July 2, 2026\n\n* New: add rules (refs #1) (Ann B. Lee)\n\nv6.0.0 - June 1, "
            "2026\n\n* Old",
            "7.0.0: Add rules"},
           {"## Version 2026.12.1-rc.3\nThe parser is new throughout. It is faster.",
            "2026.12.1-rc.3: The parser is new throughout"},
           {"## 1.0.0\n\n## 0.9.0\n- Old", "1.0.0: "},
           {"## Kit 3.0\n### Major changes between Kit 3.0.18 and Kit 3.0.19 [27 Jan 2026]\n* "
            "Fixed a leak ([CVE-2026-1])\n### Major changes between Kit 3.0.17 and Kit 3.0.18\n* "
            "Old",
            "3.0.19: Fixed a leak"},
           {"## 20.1.0\n* (CVE-2026-21717) mend hashes\n* **(SEMVER-MINOR)** **worker**: post to "
            "threads",
            "20.1.0: Post to threads|Mend hashes"},
           {"Changes\n=======\n\n.. _v2:\n\n2.0 "
            "(2026-01-05)\n~~~~~~~~~~~~~~~~\n\nRemoved\n^^^^^^^\n\n-   ``Old`` sync "
            ":pr:`4`\n\n1.0\n~~~~\n\n- Old",
            "2.0: Removed: Old sync"},
           {"NEWS\n\n* Noteworthy changes in release 4.9 (2026-11-06) [stable]\n\n** Bug "
            "fixes\n\n  jelly no longer loops\n  on links.\n\n** New features\n\n  It glows.\n\n* "
            "Noteworthy changes in release 4.8\n\n** Old",
            "4.9: It glows|jelly no longer loops on links"},
           {"1.59   2026-10-23\n\t• Add tabs\n\t• Add panes\n\n1.58   2026-04-18\n\t• Old",
            "1.59: Add tabs|Add panes"},
           {"What's new in version 3.2.2\n\n* Add tabs\n\nWhat's new in version 3.2.1\n\n* Old",
            "3.2.2: Add tabs"},
           {"CHANGES FROM 3.3 TO 3.3a\n\n* Add tabs\n\nCHANGES FROM 3.2 TO 3.3\n\n* Old",
            "3.3a: Add tabs"},
           {"* Changes in Jelly 1.3\n\n** Add tabs\n\n* Changes in Jelly 1.2\n\n** Old",
            "1.3: Add tabs"},
           {"jelly (1.2-1) unstable; urgency=low\n\n  * Tabs (Closes: #1)\n\n -- Ann "
            "<a@example.org>",
            "1.2-1: Tabs"},
           {"# Jelly 2.0 changelog\n## 2.1.0 - Draft mode\n- Tabs\n## 2.0.0\n- Old", "2.1.0: Tabs"},
           {"- 1.2.0\n  - Tabs\n- 1.1.0\n  - Old", "1.2.0: Tabs"},
           {"## ann-7.5@example.org: 2.4.0\n- Tabs", "2.4.0: Tabs"},
           {"## 12.03.2026 - Version 2.4.0\n- Tabs", "2.4.0: Tabs"},
           {"## 2026.03.12 - Jelly 2.4\n- Tabs", "2.4: Tabs"},
           {"## 3.0.0rc1\n- Tabs\n## 2.0.0\n- Old", "3.0.0rc1: Tabs"},
           {"## 3.0.0.beta2\n- Tabs\n## 2.0.0\n- Old", "3.0.0.beta2: Tabs"},
           {"## 2.0.0\n- Tabs\n### Upgrading from 1.2\n- Run it\n### Fixed\n- Fix it",
            "2.0.0: Tabs|Fix it"},
           {"<!--\n## 9.9.9\n-->\n```\n# 8.8.8\n```\n## 1.0.0\n- Tabs", "1.0.0: Tabs"},
           {"## 0.1.0\n- First\n## 0.2.0\n- Second", "0.2.0: Second"},
           {"## 1.2.0\n- Tabs\n## 1.1.0\n- Old\n## 2025.11.1\n- Older", "1.2.0: Tabs"},
           {"## cli@0.9.0\n- Tabs\n## core@2.1.0\n- Old", "0.9.0: Tabs"}})
    EXPECT_EQ(taken(text), expected) << text;
}

TEST(Changelog, AReleaseThatIsNotPublishedIsPassedOver) {
  for (const std::string heading :
       {"2.0.0 - TBD", "2.0.0 (in development)", "2.0.0-SNAPSHOT", "[2.0.0] - 2026-01-01 [YANKED]",
        "pkg 0.4.0.9000 (development version)", "2.0.0\nUnreleased\n", "2.0.0.dev1",
        "2.0.0 (2026-XX-XX)", "2.0.0\n\n_Not yet released_\n", "Unreleased", "Next"})
    EXPECT_EQ(taken("## " + heading + "\n- Soon\n## 0.3.0\n- Tabs"), "0.3.0: Tabs") << heading;
}

TEST(Changelog, AReleaseIsPickedByItsVersionOrATagAndAMissingOneIsNamed) {
  const std::string log =
      "## 4.0.0\n- New\n## a@3.1.1\n- Of a\n## @org/pkg@3.1.1\n- Of pkg\n## v1.2.0\n- Old";
  for (const auto& [wanted, expected] : Rows{{"1.2.0", "1.2.0: Old"},
                                             {"jelly-v1.2.0", "1.2.0: Old"},
                                             {"refs/tags/v1.2.0", "1.2.0: Old"},
                                             {"@org/pkg@3.1.1", "3.1.1: Of pkg"}})
    EXPECT_EQ(taken(log, {wanted}), expected) << wanted;
  EXPECT_THAT(taken(log, {"3.0"}),
              HasSubstr("no heading for the release \"3.0\"; the newest is 4.0.0"));
  EXPECT_THAT(taken("# Notes\n- Tabs"), HasSubstr("--var release=VERSION"));
  EXPECT_EQ(taken("## Python 3.12 support\n- Tabs", {"2.0"}), "2.0: Tabs");
  EXPECT_THAT(taken("\n", {"v2.0"}), HasSubstr("the changelog is empty"));
  EXPECT_EQ(taken("# Notes\n-\u00a0Tabs", {"v2.0"}), "2.0: Tabs");
  EXPECT_EQ(taken("## 2026-03-01\n- Tabs\n## 2026-01-01\n- Old", {"2.0"}), "2.0: Tabs");
}

TEST(Changelog, AnItemNeverSaysTheOppositeOfWhatHappened) {
  expect_items({
      {"### Removed\n- Windows support", "Removed: Windows support"},
      {"### Removed\n- Support for Python 2\n- Drop the old parser",
       "Removed: support for Python 2|Drop the old parser"},
      {"### Removed\n- Cloud sync\n  - Export your data first", "Removed: cloud sync"},
      {"### Deprecated\n- The `--fast` flag", "Deprecated: the --fast flag"},
      {"### Fixed\n- Data loss when saving", "Fixed: data loss when saving"},
      {"### Fixed\n- Export fails on Linux\n- Saving no longer hangs",
       "Fixed: export fails on Linux|Saving no longer hangs"},
      {"- fix: pipelines no longer stall\n- fix: axios no longer hangs",
       "Pipelines no longer stall|axios no longer hangs"},
      {"### Security\n- Path traversal in uploads", "Fixed: path traversal in uploads"},
      {"- fix(cli): crash on start\n- [Removed] Cloud sync",
       "Fixed: crash on start|Removed: cloud sync"},
      {"**Bug fixes**\n- Memory leak\n\nRemoved:\n- Safari 9",
       "Fixed: memory leak|Removed: Safari 9"},
      {"- Fixes\n  - Memory leak", "Fixed: memory leak"},
      {"### Fixed\n- Export drops a row\n- Cache corruption\n- New files are lost\n- Search no "
       "longer works\n- Use the right font\n- Fixes #33",
       "Fixed: export drops a row|Fixed: cache corruption|Fixed: new files are lost|Fixed: search "
       "no longer works|Use the right font"},
      {"### Removed\n- Drop zones\n- `remove()` calls\n- Removal of old files\n- IE is no longer "
       "supported",
       "Removed: drop zones|Removed: remove() calls|Removed: removal of old files|IE is no longer "
       "supported"},
      {"### Changed\n- Default port\n- The port is 80", "Changed: default port|The port is 80"},
      {"### Reverts\n- Dark mode", "Reverted: dark mode"},
      {"| Removed | Since |\n|---|---|\n| Cloud sync | 0.9 |", ""},
      {"- Add tabs\n  | Removed | Since |\n  |---|---|\n  | Cloud sync | 0.9 |", "Add tabs"},
      {"### Known issues\n- Crashes on start", ""},
      {"- ~~Cloud sync~~\n- [ ] Later\n- [x] Tabs\n- Add ~~old~~ panes", "Add panes|Tabs"},
      {"- [ ] Index with `a[x]`\n- [X] **Tabs**", "Tabs"},
  });
}

TEST(Changelog, AnItemKeepsEveryWordThatIsMeantForReaders) {
  for (const std::string item : {"Support Ed25519 keys",
                                 "Support ed25519",
                                 "Add PKCS#11 tokens",
                                 "Add <Tooltip> to <Toolbar>",
                                 "Support @container",
                                 "Support @media, @layer",
                                 "Node.js 22 support, incl. ESM",
                                 "Sort by Last Name",
                                 "Add tabs (Windows only)",
                                 "Add icon@2x.png",
                                 "Docs are now hosted at example.org",
                                 "Fix CVE-2026-1234",
                                 "Windows: use the new console",
                                 "Add valid? to forms",
                                 "Load 1000000 rows",
                                 "Fix a crash in #12",
                                 "Add run() and stop()",
                                 "2FA",
                                 "U.S. English",
                                 "dd now counts",
                                 "cp, mv and ln are faster",
                                 "Accept 12:100:5 and a::bug::b"})
    expect_items({{"- " + item, item}});
  expect_items({{"- Support `@container`", "Support @container"},
                {"- Default to `#336699`", "Default to #336699"},
                {"- :tada: Tabs\n- :rocket: feat: add panes", "🚀 Add panes|🎉 Tabs"},
                {"### New locales\n- Pashto", "New locales: Pashto"}});
}

TEST(Changelog, ReferencesCreditsAndAddressesLeaveNoRemains) {
  for (const std::string written : {"Add tabs. See #315 and #1139",
                                    "Add tabs, see #1 and #2 (@a)",
                                    "Add tabs (:pr:`1`) and (:issue:`2`).",
                                    "Add tabs :pr:`1`",
                                    "Add tabs (`#41 <https://a.example/41>`__)",
                                    "Add tabs by @a with @b in https://a.example/1",
                                    "*(cli)* add tabs",
                                    "FEATURE #1: Add tabs",
                                    "Add tabs. (oops - @a)",
                                    "1234567: Add tabs",
                                    "Add tabs (1234567)",
                                    "Add tabs ([1234567](https://a.example))",
                                    "Add tabs [#12, ann-lee]",
                                    "Add tabs (#12) (ann)",
                                    "first@example.org: add tabs",
                                    "[JIRA-12] Add tabs",
                                    "Add tabs, thanks to Ann Lee",
                                    "Add tabs [[#1](https://a.example)]",
                                    "[#1][]: Add tabs",
                                    "Add tabs (org/repo#1, GH-2)",
                                    "Add tabs (First Author <first@example.org>)",
                                    "Add tabs (first at example dot org)",
                                    "Add tabs by First Author <first@example.org>",
                                    "Add tabs - First Author <first@example.org>",
                                    "Add tabs <first@example.org>",
                                    "Add tabs [first@example.org](mailto:first@example.org)",
                                    "Add tabs <!-- soon -->"})
    expect_items({{"- " + written, "Add tabs"}});
  expect_items(
      {{"- Send reports to help@example.org at once\n- Use `a@example.org` as the sender", ""}});
}

TEST(Changelog, ALongItemEndsWithAClauseOrGivesWay) {
  const std::string endless =
      "Fix the parser when a very long file has a byte order mark and a carriage return on its "
      "last line";
  expect_items({
      {"- Add a cache for parsed templates, which makes the second start of a large project about "
       "ten times as fast",
       "Add a cache for parsed templates"},
      {"- Read settings from the home folder; the old place is still searched for as long as the "
       "new one is empty",
       "Read settings from the home folder"},
      {"- " + endless, endless},
      {"[Fix] one crash\n[Fix] two hangs", "Fixed: one crash|Fixed: two hangs"},
  });
  // Cut at its comma, this one would announce the option.
  const std::string removal =
      "The legacy synchronisation option, which nobody has used since the first release, has been "
      "removed";
  expect_items({{"- " + removal, removal}});
  EXPECT_EQ(taken("## 1.0\n- " + endless + "\n- Remove tabs", {.most_items = 1}),
            "1.0: Remove tabs");
}

TEST(Changelog, AnItemThatIsCutDownToNothingIsLeftOut) {
  expect_items(
      {{"- Add tabs\n- and and and and and and; then " + std::string(90, 'x'), "Add tabs"}});
}

TEST(Changelog, FeaturesLeadAndUpkeepIsLeftOut) {
  expect_items({
      {"- Remove a\n- Fix b\n- Improve c\n- Add d", "Add d|Improve c|Fix b|Remove a"},
      {"- Fix b\n- Docker images\n- Metal renderer\n- Credit cards",
       "Docker images|Metal renderer|Credit cards|Fix b"},
      {"### Fixed\n- Fix b\n### Test runner\n- Runs in parallel", "Runs in parallel|Fix b"},
      {"- Updated dependencies\n  - pkg@1.2.3\n- Bump serde from 1.0 to 1.1\n- ci: cache\n- wip\n- "
       "Fix a typo\n- fix(deps): use x\n- Update serde to 1.2\n- Add tabs by @dependabot[bot] in "
       "#1",
       ""},
      {"### Documentation fixes\n- Explain tabs\n### Contributors\n- Ann Lee\n### Added\n- Tabs",
       "Tabs"},
      {"- Add missing import\n- Address review comments\n- feat!: drop support for X\n- Fix b",
       "Fix b|Drop support for X"},
      {"- Forgot password flow\n- Make lint rules configurable",
       "Forgot password flow|Make lint rules configurable"},
      {"- feat!: dropped support for X\n- Fix b\n- feat: drop files onto the window",
       "Drop files onto the window|Fix b|Dropped support for X"},
      {"### Corrections\n- Fuite\n### Nouveautés\n- Onglets", "Onglets|Fixed: fuite"},
      {"### 修复\n- 崩溃。其他\n### 新增\n- 标签", "标签|Fixed: 崩溃"},
      {"### Korjattu\n- Vuoto\n### Lisätty\n- Välilehdet", "Vuoto|Välilehdet"},
      {"### Highlights\n#### Live traffic\nEvery request, as it happens.\n### Fixed\n- Fix b",
       "Live traffic|Fix b"},
  });
}

TEST(Changelog, AnItemKeepsItsAuthorPictureAndCode) {
  const ReleaseNotes notes = read_changelog(
      "## 1.0\n- Add tabs by @ann in #1\n\n  ![](tabs.png)\n- Add mail (Bo van Dam "
      "<bo@example.org>)\n  ```sh\n  jelly --to bo@example.org\n  ```\n- Add panes\n\n<img "
      "src=\"panes.png\">\n",
      {}, {});
  ASSERT_EQ(notes.items.size(), 3U);
  EXPECT_EQ(notes.items[0].author, "@ann");
  EXPECT_EQ(notes.items[0].picture.source, "tabs.png");
  EXPECT_EQ(notes.items[1].author, "Bo van Dam");
  EXPECT_EQ(notes.items[1].code, "jelly --to …\n");
  EXPECT_EQ(notes.items[1].language, "sh");
  EXPECT_EQ(notes.items[2].picture.source, "panes.png");
}

TEST(Changelog, AGitLogGivesItsSubjects) {
  std::string log;
  for (const auto& [author, subject] :
       Rows{{"Ann Lee", "fix: crash on start (#4)\n\n    Add more words here."},
            {"Ann Lee", "Revert \"Add cloud sync\""},
            {"Ann Lee", "Merge pull request #3 from ann/tabs"},
            {"renovate[bot]", "Use the new serde"},
            {"Bo Dam", "Add tabs"},
            {"Bo Dam", "Add cloud sync"},
            {"Bo Dam", "wip"}}) {
    log += fmt::format(
        "\x1b[33mcommit {}\x1b[m\nAuthor: {} <a@example.org>\nDate:   Mon Jan 5 10:00:00 2026 "
        "+0000\n\n    {}\n\n",
        std::string(40, 'a'), author, subject);
  }
  EXPECT_EQ(taken(log, {"v2.0"}), "2.0: Add tabs|Fixed: crash on start");
  EXPECT_EQ(read_changelog(log, {"2.0"}, {}).items.at(0).author, "Bo Dam");
  EXPECT_EQ(read_changelog(log, {"2.0", 1}, {}).runners_up, 1U);
  EXPECT_THAT(taken(log), HasSubstr("--var release=VERSION"));
  EXPECT_EQ(taken("ab12cd3 (HEAD -> main, tag: v2.1) Fix a leak\n1234567 Add tabs\n"),
            "2.1: Add tabs|Fix a leak");
  EXPECT_EQ(taken("ab12cd3 tests pass now\nab12cd4 oops forgot file\nab12cd5 make clippy happy\n"
                  "ab12cd6 more fixes\nab12cd7 second try\nab12cd8 Fix a crash\n",
                  {"2.0", 1}),
            "2.0: Fix a crash");
  EXPECT_EQ(taken("ab12cd3 forgot to add it\n1234567 Forgot password page\n", {"2.0"}),
            "2.0: Forgot password page");
  EXPECT_EQ(
      taken("ab12cd3 dont hang on ctrl-c\n1234567 make scans faster\n1234568 IPv6 support!!\n",
            {"2.0"}),
      "2.0: IPv6 support!|Make scans faster|Dont hang on ctrl-c");
  EXPECT_EQ(taken("ab12cd3 chore(release): v2.2.0\n1234567 Add tabs\n"), "2.2.0: Add tabs");
  EXPECT_THAT(taken("ab12cd3 Bump serde to 1.0.2\n"), HasSubstr("git log --decorate"));
}

}  // namespace
}  // namespace letterstrings::test
