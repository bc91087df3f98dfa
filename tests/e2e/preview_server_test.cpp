#include "support/colors.h"
#include "support/preview.h"

namespace letterstrings::test {
namespace {

const std::string kSmallPreview = " --size 200x250 ";

class PreviewServer : public PreviewWorkspace {
 protected:
  /// Makes a change, and waits for the loading that follows.
  Json after(const std::string& command) {
    const std::string known = "status?known=" + Json::parse(fetch("status"))["revision"].dump();
    must(command + "\nfor _ in {1..3000}; do [[ $(curl -s --noproxy '*' " + quote(url() + known) +
         ") ]] && exit; sleep 0.02; done; false");
    return Json::parse(fetch("status"));
  }
  Json after_post(const std::string& path) {
    return after("curl -s --noproxy '*' -d '' " + quote(url() + path));
  }

  /// Starts a take, and sweeps the pointer through it for so many ticks.
  void perform(int number, int ticks) {
    fetch("take", "-d ''");
    Json touches = Json::array();
    for (int tick = 0; tick < ticks; ++tick)
      touches.push_back({{"x", 200 + 3 * tick}, {"y", 200 + tick}, {"down", tick > 5}});
    write("body", Json{{"from", 1}, {"touches", touches}}.dump());
    fetch(fmt::format("take/touches?number={}", number),
          "-H 'Content-Type: text/plain' --data-binary @body");
  }
};

TEST_F(PreviewServer, OnlyItsOwnerGetsIn) {
  write("secret.txt", "secret");
  start(kSmallPreview);
  EXPECT_THAT(url(), testing::MatchesRegex("http://127\\.0\\.0\\.1:[0-9]+/[0-9a-f]{32}/"));
  EXPECT_THAT(fetch(""), HasSubstr("<canvas"));
  for (const std::string path : {"/", "/status", "/00000000000000000000000000000000/status"})
    EXPECT_EQ(curl(origin() + path), 403) << path;
  for (const std::string header : {"Host: evil.example", "Host: 127.0.0.1.evil.example",
                                   "Host:", "Origin: http://evil.example", "Origin: null"}) {
    EXPECT_EQ(curl(url() + "status", "-H " + quote(header)) / 100, 4) << header;
    EXPECT_EQ(curl(url() + "seed?by=1", "-d '' -H " + quote(header)) / 100, 4) << header;
  }
  // As through an ssh tunnel from another port.
  EXPECT_THAT(fetch("status", "-H 'Host: localhost:9' -H 'Origin: http://localhost:9'"),
              HasSubstr("\"seed\":1337"));
  for (const std::string path : {"secret.txt", "../secret.txt", "%2e%2e/secret.txt"})
    EXPECT_EQ(curl(url() + path), 404) << path;
}

TEST_F(PreviewServer, BadOrLargeRequestsAreRefusedAndHarmNothing) {
  start(kSmallPreview);
  fetch("take", "-d ''");
  const std::string touches = url() + "take/touches?number=1";
  const std::string post = "-H 'Content-Type: text/plain' --data-binary @body ";
  write("body", std::string(1 << 20, ' '));
  EXPECT_EQ(curl(touches, post), 413);
  for (const std::string& body :
       {std::string(20'000, '['), std::string(R"({"from":1,"touches":[{"x":"a"}]})"),
        std::string(R"({"from":9,"touches":[]})"), std::string(R"({"from":1e99,"touches":[]})"),
        Json{{"from", 1}, {"touches", Json(1000, nullptr)}}.dump()}) {
    write("body", body);
    EXPECT_EQ(curl(touches, post), 400) << body.substr(0, 40);
  }
  write("body", R"({"from":1,"touches":[{"x":1e300,"y":0,"down":true}]})");
  EXPECT_EQ(curl(touches, post + "-H 'Transfer-Encoding: chunked'"), 400);
  EXPECT_EQ(curl(touches, post), 200);
  for (const std::string path :
       {"frame", "frame?at=nan", "frame?at=-1", "take/trace?number=2", "sound"})
    EXPECT_EQ(curl(url() + path), 400) << path;
  EXPECT_EQ(picture("frame?at=1"), still(kSmallPreview + "--at 1"));
}

TEST_F(PreviewServer, FramesAreThoseOfTheClipInAnyOrder) {
  const std::string story = kSmallPreview + "--shape star --then Hi --loop --fps 24 ";
  start(story);
  for (const std::string at : {"7.5", "0.04", "3.3", "3.25", "9.9", "0"})
    EXPECT_EQ(picture("frame?at=" + at), still(story + "--at " + at)) << at;
  EXPECT_EQ(picture("frame?at=2&guides=true"), still(story + "--at 2 --guides"));
  EXPECT_THAT(Json::parse(fetch("status"))["clip"]["cues"].dump(), HasSubstr("knit text"));
}

TEST_F(PreviewServer, ALargeClipIsShownAtAScale) {
  start("--preset reels --duration 3");
  EXPECT_EQ(picture("frame?at=1"), still("--preset reels --duration 3 --scale 0.5 --at 1"));
}

TEST_F(PreviewServer, EveryInputIsFollowedAndAnErrorKeepsTheLastPicture) {
  write("s.toml", "drag = 'p.drag'\n[shape]\nfile = 'l.svg'\n[text]\nfiles = ['t.txt']\n");
  write("p.drag", "wait 1s\n");
  write("l.svg", svg_of("<circle cx='50' cy='50' r='40'/>"));
  write("t.txt", "abc");
  start("s.toml" + kSmallPreview);
  Picture last = picture("frame?at=1");
  for (const std::string change :
       {"echo W >t.txt", "sed -i 's/r=.40./& fill=\"red\"/' l.svg", "echo 'caption \"Hi\"' >p.drag",
        "printf '[look]\\ntheme = \"riso\"\\n' >>s.toml"}) {
    EXPECT_EQ(after(change)["error"], "") << change;
    const Picture now = picture("frame?at=1");
    EXPECT_NE(now, std::exchange(last, now)) << change;
    EXPECT_EQ(now, still("s.toml --at 1" + kSmallPreview)) << change;
  }
  EXPECT_THAT(after("echo 'morph file \"new.svg\"' >p.drag")["error"], HasSubstr("p.drag:1:"));
  EXPECT_EQ(picture("frame?at=1"), last);
  EXPECT_EQ(after("cp l.svg new.svg")["error"], "");
  EXPECT_EQ(after_post("seed?by=-1")["clip"]["seed"], 1336);
  EXPECT_EQ(picture("frame?at=1"), still("s.toml --at 1 --seed 1336" + kSmallPreview));
  EXPECT_EQ(after("sed -i '1i seed = 5' s.toml")["clip"]["seed"], 5);
}

TEST_F(PreviewServer, TheSoundIsTheClipsFromAnyOffset) {
  must("ffmpeg -v error -f lavfi -i sine=440:d=3 a.flac");
  const std::string clip = kSmallPreview + "--audio a.flac --set audio.start=0.5 --duration 1 ";
  start(clip);
  const std::string whole = fetch("sound");
  run("render -o clip.mov" + clip);
  EXPECT_TRUE(must("ffmpeg -v error -i got -f s16le -") ==
              must("ffmpeg -v error -i clip.mov -f s16le -"));
  EXPECT_TRUE(fetch("sound", "-r 100001-150000") == whole.substr(100'001, 50'000));
  for (const std::string range : {"999999-", "999999-1000000"})
    EXPECT_EQ(curl(url() + "sound", "-m 20 -r " + range), 416) << range;
  EXPECT_TRUE(fetch("sound", "-m 20 -r 100001-999999") == whole.substr(100'001));
  EXPECT_TRUE(fetch("sound", "-m 20 -r -999999") == whole);
}

TEST_F(PreviewServer, AnEarlierTakeIsNeverLostWithoutAsking) {
  write("my take.csv", "earlier");
  start(kSmallPreview + "--record 'my take.csv'");
  fetch("take", "-d ''");
  EXPECT_EQ(fetch("take/save?number=1&clash=ask", "-d ''"), "null");
  EXPECT_THAT(fetch("take/save?number=1&clash=both", "-d ''"),
              HasSubstr("--seed 1337 --no-loop --drag 'my take-2.csv' -o 'my take-2.mp4'"));
  EXPECT_EQ(read("my take.csv"), "earlier");
  fetch("take", "-d ''");
  fetch("take/save?number=2&clash=replace", "-d ''");
  EXPECT_EQ(
      read("my take.csv"),
      "# version 3\n# substeps 1\ntime,x,y,down,held_thread,held_node,held_share\n0,,,0,,,\n");
}

TEST_F(PreviewServer, ATakesCommandGivesAllThatWasSeen) {
  write("short.toml", "duration = 0.5\n");
  start("short.toml --kind cloth --set physics.tear=1.6" + kSmallPreview);
  perform(1, 90);
  const Json seen = Json::parse(fetch("take/trace?number=1"));
  const std::string command =
      Json::parse(fetch("take/save?number=1&clash=ask", "-d ''"))["command"];
  const std::string render = "letterstrings render";
  ASSERT_THAT(command, testing::StartsWith(render));
  EXPECT_TRUE(trace(command.substr(render.size(), command.find(" -o ") - render.size())).at(90) ==
              seen)
      << command;
}

TEST_F(PreviewServer, TakesThatMustGoAreRescued) {
  start(kSmallPreview);
  perform(1, 20);
  for (int restart = 0; restart < 8; ++restart) fetch("take", "-d ''");
  EXPECT_THAT(read("take-unsaved.csv"), HasSubstr(",257,219,1,"));
  perform(10, 30);
  EXPECT_EQ(stop(), 130);
  EXPECT_THAT(read("take-unsaved-2.csv"), HasSubstr(",287,229,1,"));
  EXPECT_THAT(read("../said"), HasSubstr("--drag take-unsaved-2.csv"));
  EXPECT_FALSE(exists("take-unsaved-3.csv"));
}

TEST_F(PreviewServer, ATemplateFollowsItsBrandChangelogAndWords) {
  write("brand.toml", "[look]\nbackground = '#102030'\n");
  write("CHANGES.md", "## 1.0\n- Quicker\n");
  write("words.txt", "Ada\nGrace\n");
  const std::string clip =
      "--template release --shape circle --brand brand.toml --changelog CHANGES.md --words "
      "words.txt --scale 0.25 ";
  start(clip);
  Picture last = picture("frame?at=4.4");
  for (const std::string change :
       {"sed -i s/102030/401010/ brand.toml", "sed -i 's/Quicker/Smaller/;s/1.0/2.5/' CHANGES.md",
        "echo Linus >words.txt"}) {
    EXPECT_EQ(after(change)["error"], "") << change;
    const Picture now = picture("frame?at=4.4");
    EXPECT_NE(now, std::exchange(last, now)) << change;
    EXPECT_EQ(now, still(clip + "--at 4.4")) << change;
  }
}

TEST_F(PreviewServer, AFilmFollowsItsStoryboardAndItsPictures) {
  const auto paint = [](const std::string& color) {
    return "ffmpeg -v error -y -f lavfi -i color=" + color +
           ":s=640x400 -frames:v 1 new.png && mv new.png a.png";
  };
  must(paint("red"));
  write("a.md", "## One\n![](a.png)\n");
  start("a.md --scale 0.25");
  Picture last = picture("frame?at=1.5");
  for (const std::string& change : {paint("blue"), std::string("sed -i s/One/Two/ a.md")}) {
    EXPECT_EQ(after(change)["error"], "") << change;
    const Picture now = picture("frame?at=1.5");
    EXPECT_NE(now, std::exchange(last, now)) << change;
    EXPECT_EQ(now, still("a.md --scale 0.25 --at 1.5")) << change;
  }
}

TEST_F(PreviewServer, ItSaysWhatCheckSaysAndGivesTheTrueSizeAndRate) {
  write("s.toml", "version = 3\n");
  start("s.toml --drag none");
  const auto with = [&](const std::string& keys) {
    return after("echo " + quote(keys) + " >s.toml");
  };
  for (const std::string keys : {"output.size = '201x251'\noutput.format = 'mp4'",
                                 "look.background = 'transparent'\noutput.format = 'mp4'",
                                 "duration = 0.3\noutput.preset = 'x'"}) {
    const Json status = with(keys);
    const std::string said = status["error"] == "" ? status["warnings"].at(0) : status["error"];
    EXPECT_THAT(shell("letterstrings check s.toml --drag none").err, HasSubstr(said)) << keys;
  }
  EXPECT_EQ(with("output.scale = 0.5")["clip"]["width"], 540);
  EXPECT_EQ(with("output.format = 'gif'")["clip"]["fps"], 50);
}

TEST_F(PreviewServer, NeitherThePagesScaleNorAPresetsRateAndLoopLeakIntoTheClip) {
  write("s.toml", "drag = 'p.drag'\n[output]\nfps = 30\n");
  write("p.drag", "grab thread 1 tip\nwait 1s\n");
  start("s.toml --scale 0.3");
  const Json status = after_post("proportions?to=9:16");
  EXPECT_EQ(status["error"], "");
  EXPECT_EQ(picture("frame?at=0").width, 324);
  must(status["clip"]["command"].get<std::string>() + " --duration 0.2");
  const Json video = probe("letterstrings-9x16.mp4")["streams"][0];
  EXPECT_EQ(video["width"], 1080);
  EXPECT_EQ(video["r_frame_rate"], "30/1");
}

TEST_F(PreviewServer, TheSeedStepsDuringAnErrorWhichNamesIt) {
  write("s.toml", "version = 3\n");
  start("s.toml" + kSmallPreview);
  after("echo 'shape.name = \"hart\"' >>s.toml");
  const Json status = after_post("seed?by=1");
  EXPECT_EQ(status["seed"], 1338);
  EXPECT_THAT(status["error"], HasSubstr("with seed 1338: s.toml:2"));
}

TEST_F(PreviewServer, MemoryStaysBoundedOverManySaves) {
  if (shell("grep -q '__[at]san_init' <(nm $(command -v letterstrings))").status == 0)
    GTEST_SKIP() << "a sanitizer has a heap of its own";
  write("s.toml", "version = 2\n");
  start("s.toml --shape-file \"$SOURCE/examples/jellyfish.svg\" --then Hi --preset reels");
  for (int save = 0; save < 8; ++save) {
    after("echo >>s.toml");
    for (const std::string at : {"0.5", "2", "4"}) fetch("frame?at=" + at);
  }
  EXPECT_LT(std::stoi(must("awk '/VmHWM/ { print $2 }' /proc/$(<../pid)/status")), 400'000);
}

TEST_F(PreviewServer, TheBrowserGetsAnAddressThatWorksOnce) {
  write("bin/xdg-open", "#!/bin/sh\necho \"$1\" >opening; mv opening opened\n");
  must("chmod +x bin/xdg-open");
  start(kSmallPreview, "DISPLAY=:9 PATH=$PWD/bin:$PATH");
  const std::string ticket =
      must("until [[ -e opened ]]; do sleep 0.02; done; tr -d '\\n' <opened");
  EXPECT_NE(ticket, url());
  EXPECT_EQ(curl(ticket, "-L"), 200);
  EXPECT_THAT(read("got"), HasSubstr("<canvas"));
  EXPECT_EQ(curl(ticket, "-L"), 403);
}

TEST_F(PreviewServer, ItStartsOnlyWithAGoodSceneAFreePortAndARecordingsName) {
  EXPECT_THAT(refused("preview missing.toml"), HasSubstr("cannot read the scene"));
  EXPECT_THAT(refused("preview --record scene.toml"),
              HasSubstr("--record: a recording is a file whose name ends in .csv"));
  write("file", "");
  EXPECT_THAT(shell("letterstrings preview --record file/take.csv").err,
              HasSubstr("file/take.csv"));
  start("--no-open", "DISPLAY=:9");
  const Outcome second =
      shell("letterstrings preview --no-open --port " + origin().substr(origin().rfind(':') + 1));
  EXPECT_EQ(second.status, 1);
  EXPECT_THAT(second.err, HasSubstr("is the port in use"));
  EXPECT_EQ(stop(), 130);
  EXPECT_EQ(read("../said"), "open that address in a browser; Ctrl-C ends the preview\n");
}

}  // namespace
}  // namespace letterstrings::test
