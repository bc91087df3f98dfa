#include "render/trace.h"

#include <nlohmann/json.hpp>

#include "io/output_file.h"

namespace letterstrings {
namespace {

using Json = nlohmann::ordered_json;

template <typename Entry>
Json by_thread(const Rig& rig, const Entry& entry) {
  Json threads = Json::array();
  for (const auto [first, count] : rig.threads) {
    Json& nodes = threads.emplace_back(Json::array());
    for (int node = first; node < first + count; ++node) nodes.push_back(entry(node));
  }
  return threads;
}

Json letters_of(const Scene& scene) {
  Json cells = Json::array();
  for (const Cell& cell : scene.cells) cells.push_back(scene.letters[cell.letter].text);
  return {{"cells", cells},
          {"threads", by_thread(scene.rig, [&](int node) {
             return scene.node_letters.empty() ? "" : scene.letters[scene.node_letters[node]].text;
           })}};
}

Json line_of(const Scene& scene, int tick, const Pose& pose) {
  Json line = {{"tick", tick}, {"pointer", nullptr}, {"held", nullptr}};
  if (pose.pointer)
    line["pointer"] = {{"x", pose.pointer->x}, {"y", pose.pointer->y}, {"down", pose.down}};
  if (pose.held) line["held"] = {{"thread", pose.held->thread + 1}, {"node", pose.held->node}};
  line["threads"] = by_thread(scene.rig, [&](int node) {
    return Json{pose.nodes[node].x, pose.nodes[node].y};
  });
  Json& cells = line["cells"] = Json::array();
  for (std::size_t i = 0; i < pose.cells.size(); ++i) {
    cells.push_back({pose.cells[i].x, pose.cells[i].y, scene.cells[i].tilt});
  }
  if (tick == 0) line["letters"] = letters_of(scene);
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
