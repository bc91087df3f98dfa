/// The files of earlier releases, under tests/data/version-*. Their look may change, but nothing
/// that they say or show may be lost.
#include "support/pages.h"
#include "text/markup.h"

namespace letterstrings::test {
namespace {

struct StoredClip {
  std::string name;
  int version = 0;
  std::string scene;
  std::string drag;  ///< Empty for the scene's own.
  Size size;
  int frames = 0;
  std::vector<std::string> words;
  int pictures = 0;  ///< Shapes from a file, a backdrop and a badge.
};

std::ostream& operator<<(std::ostream& stream, const StoredClip& clip) {
  return stream << clip.name;
}

std::vector<StoredClip> stored_clips() {
  const std::vector<std::string> one = {"fileskeepopening."};
  const std::vector<std::string> threads = {"first one", "second one", "third 🧵"};
  const Keys two = threads + Keys{"Storedfileskeepopening.", "Hi", "Two\nlines"};
  const Keys two_scripted = two + Keys{"One", "and 21", "v2"};
  const Keys three = {"Ada", "Grace", "Edsger", "Barbara", "Donald", "Émilie", "Alan", "Radia"};
  const Keys three_scripted =
      three + Keys{"Stored: Dark mode", "Stored: Tabs", "Files keep opening", "3.1.0"};
  const Keys release = {"Stored", "3.1.0", "Dark mode", "Tabs"};
  return {{"scene_1", 1, "scene.toml", "", {240, 300}, 120, one},
          {"resolved_1", 1, "resolved.toml", "", {240, 300}, 120, one},
          {"recording_1", 1, "scene.toml", "recording.csv", {240, 300}, 120, one},
          {"scene_2", 2, "scene.toml", "", {216, 270}, 774, two_scripted},
          {"resolved_2", 2, "resolved.toml", "", {216, 270}, 774, two_scripted},
          {"recording_2", 2, "scene.toml", "recording.csv", {216, 270}, 228, two},
          {"scene_3", 3, "scene.toml", "", {216, 270}, 442, three_scripted},
          {"resolved_3", 3, "resolved.toml", "", {216, 270}, 442, three_scripted},
          {"recording_3", 3, "scene.toml", "recording.csv", {216, 270}, 222, three},
          {"release_3", 3, "resolved-release.toml", "", {216, 270}, 675, release, 4}};
}

/// The text of every shape, letter, list and caption that the clip draws.
std::string words_of(const Plan& plan) {
  std::string words = text_of(*plan.scene, {0, static_cast<int>(plan.scene->marks.size())});
  for (const FigureSpec& figure : plan.spec.figures) {
    if (const auto* word = figure.shape.from<ShapeText>()) words += '|' + word->value;
    words += '|' + figure.shape.label;
  }
  for (const WordEntry& entry : plan.scene->figures.front().entries) words += '|' + entry.text;
  for (const PageItem& item : plan.view.page.items) {
    const auto* shown = std::get_if<PageItem::Words>(&item.what);
    if (shown != nullptr && std::ranges::max(item.presence.stops()) > 0)
      words += '|' + shown->block->text.title.text + '|' + shown->block->text.subtitle.text;
  }
  for (const auto& card : plan.view.cards) {
    if (card->cue.caught < plan.ticks) words += '|' + card->cue.card.heading.text;
  }
  return without_markup(words);
}

class StoredFiles : public Planning {
 protected:
  void copy_files_of(int version) const {
    must(fmt::format(R"(cp -r "$SOURCE"/tests/data/version-{}/. .)", version));
  }
};

class StoredScene : public StoredFiles, public testing::WithParamInterface<StoredClip> {};

TEST_P(StoredScene, KeepsItsWordsPicturesSizeAndLength) {
  const StoredClip& clip = GetParam();
  copy_files_of(clip.version);
  const Keys keys = clip.drag.empty() ? Keys{} : Keys{"drag=" + clip.drag};
  const Plan planned = plan(keys, clip.scene);
  for (const std::string& text : clip.words) EXPECT_THAT(words_of(planned), HasSubstr(text));
  EXPECT_EQ(std::ranges::count_if(planned.scene->figures, &Figure::has_picture) +
                (planned.spec.backdrop.pixels ? 1 : 0) + std::ssize(logos_at(planned, 0)),
            clip.pictures);

  run(fmt::format("render --quality draft -o a.mp4 {} {}", clip.scene,
                  keys.empty() ? "" : "--set " + keys.front()));
  const Json video = probe("a.mp4")["streams"][0];
  EXPECT_EQ((Size{video["width"], video["height"]}), clip.size);
  EXPECT_EQ(video["nb_read_frames"], std::to_string(clip.frames));
}

INSTANTIATE_TEST_SUITE_P(, StoredScene, testing::ValuesIn(stored_clips()),
                         [](const auto& row) { return row.param.name; });

TEST_F(StoredFiles, AStoryboardKeepsItsWordsAndItsPicture) {
  must(R"(cp -r "$SOURCE"/tests/data/storyboard-1/. .)");
  const Plan planned = plan({"output.size=432x540"}, "launch.md");
  EXPECT_EQ(warnings(), "");
  for (const char* text : {"Stored 4.0", "It keeps opening", "stored.example", "A picture",
                           "Some code", "A list", "10,000"})
    EXPECT_THAT(words_of(planned), HasSubstr(text));
  const std::string cards = run("check --cards launch.md").out;
  for (const char* text : {"With its line.", "![](my%20shot.png)", "focus 70% 30%, by \"@ada\"",
                           "```sh\nstored build\n```", "enter knit", "- Dark mode\n- Offline sync",
                           "> It simply works.", "stars", "enter count"})
    EXPECT_THAT(cards, HasSubstr(text));
}

TEST_F(StoredFiles, TablesMakeTheirClipsAndManifestsGather) {
  const std::vector<std::string> batches = {
      "--at 1 -o 'out/{name}.png'",
      "--presets square,youtube --fps 2 --poster 1.5s -o 'out/{name}-{preset}.gif' --no-loop",
      "--fps 2 --poster 6.5s -o 'out/{who}.gif'"};
  for (int version = 1; version <= std::ssize(batches); ++version) {
    SCOPED_TRACE(version);
    copy_files_of(version);
    run("batch scene.toml --table table.csv --manifest new.json " + batches[version - 1]);
    run("gather --strict manifest.json --manifest gathered.json --sheet sheet.png");
    const Json gathered = Json::parse(read("gathered.json")).flatten();
    const Json fresh = Json::parse(read("new.json")).flatten();
    const Json stored = Json::parse(read("manifest.json")).flatten();
    for (const auto& [field, value] : stored.items()) {
      if (field.find("/cells/") != std::string::npos) continue;
      EXPECT_EQ(gathered.at(field), value) << field;
      const std::string name = field.substr(field.rfind('/') + 1);
      if (name != "path" && name != "width" && name != "height" && name != "frames") continue;
      EXPECT_EQ(fresh.at(field), value) << field;
    }
  }
}

}  // namespace
}  // namespace letterstrings::test
