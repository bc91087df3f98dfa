#include "scenes.h"

#include <array>

#include "io/input_file.h"
#include "plan/make_plan.h"
#include "plan/sources.h"
#include "settings/layer.h"

namespace letterstrings::bench {

Clip load_clip(std::string_view name, std::string_view overrides) {
  const std::filesystem::path file = fmt::format("{}/tests/bench/{}.toml", SOURCE_FOLDER, name);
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

void keep_busiest_second(Clip& clip) {
  const PixelBox picture{0, 0, clip.plan.size.width, clip.plan.size.height};
  std::vector<int> sums = {0};  // Of moves, up to each frame.
  for (std::size_t frame = 1; frame < clip.lists.size(); ++frame) {
    const DrawList& before = clip.lists[frame - 1];
    const DrawList& list = clip.lists[frame];
    int& sum = sums.emplace_back(sums.back());
    for (std::size_t i = 0; i < std::min(before.size(), list.size()); ++i) {
      const auto* glyph = std::get_if<GlyphItem>(&list[i]);
      sum += static_cast<int>(glyph != nullptr && list[i] != before[i] &&
                              !clip.plan.view.atlas.bounds(*glyph).clipped(picture).empty());
    }
  }
  const int length = clip.plan.rate.frames(1);
  int best = 0;
  for (int first = 0; first + length < std::ssize(sums); ++first) {
    if (sums[first + length] - sums[first] > sums[best + length] - sums[best]) best = first;
  }
  clip.lists = std::vector(clip.lists.begin() + best + 1, clip.lists.begin() + best + 1 + length);
}

}  // namespace letterstrings::bench
