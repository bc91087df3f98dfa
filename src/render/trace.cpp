#include "render/trace.h"

#include <nlohmann/json.hpp>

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

Json line_of(const Scene& scene, int tick, const Pose& pose) {
  Json line = {{"tick", tick}, {"pointer", nullptr}, {"held", nullptr}};
  if (pose.pointer)
    line["pointer"] = {{"x", pose.pointer->x}, {"y", pose.pointer->y}, {"down", pose.down}};
  if (pose.held) line["held"] = {{"thread", pose.held->thread + 1}, {"node", pose.held->node}};
  const Figure& figure = scene.figures.front();
  line["threads"] = by_thread(scene, figure, [&](int i) {
    const Vec2 node = pose.nodes[scene.rig.index({scene.marks[i].thread, scene.marks[i].row})];
    return Json{node.x, node.y};
  });
  Json& cells = line["cells"] = Json::array();
  for (const int i : figure.cells.each())
    cells.push_back({pose.marks[i].x, pose.marks[i].y, scene.marks[i].turn.degrees});
  if (tick == 0) line["letters"] = letters_of(scene, figure);
  return line;
}

}  // namespace

void write_trace(const Plan& plan, int every, const std::filesystem::path& path) {
  OutputFile file(path);
  Playback playback = plan.playback();
  for (int tick = 0; tick <= plan.ticks; tick += every) {
    file.write(line_of(*plan.scene, tick, playback.at(tick)).dump() + '\n');
  }
  file.commit();
}

}  // namespace letterstrings
