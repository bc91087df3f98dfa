#include "scenes.h"

#include <array>

#include "io/input_file.h"
#include "plan/make_plan.h"
#include "plan/sources.h"
#include "settings/layer.h"

namespace letterstrings::bench {

Clip load_clip(const std::filesystem::path& file, std::string_view overrides) {
  const Layer clip = parse_scene(decode_text(read_bytes(file, 1, "scene"), {}), file);
  const Layer changes = parse_scene(overrides, file);
  Assets assets;
  Diagnostics diagnostics;
  Clip scene{make_plan(read_brief(resolve_with_sources(std::array{&clip, &changes}, {}, assets,
                                                       diagnostics),
                                  assets, diagnostics),
                       {Purpose::Use::kClip}, assets, diagnostics),
             {}};
  Playback playback = scene.plan.playback();
  for (int frame = 0; frame < scene.plan.frames; ++frame) {
    scene.plan.paint(playback.at(scene.plan.tick_of(frame)), scene.lists.emplace_back());
  }
  return scene;
}

}  // namespace letterstrings::bench
