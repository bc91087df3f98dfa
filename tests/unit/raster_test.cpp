#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "base/color.h"
#include "base/portable_math.h"
#include "base/random.h"
#include "encode/yuv.h"
#include "physics/link_waves.h"
#include "raster/blend.h"
#include "raster/canvas.h"
#include "raster/smear.h"
#include "settings/css.h"
#include "text/bundled_fonts.h"
#include "text/font.h"

namespace letterstrings {
namespace {

constexpr Color kWhite = Color::from_hex(0xffffff);

template <typename Pixel>
bool same(const Plane<Pixel>& a, const Plane<Pixel>& b) {
  return std::equal(a.row(0), a.row(a.height()), b.row(0), b.row(b.height()));
}

std::uint8_t random_byte(Random& random) {
  return static_cast<std::uint8_t>(std::clamp(random.below(300) - 22, 0, 255));
}

Color random_color(Random& random) {
  return {random_byte(random), random_byte(random), random_byte(random), random_byte(random)};
}

Image noise(Size size, Random& random) {
  Image image(size);
  std::generate(image.row(0), image.row(size.height),
                [&] { return premultiplied(random_color(random)); });
  return image;
}

/// Runs a check once for each instruction set that this processor has.
void on_every_target(const std::function<void()>& check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

Atlas letters(double em) {
  Atlas atlas;
  for (const char letter : std::string_view("g@i_W")) {
    Outline outline;
    for (const GlyphShape& part : bundled_font(Face::kRegular)->shape({&letter, 1}).glyphs)
      outline.append(part.outline);
    atlas.add(outline.placed({em, em}, {-0.3 * em, 0.36 * em}));
  }
  return atlas;
}

TEST(Glyphs, AScaledOneIsAsSharpAsOneMadeAtThatSize) {
  const Background background(Paint{.colors = {kWhite}}, {96, 96});
  const auto drawn = [&](double em, double scale) {
    const Atlas atlas = letters(em);
    Canvas canvas(background, atlas);
    // First at its own size, which the cache must not confuse with the other.
    canvas.draw({atlas.place(4, {48, 48}, {1, 0}, Color::from_hex(0))});
    return canvas.draw({atlas.place(4, {48, 48}, {1, 0}, Color::from_hex(0), scale)}).image;
  };
  const Image scaled = drawn(15, 4);
  const Image true_size = drawn(60, 1);
  for (int i = 0; i < 96 * 96; ++i) ASSERT_NEAR(scaled.row(0)[i].r, true_size.row(0)[i].r, 3) << i;
}

struct Ink {
  double area = 0;
  Vec2 centre;
};

Ink measure(const Atlas& atlas, const DrawItem& item, int side) {
  const Background clear(Paint{}, {side, side});
  Canvas canvas(clear, atlas);
  const Image& image = canvas.draw({item}).image;
  Ink ink;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      ink.area += image.row(y)[x].a / 255.0;
      ink.centre += Vec2{x + 0.5, y + 0.5} * (image.row(y)[x].a / 255.0);
    }
  }
  return {ink.area, ink.centre * (1 / ink.area)};
}

TEST(FastPaths, VectorBlendingEqualsThePlainFormula) {
  on_every_target([] {
    Random random(1);
    for (int width = 1; width <= 37; ++width) {
      Image image = noise({width + width % 3, 5}, random);
      Image expected = image;
      Coverage coverage({width, 4});
      std::generate(coverage.row(0), coverage.row(4) + kRowSlack,
                    [&] { return random_byte(random); });
      const Color color = random_color(random);
      const PixelBox box{width % 3, 1, image.width(), 5};
      blend_box(image, box, coverage.row(0), width, color);
      for (int i = 0; i < 4 * width; ++i) {
        Color& pixel = expected.row(1 + i / width)[box.left + i % width];
        pixel = blended(pixel, color, coverage.row(0)[i]);
      }
      ASSERT_TRUE(same(image, expected)) << width;
    }
  });
}

TEST(FastPaths, VectorBlendingOfPicturesEqualsThePlainFormula) {
  on_every_target([] {
    Random random(4);
    for (int width = 1; width <= 37; ++width) {
      for (const int opacity : {0, 1, 82, 254, 255}) {
        Image image = noise({width + width % 3 + width % 2, 5}, random);
        Image expected = image;
        const Image picture = noise({width + 2, 4}, random);
        const PixelBox box{width % 3, 1, width % 3 + width, 5};
        blend_picture(image, box, picture.row(0) + 2, picture.width(), opacity);
        for (int i = 0; i < 4 * width; ++i) {
          Color& pixel = expected.row(1 + i / width)[box.left + i % width];
          pixel = overlaid(pixel, picture.row(i / width)[2 + i % width], opacity);
        }
        ASSERT_TRUE(same(image, expected)) << width << ' ' << opacity;
      }
    }
  });
}

TEST(FastPaths, VectorSamplingEqualsThePlainOne) {
  on_every_target([] {
    Random random(9);
    for (int width = 1; width <= 37; ++width) {
      const Image picture = noise({1 + random.below(40), 1 + random.below(5)}, random);
      const double from = random.between(-3, 9);
      const double step = random.between(0.1, 2.5);
      std::vector<int> across(width);
      for (int x = 0; x < width; ++x) across[x] = sample_place(from + step * x, picture.width());
      std::vector<int> down;
      Image expected({width, 6});
      for (int y = 0; y < expected.height(); ++y) {
        down.push_back(sample_place(0.93 * y, picture.height()));
        sample_row(picture, from, step, 0.93 * y, width, expected.row(y));
      }
      Image image(expected.size());
      sample_picture(picture, across, down, image);
      ASSERT_TRUE(same(image, expected)) << width;
    }
  });
}

TEST(FastPaths, VectorSamplingAlongAnyLineEqualsThePlainOne) {
  on_every_target([] {
    Random random(11);
    for (int round = 0; round < 300; ++round) {
      const Image picture = noise({1 + random.below(70), 1 + random.below(9)}, random);
      const std::array steps = {Vec2{1, 0}, Vec2{0.999, 0.03}, Vec2{-0.4, 0.2}, Vec2{2.3, -0.1},
                                Vec2{4e4, 0}};
      const SampleLine line({random.between(-9, 30), random.between(-2, 9)}, steps.at(round % 5));
      const int first = random.below(20);
      const int count = 1 + random.below(60);
      Image row({count, 1});
      sample_line(picture, line, first, first + count, row.row(0));
      for (int i = 0; i < count; ++i)
        ASSERT_EQ(row.row(0)[i], sampled(picture, line, first + i)) << round << ' ' << i;
    }
  });
}

TEST(FastPaths, APictureInPatchesIsTheSameInAnyOrderAndAsOneRun) {
  Random random(12);
  Atlas atlas;
  const PlacedPicture placed{atlas.add_exact_picture(noise({90, 70}, random)), 0, 0, 101, 83};
  const Background background(read_paint("navy", {}), {101, 83});
  DrawList upwards;
  for (int top = 80; top >= 0; top -= 10) {
    for (int left = 0; left < 101; left += 13)
      upwards.emplace_back(PatchItem{placed, {left, top, left + 13, top + 10}, 200});
  }
  EXPECT_TRUE(
      same(Canvas(background, atlas).draw(upwards).image,
           Canvas(background, atlas).draw({PatchItem{placed, {0, 0, 101, 83}, 200}}).image));
}

TEST(FastPaths, ResizingEqualsTheMeanOfAFinerGrid) {
  Random random(10);
  for (int round = 0; round < 40; ++round) {
    const Image picture = noise({2 + random.below(12), 2 + random.below(12)}, random);
    const PixelBox box{1, 1, picture.width(), picture.height()};
    const Size size{1 + random.below(14), 1 + random.below(14)};
    const int area = box.width() * box.height();
    Image expected(size);
    for (int pixel = 0; pixel < size.width * size.height; ++pixel) {
      const int x = pixel % size.width;
      const int y = pixel / size.width;
      std::array sums = {area / 2, area / 2, area / 2, area / 2};
      for (int i = 0; i < area; ++i) {
        const Color c =
            picture.row(1 + (y * box.height() + i / box.width()) /
                                size.height)[1 + (x * box.width() + i % box.width()) / size.width];
        sums = {sums[0] + c.r, sums[1] + c.g, sums[2] + c.b, sums[3] + c.a};
      }
      const auto mean = [&](int i) { return static_cast<std::uint8_t>(sums[i] / area); };
      expected.row(y)[x] = {mean(0), mean(1), mean(2), mean(3)};
    }
    ASSERT_TRUE(same(resized(picture, box, size), expected)) << round;
  }
}

TEST(FastPaths, VectorBlendingThroughAMaskEqualsThePlainFormula) {
  on_every_target([] {
    Random random(8);
    for (int width = 1; width <= 37; ++width) {
      Image image = noise({width + width % 3, 5}, random);
      Image expected = image;
      const Image picture = noise({width + 2, 4}, random);
      Coverage mask({width, 4});
      std::generate(mask.row(0), mask.row(4) + kRowSlack, [&] { return random_byte(random); });
      const int opacity = random_byte(random);
      const PixelBox box{width % 3, 1, image.width(), 5};
      blend_cutout(image, box, picture.row(0), picture.width(), opacity, mask.row(0), width);
      for (int i = 0; i < 4 * width; ++i) {
        Color& pixel = expected.row(1 + i / width)[box.left + i % width];
        pixel = overlaid(pixel, picture.row(i / width)[i % width],
                         divide_by_255(mask.row(0)[i] * opacity));
      }
      ASSERT_TRUE(same(image, expected)) << width;
    }
  });
}

TEST(FastPaths, ACanvasWithPatchesShowsWhatAFreshOneWould) {
  Random random(5);
  Atlas atlas = letters(30);
  for (const Size size : {Size{150, 90}, Size{9, 14}}) atlas.add_picture(noise(size, random));
  const Background background(read_paint("radial(navy, #80000080)", {}), {103, 70});
  std::vector<PlacedPicture> placings(12);  // More than the cache holds.
  for (PlacedPicture& placed : placings) {
    placed = {random.below(2), float(random.between(-30, 50)), float(random.between(-30, 40)),
              float(random.between(5, 160)), float(random.between(5, 120))};
  }
  Canvas canvas(background, atlas);
  DrawList list(8, DiscItem{});
  int frames_changed = 0;
  Image before(background.size());
  for (int frame = 0; frame < 300; ++frame) {
    const int x = random.below(120) - 20;
    const int y = random.below(90) - 20;
    DrawItem& item = list[random.below(8)];
    const PixelBox box{x, y, x + random.below(60), y + random.below(60)};
    const PixelShift shift{random.below(21) - 10, random.below(21) - 10};
    const GlyphItem glyph = atlas.place(1, {double(x), double(y)}, {1, 0}, kWhite);
    GlyphItem blurred = glyph;
    blurred.blur_x = static_cast<std::int8_t>(3 * shift.x);
    blurred.blur_y = static_cast<std::int8_t>(shift.y);
    item = std::vector<DrawItem>{
        PatchItem{placings[random.below(12)], box, random_byte(random)},
        PatchItem{placings[random.below(12)], box, 255, shift},
        CutoutItem{glyph, placings[random.below(12)], shift},
        VeilItem{box, 1 + random.below(9), random_byte(random)},
        PatchItem{placings[random.below(12)], box, 255, {}, {-900, 40, 255, 2000}},
        blurred,
        glyph}[random.below(7)];
    const Image& drawn = canvas.draw(list).image;
    ASSERT_TRUE(same(drawn, Canvas(background, atlas).draw(list).image)) << frame;
    frames_changed += int(!same(drawn, before));
    before = drawn;
  }
  EXPECT_GT(frames_changed, 100);
}

TEST(Blur, SpreadsItsInkEvenlyAlongItsLineAndLosesNone) {
  const std::array<std::uint8_t, 4> dot = {255, 255, 255, 255};
  std::vector<std::uint8_t> memory;
  for (const Vec2 way : {Vec2{15, 0}, {0, -7}, {-12, 12}, {30, 9}, {-2, -1}}) {
    const Smear smear(int(way.x), int(way.y));
    const PixelBox box = smear.reach({0, 0, 2, 2});
    const std::uint8_t* coverage = smear.apply(dot.data(), {2, 2}, memory);
    double ink = 0;
    Vec2 middle;
    for (int y = box.top; y < box.bottom; ++y) {
      for (int x = box.left; x < box.right; ++x, ++coverage) {
        const Vec2 at{x - 0.5, y - 0.5};
        ink += *coverage;
        middle += at * *coverage;
        EXPECT_TRUE(*coverage == 0 || std::abs(at.x * way.y - at.y * way.x) < 3 * length(way));
      }
    }
    EXPECT_NEAR(ink, 4 * 255, 40);
    EXPECT_LT(length(middle) / ink, 0.8);
    EXPECT_NEAR(box.width() - 2, std::abs(way.x), 2);
  }
}

TEST(FastPaths, VectorColourConversionEqualsThePlainOne) {
  on_every_target([] {
    Random random(2);
    for (const Size size : {Size{160, 6}, Size{150, 5}, Size{33, 7}, Size{1, 1}}) {
      for (const bool dither : {false, true}) {
        const Image image = noise(size, random);
        const auto convert = [&](auto function) {
          Coverage planes({size.width, 3 * size.height});
          function(image, image.box(),
                   {{planes.row(0), planes.row(size.height), planes.row(2 * size.height)},
                    {size.width, size.width, size.width},
                    dither});
          return planes;
        };
        ASSERT_TRUE(same(convert(to_yuv420), convert(to_yuv420_plain))) << size.width;
      }
    }
  });
}

TEST(FastPaths, AFaceThatRestsRedrawsItsPictureAndNotItsShadow) {
  Atlas atlas;
  Random random(5);
  const Background background(read_paint("radial(navy, white)", {}), {300, 260});
  Canvas canvas(background, atlas);
  FaceItem face{.picture = atlas.add_exact_picture(noise({80, 50}, random)),
                .centre = {150.5, 130},
                .right = portable::direction(0.2),
                .size = {80, 50},
                .radius = 9,
                .shadow_reach = 50,
                .shadow_opacity = 150,
                .rim = kWhite,
                .opacity = 230};
  const std::vector<std::function<void()>> changes = {
      [&] {
        face.picture = atlas.add_exact_picture(noise({80, 50}, random));
      },
      [&] {
        face.window = {0.2, 0.1, 0.7, 0.6};
      },
      [&] {
        face.video_frame = std::make_shared<const Image>(noise({80, 50}, random));
      }};
  canvas.draw({face});
  for (const auto& change : changes) {
    change();
    const Frame& drawn = canvas.draw({face});
    EXPECT_TRUE(same(drawn.image, Canvas(background, atlas).draw({face}).image));
    for (const PixelBox& part : drawn.changed) EXPECT_LE(part.width(), 80 + 3 * kTileSize);
  }
}

TEST(FastPaths, ACanvasShowsWhatAFreshOneWouldAndNamesAllThatChanged) {
  Atlas atlas = letters(60);  // Large enough to turn the cache over several times.
  const Background background(read_paint("radial(navy, #80000080)", {}), {203, 150});
  Canvas canvas(background, atlas);
  Image copy(background.size());
  Random random(3);
  const int picture = atlas.add_exact_picture(noise({80, 50}, random));
  const auto copy_part = [&](const Image& image, const PixelBox& part) {
    for (int y = part.top; y < part.bottom; ++y)
      std::copy_n(image.row(y) + part.left, part.width(), copy.row(y) + part.left);
  };
  const auto somewhere = [&] {
    return quantised({random.between(-40, 240), random.between(-40, 190)});
  };
  DrawList list;
  for (int frame = 0; frame < 300; ++frame) {
    list.resize(10 + random.below(3), DiscItem{});
    for (int change = 0; change < 4; ++change) {
      DrawItem& item = list[random.below(static_cast<int>(list.size()))];
      const int kind = random.below(8);
      item = atlas.place(random.below(5), somewhere(), portable::direction(random.next() * 7),
                         random_color(random));
      if (kind == 0)
        item = DiscItem{somewhere(), random.between(0, 30), random.between(-9, 9),
                        random_color(random)};
      if (kind == 1)
        item = StrokeItem{{somewhere(), somewhere(), somewhere()},
                          random.between(0.2, 9),
                          random_color(random),
                          2.5 * random.below(5),
                          kWhite};
      if (kind == 2)
        item = FaceItem{.picture = picture,
                        .centre = somewhere(),
                        .right = portable::direction(random.next() * 7),
                        .size = Vec2{80, 50} * random.between(0.5, 1.5),
                        .radius = 9,
                        .shadow_reach = 12,
                        .shadow_opacity = 150,
                        .rim = kWhite,
                        .opacity = 230};
    }
    const Frame& drawn = canvas.draw(list, copy_part);
    ASSERT_TRUE(same(drawn.image, Canvas(background, atlas).draw(list).image)) << frame;
    ASSERT_TRUE(same(drawn.image, copy)) << frame;
  }
  EXPECT_TRUE(canvas.draw(list).changed.empty());
}

TEST(Oklab, HasTheKnownValuesOfWhiteBlackAndThePrimaries) {
  const std::vector<std::pair<int, Oklab>> known = {{0xffffff, {1, 0, 0}},
                                                    {0x000000, {0, 0, 0}},
                                                    {0xff0000, {0.62796, 0.22486, 0.12585}},
                                                    {0x00ff00, {0.86644, -0.23389, 0.17950}},
                                                    {0x0000ff, {0.45201, -0.03246, -0.31153}},
                                                    {0x808080, {0.59987, 0, 0}}};
  for (const auto& [hex, expected] : known) {
    const Oklab lab = to_oklab(Color::from_hex(hex));
    EXPECT_NEAR(lab.lightness, expected.lightness, 1e-4) << hex;
    EXPECT_NEAR(lab.a, expected.a, 1e-4) << hex;
    EXPECT_NEAR(lab.b, expected.b, 1e-4) << hex;
  }
}

TEST(Oklab, LeadsBackToTheSameColour) {
  Random random(6);
  for (int i = 0; i < 2000; ++i) {
    Color color = random_color(random);
    color.a = 255;
    ASSERT_EQ(to_color(to_oklab(color)), color) << i;
  }
}

TEST(Oklab, AColourOutsideSrgbKeepsItsLightnessAndHue) {
  const Oklab lab = to_oklab(to_color({0.5, 0.3, 0.3}));
  EXPECT_NEAR(lab.lightness, 0.5, 0.005);
  EXPECT_NEAR(lab.a, lab.b, 0.005);
  EXPECT_GT(lab.chroma(), 0.1);
}

TEST(Glyphs, KeepTheirAreaAtAnyRotationAndSize) {
  const double area =
      measure(letters(400), letters(400).place(0, {300, 300}, {1, 0}, kWhite), 600).area /
      (400 * 400);
  for (const int em : {6, 19, 90}) {
    const Atlas atlas = letters(em);
    for (int degrees = 0; degrees < 360; degrees += 7) {
      const GlyphItem item = atlas.place(0, {em + 0.3, em + 0.6},
                                         portable::direction(portable::radians(degrees)), kWhite);
      ASSERT_NEAR(measure(atlas, item, 2 * em).area / (em * em), area, 0.02 * area)
          << em << ' ' << degrees;
    }
  }
}

TEST(Glyphs, GlideWithoutShimmerInSlowMotion) {
  const Atlas atlas = letters(19);
  const Ink first = measure(atlas, atlas.place(1, {20, 20}, {1, 0}, kWhite), 44);
  for (int step = 1; step < 100; ++step) {
    const Vec2 shift{step * 0.02, step * 0.013};
    const Ink ink = measure(atlas, atlas.place(1, Vec2{20, 20} + shift, {1, 0}, kWhite), 44);
    ASSERT_NEAR(ink.area, first.area, 0.002 * first.area);
    ASSERT_LT(distance(ink.centre, first.centre + shift), 1.0 / kSubpixels);
  }
}

TEST(Strokes, HaveTheirAreaAndAreEvenAcrossJoints) {
  const Atlas none;
  const Color half = faded(kWhite, 0.4);
  EXPECT_NEAR(measure(none, DiscItem{{30.25, 30}, 20, 12, kWhite}, 64).area,
              portable::kPi * (400 - 144), 2);
  EXPECT_NEAR(measure(none, StrokeItem{{{10, 10}, {25, 30}, {40, 50}}, 8, half}, 64).area,
              0.4 * (50 * 8 + portable::kPi * 16), 1);
  const Background clear(Paint{}, {64, 64});
  Canvas canvas(clear, none);
  const Image& bent = canvas.draw({StrokeItem{{{10, 10}, {50, 30}, {10, 32}}, 8, half}}).image;
  EXPECT_TRUE(std::all_of(bent.row(0), bent.row(64), [&](Color c) { return c.a <= half.a; }));
}

TEST(Strokes, GlowLikeAGaussianBlur) {
  const Atlas none;
  const Background clear(Paint{}, {96, 96});
  for (const double sigma : {2.0, 6.0, 10.0}) {
    Canvas canvas(clear, none);
    const Image& image =
        canvas
            .draw({StrokeItem{
                {{-99, 48}, {20, 48}, {55, 48}, {200, 48}}, sigma / 1.5, {}, sigma, kWhite}})
            .image;
    const auto integral = [&](double y) { return std::erf(y / sigma / std::sqrt(2.0)) / 2; };
    for (int y = 0; y < 96; ++y) {
      const double expected =
          255 * (integral(y - 47.5 + sigma / 3) - integral(y - 47.5 - sigma / 3));
      for (const int x : {3, 20, 47, 80})
        ASSERT_NEAR(image.row(y)[x].a, expected, 3.5) << sigma << ' ' << y;
    }
  }
}

TEST(Glyphs, AFastOneIsRoundedByLessThanItMoves) {
  const Atlas atlas = letters(20);
  Random random(7);
  for (int i = 0; i < 2000; ++i) {
    const double pace = random.between(0, 20);
    const Vec2 at{random.between(-50, 50), random.between(-50, 50)};
    const Vec2 right = portable::direction(random.between(0, 7));
    const double scale = random.between(0.8, 2);
    const GlyphItem item = atlas.place(0, at, right, kWhite, scale, pace);
    const double most = std::max(pace / 4, 1.0 / 16) + 1e-9;
    ASSERT_LE(std::abs(origin_of(item).x - at.x), most);
    ASSERT_LE(std::abs(origin_of(item).y - at.y), most);
    // The turn rounds on two axes, and the size on a third.
    ASSERT_LE(distance(right_of(item), right * scale) * atlas[0].radius, 2.5 * most);
  }
  EXPECT_EQ(atlas.place(0, {3.1, 4.2}, {1, 0}, kWhite, 1, 9),
            atlas.place(0, {2.9, 3.8}, {1, 0}, kWhite, 1.02, 9));
}

TEST(FastPaths, WavesOfLinksEqualALinkAtATime) {
  Random random(5);
  std::vector<Vec2> start(400);
  std::vector<NodeMode> modes;
  for (Vec2& node : start) {
    node = {double(random.below(9)), double(random.below(9))};  // Some coincide.
    modes.push_back(random.below(5) == 0 ? NodeMode::kPinned : NodeMode::kFree);
  }
  std::vector<Link> links(1500);
  std::vector<Vec2> expected = start;
  for (Link& link : links) {
    link = {random.below(200), 200 + random.below(200), random.between(0, 9), random.below(3) == 0};
    const Vec2 along = expected[link.to] - expected[link.from];
    const double d = length(along) == 0 ? 1e-4 : length(along);
    const Vec2 excess = along * ((link.slack ? std::max(d - link.rest, 0.0) : d - link.rest) / d);
    const bool from_free = modes[link.from] == NodeMode::kFree;
    const bool to_free = modes[link.to] == NodeMode::kFree;
    if (from_free) expected[link.from] += excess * (to_free ? 0.5 : 0.8);
    if (to_free) expected[link.to] -= excess * (from_free ? 0.5 : 0.8);
  }
  on_every_target([&] {
    LinkWaves waves(links, start.size());
    waves.share_out(modes, 0.8);
    std::vector<Vec2> positions = start;
    waves.relax(positions);
    EXPECT_TRUE(positions == expected);
  });
}

}  // namespace
}  // namespace letterstrings
