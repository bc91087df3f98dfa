#include "plan/scene_builder.h"

#include <algorithm>

#include "base/limits.h"

namespace letterstrings {
namespace {

Part load_part(const Settings& settings, const Workload& workload, Assets& assets,
               Diagnostics& diagnostics) {
  LayoutAssets loaded{.text_place = settings.place_of("text.offset"),
                      .fonts = assets.letter_fonts(settings)};
  std::shared_ptr<const std::string> file_text;
  if (const auto* content = std::get_if<TextContent>(&settings.text.source)) {
    loaded.text = content->value;
    loaded.text_place = settings.place_of("text.content");
  } else if (const auto* files = std::get_if<TextFiles>(&settings.text.source)) {
    file_text = assets.text(files->value, "text", encoding_of(settings));
    loaded.text = *file_text;
    loaded.text_place = {files->value.front().string()};
  }
  if (needs_silhouette(settings)) loaded.silhouette = assets.silhouette(settings, diagnostics);
  return lay_out(settings, loaded, workload, diagnostics);
}

/// An error about a later shape's file starts with the place that asked for it.
Part load_later_part(const Settings& settings, const Place& place, const Workload& workload,
                     Assets& assets, Diagnostics& diagnostics) {
  try {
    return load_part(settings, workload, assets, diagnostics);
  } catch (const Error& error) {
    const std::string message = error.what();
    if (error.blame() != Error::Blame::kInput || message.starts_with(place.source + ':')) throw;
    refuse(place, "{}", message);
  }
}

bool can_unravel(const Settings& settings, const Synopsis& synopsis, int figure) {
  return settings.pull_unravels || settings.story.chosen_style() == StoryStyle::kUnravel ||
         synopsis.unravelled_figures.contains(figure);
}

}  // namespace

SceneBuilder::SceneBuilder(std::span<const Settings> figures, std::span<const ShapeRequest> later,
                           const Synopsis& synopsis, int ticks, Assets& assets,
                           Diagnostics& diagnostics)
    : settings_(&figures.front()) {
  const Workload workload{ticks, synopsis.demand};
  changes_ = !later.empty() || synopsis.changes || settings_->pull_unravels || settings_->tear;
  const auto place_of = [&](int index) {
    return index == 0 ? settings_->place_of("shape.density") : later[index - 1].place;
  };
  const auto load = [&](int index, const Settings& settings, Diagnostics& notes) {
    Part part = index == 0 ? load_part(settings, workload, assets, notes)
                           : load_later_part(settings, place_of(index), workload, assets, notes);
    if (can_unravel(*settings_, synopsis, index)) {
      add_yarn(part);
      check_work(part.rig, part.physics, workload, settings);
    }
    return part;
  };
  std::int64_t cells = 0;
  std::int64_t nodes = 0;
  int substeps = 1;
  for (int index = 0; index < std::ssize(figures); ++index) {
    const Part& part = parts_.emplace_back(load(index, figures[index], diagnostics));
    substeps = std::max(substeps, part.physics.substeps);
    check_node_count(nodes += std::ssize(part.rig.start), place_of(index));
    if ((cells += part.figure.cells.count) > limits::kCells)
      refuse(place_of(index), "the clip's shapes would have {} cells in all; the limit is {}",
             cells, limits::kCells);
  }
  // One solver serves them all, so it takes the sub-steps of the shape that needs most.
  for (int index = 0; index < std::ssize(figures); ++index) {
    if (parts_[index].physics.substeps == substeps) continue;
    Settings settings = figures[index];
    settings.substeps = substeps;
    Diagnostics said_already;
    parts_[index] = load(index, settings, said_already);
  }
}

Scene SceneBuilder::whole() const {
  Scene scene = scene_of(parts_.front(), *settings_);
  for (const Part& part : std::span(parts_).subspan(1)) append(scene, part);
  scene.changes = changes_;
  scene.pull_unravels = settings_->pull_unravels;
  scene.tear = settings_->tear;
  return scene;
}

Scene SceneBuilder::alone(int figure) const {
  Scene scene = scene_of(parts_[figure], *settings_);
  if (figure > 0) scene.rig.start = scene.hanging;
  return scene;
}

}  // namespace letterstrings
