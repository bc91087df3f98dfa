#include "scenes.h"

#include <array>

#include "io/input_file.h"
#include "settings/resolve.h"
#include "settings/scene_file.h"

namespace letterstrings::bench {

Clip load_clip(std::string_view overrides) {
  const std::filesystem::path file = SOURCE_FOLDER "/tests/bench/clip.toml";
  const Layer clip = parse_scene(decode_text(read_bytes(file, 1, "scene"), {}), file);
  const Layer changes = parse_scene(overrides, file);
  Assets assets;
  Diagnostics diagnostics;
  Clip scene{make_plan(resolve(std::array{&clip, &changes}, {}, diagnostics), {Purpose::Use::kClip},
                       assets, diagnostics),
             {}};
  Playback playback = scene.plan.playback();
  for (int frame = 0; frame < scene.plan.frames; ++frame) {
    scene.plan.paint(playback.at(scene.plan.tick_of(frame)), scene.lists.emplace_back());
  }
  return scene;
}

}  // namespace letterstrings::bench
