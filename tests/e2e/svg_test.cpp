#include "support/traces.h"

namespace letterstrings::test {
namespace {

using testing::AllOf;

const std::string kArrow = "d='M10 50L60 5V35H95V65H60V95Z'";
const std::string kDot = "<circle cx='125' cy='50' r='20' fill='#222'/>";
const std::string kView = "viewBox='0 0 150 100'";

class Svg : public Workspace {
 protected:
  void save(const std::string& attributes, const std::string& body) {
    write("s.svg", fmt::format("<svg xmlns='http://www.w3.org/2000/svg' "
                               "xmlns:xlink='http://www.w3.org/1999/xlink' {}>\n{}</svg>",
                               attributes, body));
  }

  Outcome laid_out() {
    return run(
        "trace --drag none --every 999 --threads 0 --set cells.jitter=0 --set shape.density=1.5 "
        "--shape-file s.svg");
  }

  Json line() { return json_lines(laid_out().out).at(0); }

  /// An arrow with a dot on its right, within a few edge cells, and with no warning.
  void expect_whole(const std::string& attributes, const std::string& body) {
    SCOPED_TRACE(attributes + body);
    if (whole_.is_null()) {
      save(kView, "<path " + kArrow + "/>" + kDot);
      whole_ = line();
    }
    save(attributes, body);
    const Outcome outcome = laid_out();
    const Json drawn = json_lines(outcome.out).at(0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_NEAR(double(drawn["cells"].size()), double(whole_["cells"].size()), 40);
    EXPECT_NEAR(cell_box(drawn).width(), cell_box(whole_).width(), 5);
  }

  /// A picture of one colour, as a data URL.
  std::string embedded(const std::string& size) {
    return "data:image/png;base64," + must("ffmpeg -v error -f lavfi -i color=s=" + size +
                                           ",format=monob -frames:v 1 -c:v png -f image2pipe - | "
                                           "base64 -w 0");
  }

 private:
  Json whole_;
};

TEST_F(Svg, AThinRingSurvivesInAFileWithOnlyAViewBox) {
  save("viewBox='0 0 1000 1000'",
       "<circle cx='500' cy='500' r='150'/>"
       "<circle cx='500' cy='500' r='480' fill='none' stroke='#000' stroke-width='4'/>");
  const Json drawn = line();
  const Rect box = cell_box(drawn);
  int on_ring = 0;
  for (const Json& cell : drawn["cells"]) {
    const double out = distance(point(cell), box.centre()) / (box.width() / 2);
    EXPECT_TRUE(out < 0.35 || out > 0.93) << out;
    on_ring += static_cast<int>(out > 0.93);
  }
  EXPECT_GT(on_ring, 120);
}

TEST_F(Svg, AllOfTheDrawingShowsWhateverItsSizeOriginOrUnits) {
  const auto placed = [](const std::string& transform) {
    return fmt::format("<g transform='{}'><path {}/>{}</g>", transform, kArrow, kDot);
  };
  expect_whole("", placed("scale(4)"));
  expect_whole("", placed("translate(-700 2000)"));
  expect_whole("width='100%' height='100%'", placed("translate(300 -20) scale(3)"));
  expect_whole("width='24' height='16' " + kView, placed("scale(1)"));
  expect_whole("viewBox='0 0 0.3 0.2'", placed("scale(0.002)"));
  expect_whole("width='1.49' height='1'", placed("scale(0.01)"));
  expect_whole("width='0.015cm' height='0.01cm' " + kView, placed("scale(1)"));
  expect_whole("width='3e9' height='2e9' " + kView, placed("scale(1)"));
  expect_whole("viewBox='0 0 90000 90000'", placed("translate(4000 500)"));
}

TEST_F(Svg, AVeryTallOrWideFileIsDrawn) {
  save("width='10' height='2000'", "<rect x='2' width='6' height='2000'/>");
  EXPECT_GT(cell_box(line()).height(), 400);
  save("width='9000' height='10'", "<rect y='2' width='9000' height='6'/>");
  EXPECT_GT(cell_box(line()).width(), 600);
}

TEST_F(Svg, VariablesTakeTheirDefinitionOrTheirFallback) {
  for (const std::string arrow :
       {"<path {} fill='var(--brand, #d22)'/>",
        "<path {} style='fill:var(--a,var(--b,rgb(9,9,9)))'/>",
        "<style>:root{{--brand:#d22}}/* the mark */.a{{fill:var(--brand, none)}}</style>"
        "<path class='a' {}/>",
        "<style><![CDATA[.a{{fill:var( --x , red )}}]]></style><path class='a' {}/>"}) {
    expect_whole(kView + " fill='none'", fmt::format(fmt::runtime(arrow), kArrow) + kDot);
  }
}

TEST_F(Svg, APartIsDrawnOrElseAWarningNamesTheFeature) {
  save(kView, kDot);
  const std::size_t dot_alone = line()["cells"].size();
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"<path {} fill='oklch(0.6 0.2 25)'/>", "oklch()"},
      {"<path {} fill='var(--unset)'/>", "var()"},
      {"<style>.a{{opacity:0;animation:i 1s forwards}}@keyframes i{{to{{opacity:1}}}}</style>"
       "<path class='a' fill='red' {}/>",
       "animation"},
      {"<path {} fill='red' opacity='0'><set attributeName='opacity' to='1'/></path>", "animation"},
      {"<filter id='f'><feDropShadow/></filter><path {} fill='red' filter='url(#f)'/>",
       "feDropShadow"},
      {"<path {} fill='red' transform='rotate(180)' transform-origin='50 50'/>",
       "transform-origin"},
      {"<image width='90' height='90' xlink:href='arrow.png'/>", "arrow.png"},
      {"<use href='other.svg#arrow'/>", "other.svg"},
      {"<image width='90' height='90' href='data:image/png;base64,AAAA'/>", "embeds a picture"},
      {"<foreignObject width='90' height='90'/>", "foreignObject"}};
  for (const auto& [part, feature] : cases) {
    save(kView + " fill='none'", fmt::format(fmt::runtime(part), kArrow) + kDot);
    const Outcome outcome = laid_out();
    const double cells = double(json_lines(outcome.out).at(0)["cells"].size());
    if (std::abs(cells - double(dot_alone)) < 40) {
      EXPECT_THAT(outcome.err, AllOf(HasSubstr("warning: s.svg:2:"), HasSubstr(feature)));
    } else {
      EXPECT_EQ(outcome.err, "") << part;
    }
  }
}

TEST_F(Svg, HarmlessUsesOfThoseFeaturesGetNoWarning) {
  for (const std::string arrow :
       {"<path {} fill='#d22' style='fill:color(display-p3 0.8 0.1 0.1)'/>",
        "<style>.a{{animation:i 1s}}@keyframes i{{from{{opacity:0}}}}</style><path class='a' {}/>",
        "<a href='page.html'><path {} transform-origin='center'/></a>"}) {
    expect_whole(kView, fmt::format(fmt::runtime(arrow), kArrow) + kDot);
  }
}

TEST_F(Svg, StylesThatLibrsvgSkipsGetAWarning) {
  const std::string circle = "<circle cx='50' cy='50' r='30' ";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"<g transform='scale(.2)' stroke='red'>" + circle +
           "vector-effect='non-scaling-stroke'/></g>",
       "non-scaling-stroke"},
      {"<g stroke='red' stroke-dasharray='75 100'>" + circle + "pathLength='100'/></g>",
       "pathLength"},
      {circle + "style='clip-path:circle(20%)'/>", "circle() in clip-path"},
      {"<style>circle{mask-image:linear-gradient(red,#0000)}</style>", "mask-image"},
      {circle + "style='scale:.5'/>", "property scale"}};
  for (const auto& [part, feature] : cases) {
    save(kView, part + kDot);
    EXPECT_THAT(laid_out().err, AllOf(HasSubstr("warning: s.svg:2:"), HasSubstr(feature)));
  }
  for (const std::string arrow :
       {"<path {} stroke='red' stroke-width='.1' vector-effect='non-scaling-stroke'/>",
        "<path {} pathLength='1' style='clip-path:none;scale:1'/>",
        "<style>@media (prefers-color-scheme: dark){{path{{fill:#fff}}}}</style><path {}/>",
        "<style>@media (prefers-color-scheme: light){{path{{fill:#000}}}}</style><path {}/>"}) {
    expect_whole(kView, fmt::format(fmt::runtime(arrow), kArrow) + kDot);
  }
}

TEST_F(Svg, AnEmbeddedPictureIsDrawnWhateverItsStatedTypeOrItsLength) {
  const auto image = [](const std::string& type, const std::string& data) {
    return "<image width='100' height='100' xlink:href='data:" + type + ";base64," + data + "'/>";
  };
  const std::string png = embedded("64x64").substr(std::string("data:image/png;base64,").size());
  save(kView, image("image/png", png) + kDot);
  const Json wanted = line()["cells"];
  save("viewBox='0 0 100 100' width='1200' height='1200'", image("img/png", png));
  const std::string nested = must("base64 -w 0 s.svg");
  const std::string picture =
      "ffmpeg -v error -f lavfi -i color=s=1800x1800,format=rgb24 -frames:v 1 -f image2pipe ";
  const std::string jpeg = must(picture + "-c:v mjpeg - | base64");
  const std::string large = must(picture + "-c:v png -compression_level 0 - | base64");
  ASSERT_GT(large.size(), 10'000'000);
  for (const std::string& part :
       {image("img/png", png), image("image/jpeg", png), image("application/octet-stream", png),
        image("image/jpg", jpeg), image("image/svg", nested), image("image/png", large)}) {
    save(kView, part + kDot);
    EXPECT_NEAR(double(line()["cells"].size()), double(wanted.size()), 0.02 * double(wanted.size()))
        << part.substr(0, 80);
  }
}

TEST_F(Svg, ALongFileIsStillRefusedIfItNestsTooDeeply) {
  std::string body = "<g id='" + std::string(11'000'000, 'a') + "'/>" + kDot;
  save(kView, body);
  run("check --shape-file s.svg");
  std::string open;
  for (int depth = 0; depth < 1000; ++depth) {
    open += "<g>";
    body += "</g>";
  }
  save(kView, open + body);
  EXPECT_THAT(refused("check --shape-file s.svg"), HasSubstr("s.svg:2:"));
}

TEST_F(Svg, ALinkedFileStaysUnopened) {
  must("mkfifo pipe.png");  // Opening it would wait for ever.
  const std::string pipe = folder() / "pipe.png";
  write("s.svg", fmt::format("<!DOCTYPE svg [<!ENTITY e SYSTEM 'file://{0}'>]>"
                             "<svg xmlns='http://www.w3.org/2000/svg' {1}><desc>&e;</desc>{2}"
                             "<image width='9' height='9' href='file://{0}'/>"
                             "<image width='9' height='9' href='pipe.png'/></svg>",
                             pipe, kView, kDot));
  EXPECT_NE(shell("timeout 100 letterstrings check --shape-file s.svg").status, 124);
}

TEST_F(Svg, EmbeddedPicturesAreDrawnAndCountTowardsTheLimit) {
  const auto image = [](const std::string& url) {
    return "<image x='10' y='10' width='80' height='80' href='" + url + "'/>";
  };
  save(kView, image(embedded("64x64")) + kDot);
  EXPECT_GT(cell_box(line()).width(), 1.5 * cell_box(line()).height());
  const std::string large = image(embedded("6000x6000"));
  save(kView, large + large);
  const std::string nested = image("data:image/svg+xml;base64," + must("base64 -w 0 s.svg"));
  for (const std::string& body : {large + large, nested}) {
    save(kView, body);
    EXPECT_THAT(refused("check --shape-file s.svg"), HasSubstr("limit of 50 megapixels"));
  }
}

}  // namespace
}  // namespace letterstrings::test
