/// Inputs that must give the right result, or say why not, with no option to ask for it.
#include "support/colors.h"
#include "support/traces.h"

namespace letterstrings::test {
namespace {

using Columns = Workspace;

TEST_F(Columns, AnEmptyCellLeavesAVarItsDefaultAndBracketsMakeAList) {
  write("t.csv", "title,item\n,\"[\"\"One\"\",\"\"Two\"\"]\"\n[draft] Hi,\"[\"\"Alone\"\"]\"\n");
  write("s.toml", "drag = 'p.drag'\noutput.size = '80x100'\n[vars]\ntitle = 'Thank you'\n");
  write("p.drag", "for each item\ncaption \"{title}\" \"{item}\"\nwait 1s\nend\n");
  EXPECT_THAT(run("batch s.toml --table t.csv --at 2").err,
              HasSubstr("\"title\" sets the var title"));
  EXPECT_EQ(decode("out/1.png").at(0), still("s.toml --at 2 --var item=One --var item=Two"));
  EXPECT_EQ(decode("out/2.png").at(0),
            still("s.toml --at 2 --var item=Alone --var 'title=[draft] Hi'"));
}

TEST_F(Columns, TheNoticeSaysWhichSetATemplatesVars) {
  write("t.csv", "title,phone\nEngineer,1\n");
  EXPECT_THAT(run("batch --template countdown --shape star --table t.csv --still --scale 0.1").err,
              HasSubstr(R"("title" sets the var title, "phone" is a label)"));
}

using Ignored = Workspace;

TEST_F(Ignored, WhatWouldNeverShowGetsAWarning) {
  write("c.md", "## 1.0.0\n- News\n");
  write("logo.svg", svg_of("<circle cx='50' cy='50' r='40'/>"));
  write("p.drag", "caption \"Own\"\nwait 1s\n");
  for (const auto& [flags, warning] : std::vector<std::pair<std::string, std::string>>{
           {"--template countdown --shape star --var name=A",
            "--var: nothing in the clip uses the var \"name\""},
           {"--template countdown --shape star --var titel=A", "did you mean \"title\"?"},
           {"--var name=A", "nothing in the clip uses the var"},
           {"--template quote --text Hi --shape-file logo.svg",
            "--shape-file: shape.file is never shown"},
           {"--template quote --text Hi --label Co", "--label: shape.label is never shown"},
           {"--changelog c.md", "--changelog: nothing in the clip uses the changelog"},
           {"--template sting --shape star --changelog c.md",
            "nothing in the clip uses the changelog"},
           {"--drag p.drag --caption Hi", "--caption: caption.text is never shown"},
           {"--drag p.drag --subtitle Hi", "--subtitle: caption.subtitle is never shown"},
           {"--then Go --caption Hi --set 'story.captions=[\"a\"]'", "story.captions replaces it"}})
    EXPECT_THAT(refused("check --strict " + flags), HasSubstr(warning)) << flags;
}

TEST_F(Ignored, WhatIsUsedOrComesFromABrandGetsNone) {
  write("c.md", "## 1.0.0\n- News\n");
  write("brand.toml", "shape.name = 'star'\nchangelog = 'c.md'\nvars.url = 'example.org'\n");
  write("p.drag", "caption \"{caption}!\"\nwait 1s\n");
  run("check --strict --template quote --text Hi --brand brand.toml");
  run("check --strict --template quote --text Hi --resolved >kept.toml && letterstrings check "
      "--strict kept.toml");
  run("check --strict --changelog c.md --caption 'Out: {release}'");
  run("check --strict --drag p.drag --caption '{name}' --var name=A");
  run("batch --strict --seeds 1 --still --scale 0.1 --var name=A -o '{name}.png'");
}

using TypedShapes = Workspace;

TEST_F(TypedShapes, AFileIsNeverDrawnAsItsName) {
  write("logo.pdf", "%PDF-1.7\n");
  write("logo.ai", "%PDF-1.7\n");
  write("art/mark", svg_of("<circle cx='50' cy='50' r='40'/>"));
  for (const std::string name :
       {"logo.pdf", "logo.ai", "Logo.HEIC", "logo.eps", "art/missing", "./logo", "/no/such/logo",
        "C:\\logos\\acme", "https://example.org/logo?v=2"}) {
    const std::string cause = refused("check --shape-file " + quote(name));
    for (const std::string flag : {"--beside ", "--then "})
      EXPECT_THAT(refused("check --shape star " + flag + quote(name)),
                  HasSubstr(cause.substr(cause.find(' '))))
          << flag << name;
  }
  const auto shape_of = [&](const std::string& typed) {
    return run("check --resolved --shape star --beside " + quote(typed)).out;
  };
  EXPECT_THAT(shape_of("art/mark"), HasSubstr("beside = \"file:"));
  for (const std::string word : {"CI/CD", "24/7", "jelly.ai", "Node.js", "v2.0", "/ask"})
    EXPECT_THAT(shape_of(word), HasSubstr("beside = \"text:" + word));
  EXPECT_THAT(shape_of("text:logo.pdf"), HasSubstr("beside = \"text:logo.pdf"));
}

using Blame = Workspace;

TEST_F(Blame, AFaultInATextIsLaidWhereTheTextWasWritten) {
  const std::string odd = "\U00010A60";  // Old South Arabian, which no bundled font has.
  write("c.md", "## 1.0.0\n- News of " + odd + "\n");
  write("brand.toml", "[vars]\nurl = 'a'\nname = 'Co " + odd + "'\n");
  write("t.csv", "name\nAda\n" + odd + "\n");
  write("q.txt", odd);
  const std::string release = "--template release --shape star ";
  for (const auto& [command, place] : std::vector<std::pair<std::string, std::string>>{
           {"check " + release + "--var release=1 --var item=Café --var item=" + odd, "--var item"},
           {"check " + release + "--var release=" + odd, "--var release"},
           {"check " + release + "--var release=1 --var url=" + std::string(2001, 'a'),
            "--var url"},
           {"check " + release + "--changelog c.md", "c.md"},
           {"check " + release + "--var release=1 --brand brand.toml", "brand.toml:3:8"},
           {"check --template quote --text-file q.txt", "q.txt"},
           {"check --caption '{a} {b}' --var a=Zoë --var b=" + odd, "--var b"},
           {"check --caption '{a} " + odd + "' --var a=Zoë", "--caption"},
           {"batch --still --table t.csv --template sting --shape star", "t.csv:3"}}) {
    const std::string message = refused(command);
    EXPECT_THAT(message, testing::ContainsRegex(place + ": (no font has|the text is over)"));
    EXPECT_THAT(message, Not(HasSubstr("template ")));
  }
}

using Growth = Workspace;

TEST_F(Growth, ABatchReadsItsChangelogAndItsBrandOnceForAllRows) {
  write("c.md", "## 1.0.0\n- News\n");
  write("brand.toml", "shape.name = 'star'\n");
  must("(echo name; seq 200) >t.csv");
  must(
      "strace -f -o calls -e trace=openat letterstrings batch "
      "--template release --changelog c.md --brand brand.toml --table t.csv --shard 1/200 "
      "--still --scale 0.1");
  // Once to read, and once for the manifest's hash.
  for (const std::string file : {"c.md", "brand.toml"})
    EXPECT_EQ(must("grep -c '\"" + file + "\"' calls"), "2\n") << file;
}

class Pictures : public Workspace {
 protected:
  /// The crisp artwork of a file, alone on a background.
  [[nodiscard]] Picture revealed(const std::string& flags) const {
    write("reveal.drag", "reveal in 0s\nwait 2s\n");
    return still("--drag reveal.drag --at 2 --threads 0 --size 480x360 " + flags);
  }

  static std::ptrdiff_t count_of(const Picture& picture, std::array<int, 3> color) {
    std::ptrdiff_t count = 0;
    for (int y = 0; y < picture.height; ++y) {
      for (int x = 0; x < picture.width; ++x) {
        const std::array<int, 4> own = picture.at(x, y);
        count += int{std::equal(color.begin(), color.end(), own.begin(),
                                [](int a, int b) { return std::abs(a - b) <= 1; })};
      }
    }
    return count;
  }
};

TEST_F(Pictures, AScreenshotIsShownWholeAndAsItIs) {
  struct Page {
    int paper = 0;  ///< These are levels of grey.
    int panel = 0;
    std::string ink;
    int margin = 0;  ///< Clear pixels round the window.
  };
  for (const auto& [paper, panel, ink, margin] :
       {Page{24, 40, "#eee"}, {252, 240, "#223"}, {24, 40, "#eee", 40}, {255, 240, "#223", 40}}) {
    std::string svg = fmt::format(
        R"svg(<svg xmlns="http://www.w3.org/2000/svg" viewBox="-{0} -{0} {1} {2}" font-family="DejaVu Sans">
        <path d="M0 0h1200v800H0z" fill="rgb({3},{3},{3})"/><path d="M300 100h600v400H300z" fill="rgb({4},{4},{4})"/>)svg",
        margin, 1200 + 2 * margin, 800 + 2 * margin, paper, panel);
    for (int y = 20; const char* word : {"Overview", "Traffic", "Builds", "Alerts", "Settings"})
      svg += fmt::format(R"(<text x="30" y="{}" font-size="17" fill="{}">{}</text>)", y += 40, ink,
                         word);
    write("page.svg", svg + "</svg>");
    for (const std::string theme : {"paper", "night", "syntax"}) {
      const Picture picture = revealed("--shape-file page.svg --theme " + theme);
      EXPECT_GT(count_of(picture, {paper, paper, paper}), 45'000) << paper << theme << margin;
      EXPECT_GT(count_of(picture, {panel, panel, panel}), 15'000) << paper << theme << margin;
    }
  }
}

TEST_F(Pictures, ALogoWithATaglineOrAPatternIsStillCutOut) {
  std::string dots;
  for (int i = 0; i < 36; ++i)
    dots += fmt::format("<circle cx='{}' cy='{}' r='1.6'/>", 40 + i % 6 * 4, 30 + i / 6 * 4);
  for (const std::string& drawing :
       {dots, std::string("<circle cx='50' cy='40' r='20'/><g font-family='DejaVu Sans' "
                          "font-size='3'><text x='25' y='70'>Software for everyone who "
                          "knits</text><text x='38' y='76'>Since the year 2001</text></g>")}) {
    write("logo.svg", svg_of("<path d='M0 0h100v100H0z' fill='white'/>" + drawing));
    EXPECT_THAT(run("check --shape-file logo.svg").err, Not(HasSubstr("screenshot")));
  }
}

TEST_F(Pictures, TextInAnSvgGetsAWarningAtItsLine) {
  const std::string disc = "<circle cx='50' cy='40' r='20'/>";
  write("logo.svg", svg_of(disc + "\n<text x='25' y='90'>Knit</text>"));
  EXPECT_THAT(run("check --shape-file logo.svg").err,
              HasSubstr("warning: logo.svg:2: the SVG has live text"));
  write("logo.svg", svg_of(disc));
  EXPECT_THAT(run("check --shape-file logo.svg").err, Not(HasSubstr("live text")));
}

TEST_F(Pictures, AFaintLogoGetsThreeToOneAsAShapeOrABadge) {
  const auto luminance = [](const std::array<int, 4>& color) {
    const auto linear = [&](int i) { return std::pow((color[i] / 255.0 + 0.055) / 1.055, 2.4); };
    return 0.2126 * linear(0) + 0.7152 * linear(1) + 0.0722 * linear(2) + 0.05;
  };
  const auto contrast_at = [&](const Picture& picture, int x, int y) {
    const double ratio = luminance(picture.at(x, y)) / luminance(picture.at(picture.width - 1, 0));
    return std::max(ratio, 1 / ratio);
  };
  for (const auto& [color, background] :
       std::vector<std::pair<std::string, std::string>>{{"#2d3748", "'#141a26'"},
                                                        {"#1e3a8a", "'#141a26'"},
                                                        {"#4c1d95", "black"},
                                                        {"#7f1d1d", "'#141a26'"},
                                                        {"#a0aec0", "white"}}) {
    write("logo.svg", svg_of("<path d='M5 30h90v40H5z' fill='" + color + "'/>"));
    for (const std::string fill : {"solid", "letters"}) {
      const Picture shape = revealed("--shape-file logo.svg --set shape.fill=" + fill +
                                     " --background " + background);
      EXPECT_GE(contrast_at(shape, 240, 180), 3) << color << fill;
    }
    const Picture badge = still("--size 480x360 --badge logo.svg --background " + background);
    EXPECT_GE(contrast_at(badge, 60, 42), 3) << color;
  }
  write("logo.svg", svg_of("<path d='M5 30h90v40H5z' fill='#ff9900'/>"));
  EXPECT_GT(count_of(revealed("--shape-file logo.svg --background white"), {255, 153, 0}), 15'000);
}

}  // namespace
}  // namespace letterstrings::test
