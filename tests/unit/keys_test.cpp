/// Scene files and the values of keys, as people copy and type them.
#include "support/planning.h"

namespace letterstrings::test {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

class KeyValues : public Planning {
 protected:
  /// The value as a resolved scene would have it.
  std::string written(const std::string& key, const std::string& typed) {
    return key_named(key).toml(brief({key + '=' + typed}).settings);
  }

  std::string refusal_of(const std::string& key, const std::string& typed) {
    return refusal({key + '=' + typed});
  }
};

TEST_F(KeyValues, ColorsAreReadAsCssReadsThem) {
  for (const auto& [typed, hex] : Pairs{{"rgb(30, 144, 255)", "#1e90ff"},
                                        {"RGBA(30,144,255,0.5)", "#1e90ff80"},
                                        {"rgb(100% 0% 50% / 20%)", "#ff008033"},
                                        {"rgb(300, -4, 0)", "#ff0000"},
                                        {"hsl(120, 100%, 25%)", "#008000"},
                                        {"hsl(210deg 50% 40%)", "#336699"},
                                        {"hsla(-0.25turn, 50%, 40%, 1)", "#663399"},
                                        {"hwb(210 20% 40%)", "#336699"},
                                        {"oklch(0.628 0.2577 29.23)", "#ff0000"},
                                        {"oklch(62.3% 0.214 259.815)", "#2b7fff"},
                                        {"oklab(0.452 -0.0325 -0.3115)", "#0000ff"},
                                        {"0x1E90FF", "#1e90ff"},
                                        {"#1e90ff;", "#1e90ff"},
                                        {"background: rgb(1, 2, 3);", "#010203"},
                                        {"none", "transparent"}}) {
    EXPECT_EQ(written("look.background", typed), '"' + hex + '"') << typed;
  }
  EXPECT_EQ(written("threads.colors", "rgb(1, 2, 3), hsl(0 100% 50%)"),
            R"(["#010203", "#ff0000"])");
  EXPECT_THAT(refusal_of("look.ink", "rgb(1, 2)"), HasSubstr("needs three numbers"));
  EXPECT_THAT(refusal_of("look.ink", "rgb(1, 2, calc(3))"), HasSubstr("is not a number"));
  EXPECT_THAT(refusal_of("look.ink", "0xff1e90ff"), HasSubstr("#rrggbbaa"));
}

TEST_F(KeyValues, TimesAreReadAsTyped) {
  for (const auto& [typed, seconds] : Pairs{{"00:10", "10"},
                                            {"0:00:10", "10"},
                                            {"01:02.5", "62.5"},
                                            {"1m30s", "90"},
                                            {"1m30", "90"},
                                            {"1 min 5 secs", "65"},
                                            {"10sec", "10"},
                                            {"10 Seconds", "10"},
                                            {"0.01h", "36"},
                                            {"1s500ms", "1.5"},
                                            {"2e3ms", "2"}}) {
    EXPECT_EQ(written("duration", typed), seconds) << typed;
  }
  for (const std::string typed :
       {"1:75", "1::2", "30s1m", "1m-5s", "1h30", "m", "10 sex", "0:0:0:1"})
    EXPECT_THAT(refusal_of("duration", typed), HasSubstr("must be a time")) << typed;
}

TEST_F(KeyValues, SizesAreReadAsTyped) {
  for (const auto& [typed, size] : Pairs{{"1080p", "1920x1080"},
                                         {"480P", "854x480"},
                                         {"4K", "3840x2160"},
                                         {"1200x630px", "1200x630"},
                                         {"1200px × 630px", "1200x630"},
                                         {"1920*1080", "1920x1080"},
                                         {"16:9", "1920x1080"},
                                         {"4:5", "1080x1350"},
                                         {"1.91:1", "2062x1080"},
                                         {"1280:720", "1280x720"}}) {
    EXPECT_EQ(written("output.size", typed), '"' + size + '"') << typed;
  }
  EXPECT_THAT(refusal_of("output.size", "9:1"), HasSubstr("is 9720; the limit is 1 to 8192"));
  EXPECT_THAT(refusal_of("output.size", "2k"), HasSubstr("a width and a height"));
}

TEST_F(KeyValues, ALikelyWordIsToldWhatItCouldMean) {
  EXPECT_THAT(refusal_of("look.theme", "light"), HasSubstr("use paper, riso or poster"));
  EXPECT_THAT(refusal_of("output.preset", "Instagram"), HasSubstr("use reels or square"));
  EXPECT_THAT(refusal_of("shape.name", "art/Logo.SVG"), HasSubstr("use --shape-file"));
}

TEST_F(KeyValues, PastedCssIsReadAsABrowserReadsIt) {
  for (const auto& [typed, hex] :
       Pairs{{"var(--Primary, #1e90ff)", "#1e90ff"},
             {"background: var(--a, var(--b, rgb(1, 2, 3)));", "#010203"},
             {"--brand: teal; background: var(--brand, red)", "#008080"},
             {"red !important", "#ff0000"},
             {"background: red; background: blue;", "#0000ff"},
             {"background: red ! important; background: blue;", "#ff0000"},
             {".card { /* old: lime; */ background-color: navy; color: white; border-radius: 8px }",
              "#000080"},
             {"lab(54.29% 80.8 69.89)", "#ff0000"},
             {"lch(29.57 131.2 301.36 / 50%)", "#0000ff80"},
             {"color(display-p3 0.3412 0.7137 0.3765)", "#1cb955"},
             {"color(srgb 0.2 40% 0.6)", "#336699"}}) {
    EXPECT_EQ(written("look.background", typed), '"' + hex + '"') << typed;
  }
  EXPECT_EQ(written("look.ink", "color: teal; background: navy"), "\"#008080\"");
  EXPECT_EQ(
      written("look.background",
              "background-image: linear-gradient(red, var(--b, blue)); background-color: tan"),
      written("look.background", "linear(red, blue)"));
  EXPECT_THAT(refusal_of("look.ink", "var(--brand)"), HasSubstr("\"--brand\" has no fallback"));
  EXPECT_THAT(refusal_of("look.ink", "linear-gradient(red, blue), #fff"), HasSubstr("one layer"));
}

using SceneFiles = Planning;

TEST_F(SceneFiles, ErrorsNamePlaceCauseAndRemedy) {
  for (const auto& [toml, message] : Pairs{
           {"[physics]\n\ngravty = 1",
            R"(s.toml:3:1: unknown key "physics.gravty"; did you mean "physics.gravity"?)"},
           {"theme = 'night'", "did you mean \"look.theme\""},
           {"physics.damping = nan", "s.toml:1:19: physics.damping must be a finite number"},
           {"seed = [1, 2]", "takes one value"},
           {"shape.text = 2.10", "put it in quotes"},
           {"look.ink = #ff0000", "s.toml:1:12: not valid TOML"},
           {"version = 99\nfuture = true", "upgrade letterstrings"},
       }) {
    write("s.toml", toml);
    EXPECT_THAT(refusal({}, "s.toml"), HasSubstr(message));
  }
}

TEST_F(SceneFiles, AnyNumberOfDotsMayStandInTextOrAComment) {
  std::string prose;
  for (int sentence = 0; sentence < 1100; ++sentence) prose += "Go on. ";
  for (const char* form : {R"("\"{}")", "'{}'", R"("""{}"""")", "'''\n{}'''", "'a' # it's {}"}) {
    write("s.toml", "text.content = " + fmt::format(fmt::runtime(form), prose) + "\nseed = 5\n");
    EXPECT_EQ(brief({}, "s.toml").settings.seed, 5) << form;
  }
}

using Versions = Planning;

TEST_F(Versions, AnyOrNoneGivesTheSameClip) {
  const auto frames = [&](const std::string& version, const std::string& drag) {
    const bool states = !version.empty();
    write("s.toml", (states ? "version = " + version : "") +
                        "\nshape.name = 'star'\ncaption.text = 'a *b*\\nc'\noutput.scale = 0.1");
    write("p.drag", (states ? "version " + version : "") + "\nwait 1s\nburst\n");
    write("p.csv", (states ? "# version " + version : "") + "\ntime,x,y,down\n1,200,300,0\n");
    const Plan planned = plan({"drag=" + drag}, "s.toml");
    EXPECT_EQ(notices() + warnings(), "");
    return frames_at(planned, {0, 80});
  };
  for (const std::string drag : {"p.drag", "p.csv", "auto"}) {
    const std::vector<Picture> plain = frames("", drag);
    for (const std::string version : {"1", "2", "3"})
      EXPECT_EQ(frames(version, drag), plain) << version << ' ' << drag;
  }
}

TEST_F(Versions, ARetiredKeyIsDroppedWithANoticeUnlessItHasTodaysValue) {
  const std::string plain = brief({"shape.name=star"}).identity();
  for (const auto& [key, today, old] :
       std::vector<std::array<std::string, 3>>{{"text.own_words", "true", "false"},
                                               {"shape.borrow", "smooth", "bands"},
                                               {"shape.whole_photos", "yes", "no"},
                                               {"threads.whole_words", "true", "false"},
                                               {"rope.lines", "true", "false"},
                                               {"physics.rip", "true", "false"},
                                               {"story.editing", "Lively", "calm"},
                                               {"story.spares", "merge", "fall"},
                                               {"story.offstage", "moment", "clip"},
                                               {"caption.emphasis", "true", "false"},
                                               {"camera.subject", "shape", "all"}}) {
    EXPECT_EQ(brief({"shape.name=star", key + '=' + today}).identity(), plain);
    EXPECT_EQ(notices() + warnings(), "") << key;
    write("s.toml", fmt::format("{} = '{}'", key, old));
    EXPECT_EQ(brief({"shape.name=star"}, "s.toml").identity(), plain);
    EXPECT_THAT(notices(),
                testing::AllOf(HasSubstr("s.toml:1:"), HasSubstr(key + " is no longer")));
  }
  write("s.toml", "[vary]\nstory.editing = ['calm']");
  EXPECT_THAT(plan(script("morph text \"Hi\" with whole_words false"), "s.toml").spec.figures,
              testing::SizeIs(2));
  EXPECT_THAT(notices(), testing::AllOf(HasSubstr("p.drag:1:22: threads.whole_words"),
                                        HasSubstr("story.editing")));
}

TEST_F(Versions, AutoIsTheDefaultOfKeysWhereItMeantAnOldLook) {
  for (const std::string key : {"shape.room", "story.floor", "caption.subtitle_size"}) {
    const Keys scene{"shape.name=star", "caption.text=Hi"};
    EXPECT_EQ(brief(scene + Keys{key + "=auto"}).identity(), brief(scene).identity()) << key;
  }
}

TEST_F(Versions, ADragFileFromALaterReleaseIsRefusedWhateverTheSceneSays) {
  write("p.drag", "version 7\nwait 1s\n");
  write("p.csv", "# version 7\ntime,x,y,down\n1,200,300,0\n");
  for (const std::string file : {"p.drag", "p.csv"})
    EXPECT_THAT(refusal({"version=2", "drag=" + file}),
                HasSubstr(file + ":1: this is a version 7"));
}

}  // namespace
}  // namespace letterstrings::test
