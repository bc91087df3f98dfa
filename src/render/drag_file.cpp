#include "render/drag_file.h"

#include "drag/recording.h"
#include "drag/schedule.h"
#include "drag/stated_version.h"
#include "layout/layout.h"
#include "settings/keys.h"
#include "settings/later_shape.h"
#include "settings/versions.h"

namespace letterstrings {
namespace {

Settings with_version(Settings settings, Assets& assets, Diagnostics& diagnostics) {
  if (settings.given.contains("version")) return settings;
  if (settings.drag.type == DragSource::Type::kFile) {
    const std::filesystem::path& file = settings.drag.file;
    if (const auto stated = stated_version(*assets.text({file}, "drag path"), file.string())) {
      key_named("version").set(settings, {.items = {stated->number}, .place = stated->place});
      return settings;
    }
    settings.version = 1;
  }
  if (has_newer_look(settings)) {
    diagnostics.note(
        {},
        "no version is stated, so this has the look of version 1; for the new one, put "
        "\"version = {0}\" in the scene or \"version {0}\" atop the script, or give "
        "--set version={0}",
        kSceneVersion);
  }
  return settings;
}

/// A batch asks this of every clip, and most drag files need not be read to know.
bool may_name_shapes(const Settings& settings, Assets& assets) {
  if (settings.drag.type != DragSource::Type::kFile || names_recording(settings.drag.file))
    return false;
  const std::string text = lower_case(*assets.text({settings.drag.file}, "drag path"));
  return text.find("morph") != std::string::npos || text.find("knit") != std::string::npos;
}

}  // namespace

Settings completed(Settings settings, Assets& assets, Diagnostics& diagnostics) {
  settings = with_version(std::move(settings), assets, diagnostics);
  const DragPath path = may_name_shapes(settings, assets)
                            ? load_drag_path(settings, assets, diagnostics)
                            : DragPath();
  const std::vector<Settings> figures = figure_settings(settings, later_shapes(settings, path));
  for (const Settings& later : std::span(figures).subspan(1)) {
    for (const auto& [key, file] : input_files(later)) settings.story_inputs.files.push_back(file);
    for (const Key& key : all_keys()) {
      if (!key.names_files() && key.form != value_types::Form::kShapes)
        settings.story_inputs.words += key.toml(later) + '\n';
    }
  }
  return settings;
}

DragPath load_drag_path(const Settings& settings, Assets& assets, Diagnostics& diagnostics) {
  if (settings.drag.type != DragSource::Type::kFile) return {};
  DragPath path = read_drag_path(*assets.text({settings.drag.file}, "drag path"),
                                 settings.drag.file.string(), diagnostics);
  for (Command& command : path.commands) {
    if ((command.shape || command.type == Command::Type::kUnravel) && !has_shape(settings)) {
      refuse({path.source, command.line, command.column},
             "only the strings kind has a shape to unravel, knit or morph; any kind can be cut, "
             "crumble or burst");
    }
    if (!command.shape) continue;
    ShapeRequest shape = *command.shape;
    settings.placeholders.expand(shape);
    command.shape = std::make_shared<const ShapeRequest>(std::move(shape));
  }
  return path;
}

std::vector<ShapeRequest> later_shapes(const Settings& settings, const DragPath& path) {
  std::vector<ShapeRequest> shapes;
  for (const Step& cue : path.cues) {
    if (const auto& shape = path.command_of(cue).shape) shapes.push_back(*shape);
  }
  if (settings.story.chosen_style() == StoryStyle::kNone) return shapes;
  shapes = settings.story.shapes;
  if (shapes.empty() || settings.loop) shapes.emplace_back();
  return shapes;
}

std::vector<Settings> figure_settings(const Settings& settings,
                                      const std::vector<ShapeRequest>& later) {
  std::vector<Settings> figures = {settings};
  for (const ShapeRequest& shape : later)
    figures.push_back(settings_for(shape, settings, settings.drag.file.parent_path()));
  return figures;
}

}  // namespace letterstrings
