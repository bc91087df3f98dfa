/// Reading a release from a changelog.
#include "content/changelog.h"

#include "base/strings.h"
#include "support/workspace.h"

namespace letterstrings::test {
namespace {

std::string taken(const std::string& markdown, const std::string& wanted = "") {
  try {
    const ReleaseNotes notes = read_changelog(markdown, wanted, {"log.md"});
    return notes.release + ": " + joined(notes.items, "|");
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(Changelog, EveryUsualStyleGivesItsNewestRelease) {
  for (const auto& [markdown, expected] : std::vector<std::pair<std::string, std::string>>{
           {"# Log\nAfter Keep a Changelog 1.0.0\n## [Unreleased]\n- Soon\n## [1.2.0] - "
            "2026-01-05\n"
            "### Fixed\n- A leak.\n### Added\n- Dark mode\n## [1.1.0]\n- Old",
            "1.2.0: Dark mode|A leak"},
           {"### [2.0.1](https://a.example/v2.0.0...v2.0.1) (2026-02-01)\n### Bug Fixes\n"
            "* **cli:** keep the colours ([#12](https://a.example/12)) "
            "([ab12cd3](https://a.example))\n"
            "## 2.0.0\n* Old",
            "2.0.1: Keep the colours"},
           {"# pkg\n## 3.1.0\n### Minor Changes\n- [#7](https://a.example) "
            "[`ab12cd3`](https://a.example) "
            "Thanks [@ann](https://a.example)! - Add `--fast`\n### Patch Changes\n- 9f8e7d6: Mend "
            "paths",
            "3.1.0: Add --fast|Mend paths"},
           {"## What's Changed\n* chore: tidy up by @a in https://a.example/pull/3\n"
            "* feat(ui): add tabs by @b-c in https://a.example/pull/4\n## New Contributors\n"
            "* @a made their first contribution\n\n**Full Changelog**: "
            "https://a.example/compare/v1.0.0...v1.1.0",
            "1.1.0: Add tabs|Tidy up"},
           {"4.1.0 / 2026-03-01\r\n=====\r\n\r\n  * One\r\n  * Two\r\n  * Three\r\n  * "
            "Four\r\n\r\n4.0.0\r\n=====\r\n",
            "4.1.0: One|Two|Three"},
           {"v7.0.0 - July 2, 2026\n\n* New: add rules (refs #1) (Ann B. Lee)\n\nv6.0.0 - June 1, "
            "2026\n\n* Old",
            "7.0.0: Add rules"},
           {"## 0.1.0\n- First\n## 0.2.0\n- Second", "0.2.0: Second"},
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
           {"## 1.0.0\n- " + std::string(95, 'x') + "\n- One\n- Two\n- " + std::string(80, 'z'),
            "1.0.0: One|Two|" + std::string(80, 'z')},
           {"## 1.0.0\n- " + std::string(60, 'a') + " bbbbbbbb " + std::string(30, 'c'),
            "1.0.0: A" + std::string(59, 'a') + " bbbbbbbb…"}})
    EXPECT_EQ(taken(markdown), expected) << markdown;
}

TEST(Changelog, AReleaseCanBePickedAndAMissingOneIsNamed) {
  const std::string log = "## 1.1.0\n- New\n## v1.0.0\n- Old";
  EXPECT_EQ(taken(log, "v1.0.0"), "1.0.0: Old");
  EXPECT_THAT(taken(log, "3.0"),
              HasSubstr("no heading for the release \"3.0\"; the newest is 1.1.0"));
  EXPECT_THAT(taken("# Notes\n## Unreleased\n- Soon"),
              HasSubstr("looked for a heading with a version"));
}

}  // namespace
}  // namespace letterstrings::test
