#include <cstdlib>

#include "support/workspace.h"

namespace letterstrings::test {
namespace {

/// A small picture of one thing, kept as tests/data/golden/NAME.png.
struct GoldenPicture {
  std::string name;
  std::string arguments;  ///< Of `still`.
  std::string drag = {};  ///< The text of a script, if it needs one.
};

std::ostream& operator<<(std::ostream& stream, const GoldenPicture& golden) {
  return stream << golden.name;
}

/// A heart in the midst of an effect.
GoldenPicture effect(const char* name, const char* script, double seconds) {
  return {name,
          fmt::format("--shape heart --theme riso --size 160x200 --set shape.density=0.6 --at {}",
                      seconds),
          script};
}

std::vector<GoldenPicture> golden_pictures() {
  return {
      {"upright_cells", "--size 120x90 --view 200,100,80,60 --set cells.tilt=0"},
      {"curled_thread", "--size 160x120 --view 40,245,120,90"},
      {"pushed_cells",
       "--size 140x100 --view 170,110,140,100 --at 1 --cursor none --set "
       "cells.push=20",
       "move to 240 160 in 0s\nwait 2s\n"},
      {"ring_up", "--size 200x200 --view -30,70,60,60 --at 1", "move to 0 100 in 0s\nwait 2s\n"},
      {"ring_pressed", "--size 200x200 --view -100,250,300,300 --at 1.5 --set look.accent=red",
       "grab thread 1 middle in 0.2s\nmove to 50 400 in 0.3s\nwait 2s\n"},
      {"cord", "--kind rope --size 160x64 --view 120,100,100,40 --background black"},
      {"lettered_rope",
       "--kind rope --size 180x100 --view 120,100,180,100 --at 2 --drag none "
       "--theme paper --set threads.style=letters --set rope.length=1.1"},
      {"woven_letters", "--kind cloth --size 140x100 --view 150,200,140,100 --at 1",
       "move to 220 250 in 0s\nwait 0.3s\ngrab thread 15 node 9 in 0.1s\nmove by 40 -30 in "
       "0.3s\nwait 2s\n"},
      {"gradient_ink", "--size 200x40 --view 130,140,220,44 --ink 'linear(90deg, red, blue)'"},
      {"palette_ink", "--size 120x80 --view 180,120,120,80 --ink 'palette(red, green, blue)'"},
      {"caption",
       "--size 160x200 --view -400,0,80,100 --caption Title --subtitle 'A "
       "subtitle' --set caption.size=2"},
      {"dithered_background",
       "--size 64x64 --view -200,0,64,64 --background 'linear(#202030, #282838)'"},
      {"transparency",
       "--size 120x80 --view 150,50,90,60 --background transparent --ink "
       "'#1e90ffc0'"},
      {"guides", "--size 160x160 --view -20,200,180,180 --guides",
       "grab thread 1 tip in 0.3s\nmove to 60 350 in 0.5s\nrelease\n"},
      {"solid_word", "--shape-text a --threads 0 --size 160x160"},
      {"washed_word", "--shape-text a --threads 0 --size 160x160 --set shape.fill=letters"},
      {"label",
       "--shape heart --label Hi --threads 0 --size 200x100 --set "
       "shape.label_position=right"},
      {"phrase_along",
       "--shape circle --size 120x200 --set threads.orient=along --set "
       "threads.size=40 --set 'threads.phrases=[\"along\"]' --set threads.colors=crimson"},
      {"caption_on_plate",
       "--size 200x120 --view -400,0,100,60 --caption Plate --set caption.size=2 "
       "--background transparent"},
      {"page", "--shape heart --theme riso --size 320x180 --at 1",
       "header \"Jelly\"\ncaption \"Run `it` *now*\" \"jelly.example\" with eyebrow \"NEW\"\nwait "
       "1s\n"},
      effect("unravel", "unravel in 2s", 1.3),
      effect("knit", "start empty\nknit first in 2s", 1.2),
      effect("crumble", "crumble", 1),
      effect("burst", "burst", 0.2),
      effect("morph", "morph text \"Hi\"", 0.7),
      effect("cut", "cut through 0 420, 480 450 in 0.2s", 0.35),
      effect("reveal", "reveal in 1s", 0.7),
  };
}

/// White where the two differ, or where only one reaches; as a PGM.
std::string difference(const Picture& a, const Picture& b) {
  const int width = std::max(a.width, b.width);
  const int height = std::max(a.height, b.height);
  std::string bytes = fmt::format("P5 {} {} 255\n", width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const bool in_both = x < std::min(a.width, b.width) && y < std::min(a.height, b.height);
      bytes += in_both && a.at(x, y) == b.at(x, y) ? '\x00' : '\xff';
    }
  }
  return bytes;
}

class Golden : public Workspace, public testing::WithParamInterface<GoldenPicture> {};

TEST_P(Golden, IsUnchanged) {
  const GoldenPicture& golden = GetParam();
  const std::filesystem::path stored = source("tests/data/golden/" + golden.name + ".png");
  if (!golden.drag.empty()) write("path.drag", golden.drag);
  run("still -o actual.png " + golden.arguments + (golden.drag.empty() ? "" : " --drag path.drag"));
  const Picture actual = decode("actual.png").at(0);

  const bool is_new = !std::filesystem::exists(stored);
  const Picture expected = is_new ? Picture{} : decode(stored).at(0);
  if (actual == expected) return;
  // NOLINTNEXTLINE(concurrency-mt-unsafe): the tests run on one thread.
  if (std::getenv("LETTERSTRINGS_UPDATE_GOLDEN") != nullptr) {
    must("cp actual.png " + quote(stored));
    return;
  }
  ASSERT_FALSE(is_new) << "to draw it, run: scripts/update-golden " << golden.name;
  write("../difference.pgm", difference(expected, actual));
  must("cp " + quote(stored) +
       " expected.png && ffmpeg -v error -i ../difference.pgm difference.png");
  FAIL() << "see expected.png, actual.png and difference.png in " << folder()
         << "\nif the change is meant, run: scripts/update-golden " << golden.name;
}

INSTANTIATE_TEST_SUITE_P(, Golden, testing::ValuesIn(golden_pictures()),
                         [](const auto& row) { return row.param.name; });

}  // namespace
}  // namespace letterstrings::test
