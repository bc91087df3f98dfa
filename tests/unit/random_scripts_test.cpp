/// What must hold for any script or story, tried on seeded ones.
#include "base/random.h"
#include "settings/scene_writer.h"
#include "support/planning.h"

namespace letterstrings::test {
namespace {

class RandomClips : public Planning {
 protected:
  /// A scene with a script or, for every fourth seed, with an automatic story.
  Keys any_clip(std::uint32_t seed) {
    random_ = Random(seed, "any clip");
    write("logo.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
        <path d="M1 1h4v8H1z" fill="#fc0"/><path d="M5 3h4v6H5z" fill="#007"/></svg>)");
    write("take.csv", "time,x,y,down\n0,240,420,0\n0.2,240,420,1\n0.5,300,400,0\n");
    Keys keys = {
        fmt::format("seed={}", seed), one_of({"output.size=120x150", "output.size=160x90"}),
        "output.fps=4",
        one_of({"shape.name=blob", "shape.name=heart", "shape.text=Hi", "shape.file=logo.svg"})};
    for (int i = 0; i < 2; ++i) {
      keys.push_back(
          one_of({"look.theme=night", "look.theme=syntax", "look.ink=teal", "look.background=black",
                  "caption.text=Soon", "threads.style=cord", "shape.wash=0.5", "shape.label=Co",
                  "physics.unravel=true", "physics.gravity=0.2", "loop=true", "threads.count=2"}));
    }
    if (seed % 4 == 0) {
      return keys +
             Keys{one_of({"story.shapes=v2", "story.shapes=logo.svg", "story.shapes=shape:blob"}),
                  one_of({"story.style=unravel", "story.style=crumble", "story.style=burst",
                          "story.style=morph"}),
                  one_of({"story.reveal=true", "story.captions=['A', 'B']"})};
    }
    std::string lines;
    for (int count = 2 + random_.below(4); count > 0; --count) lines += any_command() + '\n';
    return keys + script(lines + "linger 0.5s");
  }

 private:
  std::string one_of(const std::vector<std::string>& choices) {
    return choices[random_.below(static_cast<int>(choices.size()))];
  }

  std::string any_command() {
    std::string arrival = one_of({"morph ", "knit ", "meanwhile morph "});
    arrival += one_of({"text \"Go\"", "shape star", "file \"logo.svg\"", "first"}) + " in 0.8s";
    arrival +=
        one_of({"", "", " with ink red", " with threads 2", " with weight bold", " with wash 0.8"});
    const std::string set =
        "set " + one_of({"ink red", "theme sunset", "background navy", "accent lime", "color gold",
                         "wash 0.7", "wobble 4", "wind 0.4", "gravity -0.2"});
    return one_of(
        {arrival,
         arrival,
         arrival,
         set,
         set + " in 0.5s",
         "meanwhile " + set + " in 1s",
         one_of({"header \"Top\"", "header none", "caption \"`a`\" \"b.org\" with position right"}),
         "unravel in 0.8s",
         "crumble",
         "burst",
         "clear",
         "reset",
         "reveal",
         "cut thread 1",
         "cut through 0 420, 500 420",
         "grab thread 50% tip\nmove by 40 90\nrelease",
         "improvise 2s",
         "play \"take.csv\"",
         "caption \"Now\" \"here\"",
         "caption none",
         "camera zoom 2",
         "camera to thread 1",
         "camera back",
         "wait 0.5s",
         "stiffness 2"});
  }

  Random random_{0};
};

TEST_F(RandomClips, TheResolvedSceneGivesTheSamePixels) {
  int accepted = 0;
  for (std::uint32_t seed = 0; seed < 80; ++seed) {
    const Keys keys = any_clip(seed);
    std::optional<Plan> made;
    try {
      made = plan(keys);
    } catch (const Error&) {
      continue;
    }
    ++accepted;
    write("kept.toml", resolved(keys, *made));
    const std::vector<int> ticks = {0, made->ticks / 3, 2 * made->ticks / 3, made->ticks - 1};
    ASSERT_EQ(frames_at(plan({}, "kept.toml"), ticks), frames_at(*made, ticks))
        << joined(keys, " ");
  }
  EXPECT_GE(accepted, 40);
}

TEST_F(RandomClips, WhatCheckAcceptsRenderFinishes) {
  int accepted = 0;
  for (std::uint32_t seed = 100; seed < 140; ++seed) {
    std::string flags;
    for (const std::string& key : any_clip(seed)) flags += " --set " + quote(key);
    const Outcome checked = shell("letterstrings check --json" + flags);
    ASSERT_THAT(checked.status, testing::AnyOf(0, 2)) << flags << checked.err;
    if (checked.status != 0) continue;
    ++accepted;
    run("render -o a.y4m" + flags);
    EXPECT_EQ(decode("a.y4m").size(), Json::parse(checked.out).at("frames")) << flags;
  }
  EXPECT_GE(accepted, 20);
}

}  // namespace
}  // namespace letterstrings::test
