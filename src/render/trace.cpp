#include "render/trace.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "io/output_file.h"

namespace letterstrings {
namespace {

using Json = nlohmann::ordered_json;

/// `entry` is given the index of each mark.
template <typename Entry>
Json by_thread(const Scene& scene, const Figure& figure, const Entry& entry) {
  Json threads = Json::array();
  for (const int i : figure.thread_marks.each()) {
    if (scene.marks[i].row == 0) threads.push_back(Json::array());
    threads.back().push_back(entry(i));
  }
  return threads;
}

Json letters_of(const Scene& scene, const Figure& figure) {
  const auto text = [&](int mark) { return scene.letters[scene.marks[mark].letter].text; };
  Json cells = Json::array();
  for (const int i : figure.cells.each()) cells.push_back(text(i));
  return {{"cells", cells}, {"threads", by_thread(scene, figure, text)}};
}

/// The letters in the picture that are in no cell or thread of the current shape.
Json loose_letters(const Scene& scene, const Pose& pose) {
  Json letters = Json::array();
  for (int i = 0; i < std::ssize(scene.marks); ++i) {
    const MarkState state = pose.state_of(i);
    const bool listed = state.attached() && scene.marks[i].figure == pose.figure;
    if (!listed && !state.hidden() && scene.draws(scene.marks[i]))
      letters.push_back({pose.marks[i].x, pose.marks[i].y});
  }
  return letters;
}

/// Each as the thread and node of its two ends.
Json broken_links(const Scene& scene, const Figure& figure, const Pose& pose) {
  const auto end = [&](int node) {
    const Mark& mark = scene.marks[figure.mark_of(node)];
    return Json{{"thread", mark.thread - figure.threads.first + 1}, {"node", mark.row}};
  };
  Json links = Json::array();
  for (const int link : figure.links.each()) {
    if (!pose.links[link])
      links.push_back(
          Json::array({end(scene.rig.links[link].from), end(scene.rig.links[link].to)}));
  }
  return links;
}

Json line_of(const Scene& scene, int tick, const Pose& pose) {
  Json line = {{"tick", tick}, {"pointer", nullptr}, {"held", nullptr}};
  if (pose.pointer)
    line["pointer"] = {{"x", pose.pointer->x}, {"y", pose.pointer->y}, {"down", pose.down}};
  if (pose.held) {
    line["held"] = {{"thread", scene.thread_number(*pose.held)}, {"node", pose.held->node}};
  }
  const Figure& figure = scene.figures[pose.figure];
  line["threads"] = by_thread(scene, figure, [&](int i) {
    const Vec2 node = pose.nodes[scene.rig.index({scene.marks[i].thread, scene.marks[i].row})];
    return pose.state_of(i).attached() ? Json{node.x, node.y} : Json();
  });
  Json& cells = line["cells"] = Json::array();
  for (const int i : figure.cells.each()) {
    cells.push_back(pose.state_of(i).attached()
                        ? Json{pose.marks[i].x, pose.marks[i].y, scene.marks[i].turn.degrees}
                        : Json());
  }
  if (scene.changes) {
    line["shape"] = pose.figure + 1;
    line["loose"] = loose_letters(scene, pose);
    line["broken"] = broken_links(scene, figure, pose);
  }
  return line;
}

/// Each face that shows, as its four corners in pixels.
Json cards_at(const View& view, int tick) {
  Json faces = Json::array();
  for (const auto& card : view.cards) {
    for (const std::array<Vec2, 4>& corners : corners_at(*card, tick, view.page, view.size)) {
      Json& face = faces.emplace_back(Json::array());
      for (const Vec2 corner : corners) face.push_back({corner.x, corner.y});
    }
  }
  return faces;
}

}  // namespace

std::string trace_line(const Scene& scene, const Pose& pose) {
  return line_of(scene, static_cast<int>(pose.tick), pose).dump();
}

void write_trace(const Plan& plan, int every, const std::filesystem::path& path) {
  OutputFile file(path);
  Playback playback = plan.playback();
  int described = -1;
  for (int tick = 0; tick <= plan.ticks; tick += every) {
    const Pose pose = playback.at(tick);
    Json line = line_of(*plan.scene, tick, pose);
    if (!plan.view.cards.empty()) line["cards"] = cards_at(plan.view, tick);
    if (std::exchange(described, pose.figure) != pose.figure)
      line["letters"] = letters_of(*plan.scene, plan.scene->figures[pose.figure]);
    file.write(line.dump() + '\n');
  }
  file.commit();
}

}  // namespace letterstrings
