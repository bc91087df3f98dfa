/// Reading lists of people, and of anything else. Each row is a file's name and its text.
#include "content/names.h"

#include "base/strings.h"
#include "support/workspace.h"

namespace letterstrings::test {
namespace {

using Files = std::vector<std::pair<std::string, std::string>>;

/// "ENTRY|ENTRY", or the error.
std::string entries(const std::string& name, const std::string& text, Diagnostics& diagnostics) {
  try {
    std::vector<std::string> texts;
    std::ranges::transform(read_names(text, name, diagnostics), std::back_inserter(texts),
                           &PlacedText::text);
    return joined(texts, "|");
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(Names, EveryUsualListOfPeopleGivesEachNameOnceWithOneNotice) {
  for (
      const auto& [name, text] : Files{
          {"-",
           "Ann Lee <ann@example.org>\nBo van Dam <bo@example.org>\nANN LEE <lee@example.org>"},
          {"a.txt", "Ann Lee ann at example.org\nBo van Dam (bo [at] example [dot] org)"},
          {"a.txt", "ann@example.org (Ann Lee)\nBo van Dam, bo_at_example.org\nonly@example.org"},
          {"-", "   412\trenovate[bot]\n    30\tAnn Lee\n     2\tBo van Dam"},
          {"-", "    30\tAnn Lee <ann@example.org>\n     2\tBo van Dam <bo@example.org>"},
          {"a.txt", "# Sorted by name\nContributor\nAnn Lee\nBo van Dam\nAnn Lee\ndependabot[bot]"},
          {"a.md",
           "# Thanks\n\n- [Ann Lee](https://a.example) - the parser\n* **Bo van Dam** (@bo)"},
          {"AUTHORS.rst",
           "Authors\n=======\n\nLeads\n-----\n\n- Ann Lee `@ann <https://a.example>`_\n- `Bo van "
           "Dam <https://a.example>`_"},
          {"AUTHORS",
           "These people wrote it, and\nmany more.\n\nCreated by:\n  Ann Lee <ann@example.org>\n   "
           " Parser design\n\nBo van Dam.  Wrote the\ntests."},
          {"AUTHORS",
           "License: MIT\nMaintainer: Ann Lee <ann@example.org>\nCopyright (c) 2020-2026 Bo van "
           "Dam"},
          {"-",
           "commit abc1234\nAuthor: Ann Lee <ann@example.org>\n\n    Add tabs\n\n    "
           "Co-authored-by: Bo van Dam <bo@example.org>\n\ncommit abc1235\nAuthor: renovate[bot] "
           "<r@example.org>\n"},
          {"AUTHORS", "Ann Lee\t\tThe parser and other\n\t\t\tthings\n\nBo van Dam\tTests"},
          {"AUTHORS",
           "Ann Lee <ann@example.org> and Bo van Dam <bo@example.org>\ntook over in May."},
          {"AUTHORS", "Ann Lee and Bo van\nDam wrote the port.  Free Software is good."},
          {"AUTHORS", "Ann Lee wrote the parser and its\ntests.  Bo van Dam also helped."},
          {"AUTHORS", "Jelly was first written by Ann Lee; with help from Bo\nvan Dam."},
          {"AUTHORS", "It was derived from Old Jelly by\nAnn Lee.  Bo van Dam\nwrote the manual."},
          {"AUTHORS", "With the help of many who are not named here\nAnn Lee\n$Id$\nBo van Dam"},
          {"AUTHORS",
           "          jelly\n\nparser: [merged]\ncli: Ann Lee and Bo van Dam\n- Developed build "
           "system"},
          {"AUTHORS",
           ":lang: en\nJelly staff <a@example.org>:\n* General code\n** Ann Lee\n** Bo van Dam"},
          {"AUTHORS", "* **[Ann Lee](https://a.example)**\n\n  * Option parsing\n\n* Bo van Dam"},
          {".all-contributorsrc",
           R"({"files":[],"contributors":[{"login":"a","name":"Ann Lee"},{"login":"x[bot]","name":"X"},{"name":"Bo van Dam"}]})"},
          {"a.json", "// Ours\n[\"Ann\u00a0Lee <ann@example.org>\", \"Bo van Dam\"]"},
          {"-", "name,email,amount\nAnn Lee,ann@example.org,5\nBo van Dam"},
          {"a.txt",
           "Our donors\n\nAmount;Name;E-mail\n5;Ann Lee;ann@example.org;late\n;;\n7;Bo van "
           "Dam\n12;Total"},
          {"a.csv",
           "first_name,last_name,email\nAnn,Lee,ann@example.org\nBo,van Dam,bo@example.org"},
          {"a.md", "| Name | Mail |\n|---|---|\n| Ann Lee | ann@example.org |\n| Bo van Dam | |"},
          {"a.csv", "Ann Lee,ann@example.org,50\nBo van Dam,bo@example.org,20"},
          {"a.csv", "Contributor\nAnn Lee\nBo van Dam"}}) {
    Diagnostics diagnostics;
    EXPECT_EQ(entries(name, text, diagnostics), "Ann Lee|Bo van Dam") << text;
    ASSERT_EQ(diagnostics.notices.size(), 1U) << text;
    EXPECT_THAT(diagnostics.notices.front(), testing::HasSubstr("Ann Lee, Bo van Dam"));
    EXPECT_THAT(diagnostics.notices.front(), Not(testing::StartsWith("-")));
  }
}

TEST(Names, ANameAfterVeryManyRepeatsIsKept) {
  std::string table = "name,amount\n";
  for (int row = 0; row < 100'100; ++row) table += "Ann Lee,5\n";
  Diagnostics diagnostics;
  EXPECT_EQ(entries("a.csv", table + "Bo van Dam,7\n", diagnostics), "Ann Lee|Bo van Dam");
}

TEST(Names, AListOfAnythingElseStaysAsItIsWritten) {
  for (const std::string list :
       {"Washington, D.C.\nParis (France)\nNew York", "#love\nC#\n100 cities\n24/7", "yes\nno\nyes",
        "Thanks\nMerci\nThank you", "the end of the road\nto be or not to be",
        "Ann Lee\n김민준\n王芳"}) {
    Diagnostics diagnostics;
    EXPECT_EQ(entries("thanks.txt", list, diagnostics), replaced(list, "\n", "|"));
    EXPECT_THAT(diagnostics.notices, testing::IsEmpty()) << list;
  }
}

TEST(Names, WhatIsAmbiguousIsRefusedWithItsCause) {
  for (const auto& [text, message] :
       Files{{"name,email\nAnn Lee,a@example.org\nAuthor, First,f@example.org",
              "a.csv:3: this row has more cells"},
             {"name,amount\nAuthor, First,5", "a.csv:2: this row has more cells"},
             {"id,email\n1,a@example.org", "no column of names"},
             {"Ann,5\nBo,7", "no column of names"},
             {R"({"name": "jelly"})", "no list of \"contributors\""},
             {"a@example.org\nb@example.org", "no names were found"}}) {
    Diagnostics diagnostics;
    EXPECT_THAT(entries("a.csv", text, diagnostics), HasSubstr(message)) << text;
  }
}

}  // namespace
}  // namespace letterstrings::test
