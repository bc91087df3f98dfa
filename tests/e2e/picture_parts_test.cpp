#include "support/colors.h"
#include "support/traces.h"

/// Which parts of a picture are the shape, and which are shadow, dust or backdrop.
namespace letterstrings::test {
namespace {

class PictureParts : public Workspace {
 protected:
  Json layout(const std::string& file) {
    return trace(
               "--strict --threads 0 --duration 0.1 --drag none --set cells.jitter=0 "
               "--set shape.density=1 --shape-file " +
               file)
        .front();
  }

  double cells(const std::string& file) { return double(layout(file).at("cells").size()); }

  double cells_of(const std::string& drawing, const std::string& flags = "") {
    write("a.svg", svg_of(drawing));
    return cells("a.svg " + flags);
  }

  double aspect(const std::string& file) {
    const Rect box = cell_box(layout(file));
    return box.width() / box.height();
  }

  struct Box {
    PixelBox place;
    std::uint32_t rgba;
  };

  /// A picture as large as the first box, in which later boxes replace what they cover.
  void draw(const std::string& name, const std::vector<Box>& boxes) {
    const int width = boxes.front().place.right;
    const int height = boxes.front().place.bottom;
    std::string pixels(std::size_t{4} * width * height, '\0');
    for (const auto& [place, rgba] : boxes) {
      for (int y = place.top; y < place.bottom; ++y) {
        for (int i = 4 * place.left; i < 4 * place.right; ++i)
          pixels[4 * y * width + i] = static_cast<char>(rgba >> (24 - 8 * (i % 4)));
      }
    }
    write("raw", pixels);
    must(fmt::format("ffmpeg -v error -y -f rawvideo -pix_fmt rgba -s {}x{} -i raw {}", width,
                     height, name));
  }

  static constexpr std::uint32_t kClear = 0;
  static constexpr std::uint32_t kWhite = 0xffffffff;
  static constexpr std::uint32_t kBlack = 0x000000ff;
  static constexpr std::uint32_t kRed = 0xff0000ff;
  static constexpr std::uint32_t kBlue = 0x0000ffff;
};

TEST_F(PictureParts, ATranslucentPartIsKept) {
  const std::vector<std::string> drawings = {
      "<path d='M10 20h50v60h-50z' opacity='{}'/><circle cx='80' cy='30' r='12'/>",
      "<circle cx='50' cy='50' r='40' fill-opacity='{}' stroke='red' stroke-width='8'/>",
      "<linearGradient id='g'><stop/><stop offset='1' stop-opacity='{}'/></linearGradient>"
      "<circle cx='50' cy='50' r='38' fill='none' stroke='url(#g)' stroke-width='18'/>"};
  for (const std::string& drawing : drawings) {
    for (const std::string flags : {"", "--label Hi"}) {
      const double solid = cells_of(fmt::format(fmt::runtime(drawing), 1), flags);
      EXPECT_NEAR(cells_of(fmt::format(fmt::runtime(drawing), 0.15), flags), solid, 0.02 * solid)
          << drawing << flags;
    }
  }
}

TEST_F(PictureParts, ATranslucentPartOfAnEnlargedBitmapIsKept) {
  draw("a.png",
       {{{0, 0, 128, 128}, kClear}, {{10, 10, 60, 60}, kRed}, {{60, 10, 110, 60}, 0xff00004d}});
  must("ffmpeg -v error -i a.png -vf scale=384:384 large.png");
  EXPECT_NEAR(aspect("large.png"), 2, 0.15);
}

TEST_F(PictureParts, ATranslucentPartHasPalerLetters) {
  write("a.svg", svg_of("<path d='M10 10h40v80h-40z' fill='navy'/>"
                        "<path d='M50 10h40v80h-40z' fill='navy' opacity='.3'/>"));
  for (const std::string ink : {"", "--ink black"}) {
    const Picture picture = still(
        "--shape-file a.svg --threads 0 --size 400x400 --background white "
        "--set shape.density=0.5 --set shape.wash=0 " +
        ink);
    EXPECT_LT(luma(strongest(picture, {110, 110, 170, 290})), 30) << ink;
    EXPECT_NEAR(luma(strongest(picture, {230, 110, 290, 290})), 120, 40) << ink;
  }
}

TEST_F(PictureParts, ASoftShadowIsNotShapeEvenBesideATranslucentPart) {
  const std::string ring =
      "<circle cx='45' cy='45' r='20' fill='none' stroke='red' stroke-width='14' ";
  const std::string logo = ring + "/><path d='M5 70h20v20h-20z' opacity='.3'/>";
  const double plain = cells_of(ring + "/><path d='M5 70h20v20h-20z'/>");
  for (const double blur : {0.7, 3.0, 8.0}) {
    const std::string shadow = fmt::format(
        "<filter id='f' x='-1' y='-1' width='3' height='3'><feGaussianBlur "
        "stdDeviation='{}'/></filter>"
        "{}transform='translate(5 5)' opacity='.4' filter='url(#f)'/>",
        blur, ring);
    EXPECT_NEAR(cells_of(shadow + logo), plain, 0.02 * plain) << blur;
  }
  EXPECT_NEAR(cells_of(ring + "transform='translate(1 1)' opacity='.3'/>" + ring + "/>"),
              cells_of(ring + "/>"), 10);
}

TEST_F(PictureParts, ASpeckIsLeftOutAndTheDotOfAnIStays) {
  const Box stem{{500, 400, 530, 490}, kRed};
  const Box dot{{510, 370, 520, 380}, kRed};
  for (const std::uint32_t ground : {kClear, kWhite}) {
    const Box page{{0, 0, 1000, 800}, ground};
    draw("clean.png", {page, stem, dot});
    draw("dusty.png", {page, stem, dot, {{3, 3, 6, 6}, kBlack}, {{600, 440, 601, 441}, kBlack}});
    EXPECT_EQ(layout("dusty.png").at("cells"), layout("clean.png").at("cells")) << ground;
    EXPECT_NEAR(aspect("dusty.png"), 0.25, 0.03) << ground;
  }
}

TEST_F(PictureParts, ACheckerboardIsLeftOutOfTheArtwork) {
  write("reveal.drag", "reveal\nwait 3s\n");
  const auto revealed = [&](const std::string& name, int dark, int light,
                            const std::string& after) {
    const auto channel = [&](int ring) {
      return fmt::format(
          "'if(between(hypot(X-120,Y-120),60,100),{},"
          "if(mod(floor(X/12)+floor(Y/12),2),{},{}))'",
          ring, dark, light);
    };
    must(fmt::format(
        "ffmpeg -v error -y -f lavfi -i \"color=s=240x240,format=rgb24,geq=r={}:g={}:b={}{}\" "
        "-frames:v 1 -q:v 3 {}",
        channel(240), channel(40), channel(20), after, name));
    return still(
        "--strict --threads 0 --size 300x300 --background black --drag reveal.drag --at 2.5 "
        "--cursor none --shape-file " +
        name);
  };
  const auto brightest_in_hole = [](const Picture& picture) {
    return luma(strongest(picture, {132, 125, 168, 161}));
  };
  EXPECT_EQ(brightest_in_hole(revealed("a.png", 204, 255, "")), 0);
  EXPECT_EQ(brightest_in_hole(revealed("dark.png", 50, 130, "")), 0);
  EXPECT_EQ(brightest_in_hole(revealed("resized.jpg", 204, 255, ",scale=333:333")), 0);
  EXPECT_EQ(brightest_in_hole(revealed("margin.png", 204, 255, ",pad=280:280:20:20:white")), 0);
}

TEST_F(PictureParts, AScreenshotKeepsTheColouredBarAlongItsEdge) {
  const Box page{{0, 0, 400, 300}, kWhite};
  const Box square{{180, 220, 220, 260}, kRed};
  draw("pale.png", {page, {{0, 0, 400, 40}, 0xcfe0ffff}, square});
  draw("deep.png", {page, {{0, 0, 400, 170}, kBlue}, square});
  draw("framed.png",
       {{page.place, 0x808080ff}, {{1, 1, 399, 299}, kWhite}, {{1, 1, 399, 4}, kBlue}, square});
  for (const std::string name : {"pale.png", "deep.png", "framed.png"})
    EXPECT_NEAR(aspect(name), 400.0 / 260, 0.1) << name;
}

TEST_F(PictureParts, AnSvgPageOfAFractionalSizeKeepsItsProportions) {
  for (const std::string page : {"width='2.4' height='1.6'", "viewBox='0 0 2.4 1.6'",
                                 "width='2.4' height='1.6' viewBox='0 0 2.4 1.6'"}) {
    write("a.svg", "<svg xmlns='http://www.w3.org/2000/svg' " + page +
                       "><rect width='9' height='9'/></svg>");
    EXPECT_NEAR(aspect("a.svg --set shape.mask=all"), 1.5, 0.08) << page;
  }
}

}  // namespace
}  // namespace letterstrings::test
