#pragma once

#include "plan/make_plan.h"
#include "plan/resolved.h"
#include "plan/sources.h"
#include "raster/canvas.h"
#include "support/workspace.h"

namespace letterstrings::test {

/// "key=value", each as it would follow --set.
using Keys = std::vector<std::string>;

inline Keys operator+(Keys keys, const Keys& more) {
  keys.insert(keys.end(), more.begin(), more.end());
  return keys;
}

/// Reads and plans clips in this process, from the files of the test's own folder.
class Planning : public Workspace {
 protected:
  void SetUp() override {
    Workspace::SetUp();
    std::filesystem::current_path(folder());
  }

  void TearDown() override {
    std::filesystem::current_path(started_in_);
    Workspace::TearDown();
  }

  /// The keys lie over the `scene` file, if one is named. It forgets what was `said` before.
  Brief brief(const Keys& keys, const std::string& scene = "") {
    said = {};
    Assets assets;
    const Layer stored = scene.empty() ? Layer() : assets.scene(scene, said);
    Layer typed;
    for (const std::string& each : keys) {
      const Key& key = key_named(each.substr(0, each.find('=')));
      typed.assign(key, typed_value(key, each.substr(each.find('=') + 1), {"--set"}, {}));
    }
    return read_brief(
        resolve_with_sources(std::array<const Layer*, 2>{&stored, &typed}, {}, assets, said),
        assets, said);
  }

  Plan plan(const Keys& keys, const std::string& scene = "") {
    Assets assets;
    return make_plan(brief(keys, scene), {Purpose::Use::kMoments}, assets, said);
  }

  /// What `check --resolved` prints.
  std::string resolved(const Keys& keys, const Plan& planned, const std::string& scene = "") {
    Assets assets;
    return resolved_scene(brief(keys, scene), planned, assets);
  }

  /// Writes p.drag, and returns the key that plays it.
  Keys script(const std::string& lines) {
    write("p.drag", lines);
    return {"drag=p.drag"};
  }

  /// The message with which the input is refused; "accepted" if it is not.
  std::string refusal(const Keys& keys, const std::string& scene = "") {
    try {
      plan(keys, scene);
    } catch (const Error& error) {
      EXPECT_EQ(error.blame(), Error::Blame::kInput) << error.what();
      return error.what();
    }
    return "accepted";
  }

  /// The clip's poses, one for each tick from 0 to its last.
  std::vector<Pose> poses(const Keys& keys) {
    const Plan planned = plan(keys);
    Playback playback = planned.playback();
    std::vector<Pose> all;
    for (int tick = 0; tick <= planned.ticks; ++tick) all.push_back(playback.at(tick));
    return all;
  }

  [[nodiscard]] std::string warnings() const { return joined(said.warnings, "\n"); }
  [[nodiscard]] std::string notices() const { return joined(said.notices, "\n"); }

  Diagnostics said;

 private:
  std::filesystem::path started_in_ = std::filesystem::current_path();
};

/// Draws the frames at these ticks, which must not go back. Their alpha is premultiplied.
inline std::vector<Picture> frames_at(const Plan& plan, const std::vector<int>& ticks) {
  const Background background = plan.background();
  Canvas canvas(background, plan.view.atlas);
  Playback playback = plan.playback();
  DrawList list;
  std::vector<Picture> frames;
  for (const int tick : ticks) {
    plan.paint(playback.at(tick), list);
    const Image& image = canvas.draw(list).image;
    frames.push_back({image.width(),
                      image.height(),
                      {reinterpret_cast<const char*>(image.row(0)),
                       reinterpret_cast<const char*>(image.row(image.height()))}});
  }
  return frames;
}

inline Picture frame_at(const Plan& plan, double seconds) {
  return frames_at(plan, {to_ticks(seconds)}).front();
}

/// The pixels of a figure's subject, in the picture at a tick.
inline Rect subject_pixels(const Plan& plan, int figure = 0, int tick = 0) {
  const Rect& box = plan.scene->figures[figure].subject;
  const Camera camera = plan.view.camera.at(tick);
  const Vec2 from = camera.to_pixels({box.left, box.top});
  const Vec2 to = camera.to_pixels({box.right, box.bottom});
  return {from.x, from.y, to.x, to.y};
}

/// What a run of marks spells.
inline std::string text_of(const Scene& scene, Range marks) {
  std::string text;
  for (const int mark : marks.each()) text += scene.letters[scene.marks[mark].letter].text;
  return text;
}

inline std::vector<std::string> thread_texts(const Scene& scene) {
  const Figure& figure = scene.figures.front();
  std::vector<std::string> texts;
  for (const int thread : figure.threads.each()) {
    const Range nodes = scene.rig.threads[thread];
    texts.push_back(text_of(scene, {figure.mark_of(nodes.first), nodes.count}));
  }
  return texts;
}

}  // namespace letterstrings::test
