#include <algorithm>
#include <set>

#include "support/chromium.h"
#include "support/workspace.h"

namespace letterstrings::test {
namespace {

using testing::Each;
using testing::ElementsAre;

class Browser : public Workspace {
 protected:
  [[nodiscard]] Picture screenshot(Chromium& chromium, int width, int height) const {
    write("shot.txt", chromium.screenshot(width, height));
    must("base64 -d shot.txt > shot.png");
    return decode("shot.png").at(0);
  }
};

/// Of the pictures that stand side by side on the page.
std::string pixels_of(const Picture& page, int picture) {
  std::string pixels;
  for (int y = 0; y < page.height; ++y) {
    pixels += page.rgba.substr((std::size_t{4} * y) * page.width + std::size_t{640} * picture, 640);
  }
  return pixels;
}

TEST_F(Browser, ClipsPlayInTheRightColours) {
  const std::vector<std::string> names = {"a.mp4", "a.webm", "a.gif", "clear.webm", "clear.gif"};
  must("ffmpeg -v error -f lavfi -i sine=d=1 tone.wav");
  std::string page =
      "<body style='margin: 0; display: flex; align-items: start; background: #2040c0'>";
  for (const std::string& name : names) {
    run(fmt::format(
        "render --size 160x200 --fps 25 --duration 1 --drag none --audio tone.wav --ink white "
        "--background {} -o {}",
        name.starts_with("clear") ? "transparent" : "'#008800'", name));
    page += name.ends_with("gif") ? "<img src=" + name + ">"
                                  : "<video muted loop src=" + name + "></video>";
  }
  write("page.html", page);
  Chromium chromium(folder());
  chromium.open("file://" + (folder() / "page.html").string());
  const Json durations = chromium.evaluate(R"(
    return Promise.all([...document.querySelectorAll("video")].map(async video => {
      await video.play();
      await until(() => video.played.length > 0 && video.played.end(0) > 0.5);
      return video.duration;
    })))");
  EXPECT_THAT(durations.get<std::vector<double>>(),
              testing::AllOf(testing::SizeIs(3), Each(testing::DoubleNear(1, 0.03))));

  std::vector<std::set<std::string>> seen(names.size());
  const auto all_moved = [&] {
    return std::all_of(seen.begin(), seen.end(), [](const auto& set) { return set.size() > 1; });
  };
  Picture shot;
  for (int attempt = 0; attempt < 50 && !all_moved(); ++attempt) {
    shot = screenshot(chromium, 800, 200);
    for (int i = 0; i < 5; ++i) seen[i].insert(pixels_of(shot, i));
  }
  for (int i = 0; i < 5; ++i) {
    EXPECT_GT(seen[i].size(), 1U) << names[i] << " stands still";
    const auto wanted = i < 3 ? std::array{0, 0x88, 0} : std::array{0x20, 0x40, 0xc0};
    const auto [r, g, b, a] = shot.at(160 * i + 2, 2);
    EXPECT_NEAR(r, wanted[0], 3) << names[i];
    EXPECT_NEAR(g, wanted[1], 3) << names[i];
    // Without a GPU, Chromium shows this green with some blue in it, whatever made the video. The
    // wrong matrix would put the green out by 20.
    EXPECT_NEAR(b, wanted[2], i < 2 ? 8 : 3) << names[i];
  }
}

TEST_F(Browser, TheGalleryPlaysAndKeepsTextAsText) {
  const std::vector<std::string> names = {"<script>window.ran=1</script>",
                                          "' onerror='window.ran=1", "javascript:ran=1 #?%41&amp;é",
                                          "\"><img src=x onerror=window.ran=1>"};
  write("t.csv", fmt::format("name,type,<b>note\n{},mp4,x\n{},gif,x\n{},webm,x\n\"\"{}\",mp4,x\n",
                             names[0], names[1], names[2], names[3]));
  run("batch --table t.csv --size 64x80 --duration 0.5 -o '{name}.{type}' --gallery index.html");
  Chromium chromium(folder());
  chromium.open("file://" + (folder() / "index.html").string());
  const Json page = chromium.evaluate(R"(
    const all = selector => [...document.querySelectorAll(selector)];
    for (const clip of all("video, img")) {
      clip.scrollIntoView();
      await (clip.decode?.() ?? until(() => clip.error || clip.currentTime > 0));
    }
    return {
      ran: "ran" in window,
      widths: all("video, img").map(clip => clip.videoWidth ?? clip.naturalWidth),
      links: all("a").map(link => link.protocol),
      strays: all("main script, main b, [onerror]").length,
      text: document.querySelector("main").textContent,
    })");
  EXPECT_EQ(page["ran"], false);
  EXPECT_EQ(page["strays"], 0);
  EXPECT_THAT(page["widths"], ElementsAre(64, 64, 64, 64));
  EXPECT_EQ(page["links"], Json(std::vector<std::string>(4, "file:")));
  for (const std::string& name : names) {
    EXPECT_THAT(page["text"].get<std::string>(), HasSubstr("name: " + name));
  }
}

TEST_F(Browser, TheGallerySaysWhatFailedOrDoesNotPlayAndLeavesAPausedClipPaused) {
  write("t.csv", "name\na.mp4\nb.mov\nc.mp4\n");
  run("batch --table t.csv --size 64x80 --duration 0.5 --poster 0 -o '{name}' --manifest m.json");
  must("jq '.clips[2].error = \"the disk is full\"' m.json >failed.json");
  EXPECT_EQ(shell("letterstrings gather failed.json --gallery index.html").status, 1);
  run("batch --size 64x80 --duration 0.5 -o '{seed}/%03d.png' --seeds 1 --gallery frames.html");
  EXPECT_THAT(read("frames.html"), HasSubstr("one of 30 PNG frames"));

  Chromium chromium(folder());
  chromium.open("file://" + (folder() / "index.html").string());
  const Json page = chromium.evaluate(R"(
    const video = document.querySelector("video");
    const scroll = async y => {
      scrollTo(0, y);
      await new Promise(seen => new IntersectionObserver(seen).observe(video));
      await new Promise(requestAnimationFrame);
    };
    document.body.style.height = "9000px";
    await until(() => !video.paused);
    await scroll(5000);
    await until(() => video.paused);
    await scroll(0);
    await until(() => !video.paused);
    video.pause();
    await scroll(5000);
    await scroll(0);
    return {paused: video.paused, text: document.body.innerText,
            links: [...document.links].map(link => link.textContent)})");
  EXPECT_EQ(page["paused"], true);
  EXPECT_THAT(page["text"].get<std::string>(), HasSubstr("2 clips, 1 failed"));
  EXPECT_THAT(page["text"].get<std::string>(), HasSubstr("does not play this format"));
  EXPECT_THAT(page["links"], ElementsAre("a.mp4", "poster", "b.mov", "poster"));
}

}  // namespace
}  // namespace letterstrings::test
