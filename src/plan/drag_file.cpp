#include "plan/drag_file.h"

#include "layout/layout.h"
#include "script/recording.h"
#include "script/schedule.h"
#include "settings/later_shape.h"
#include "settings/live_keys.h"
#include "settings/resolve.h"

namespace letterstrings {
namespace {

void load_recording(Command& play, const Settings& settings, Assets& assets,
                    Diagnostics& diagnostics) {
  const std::filesystem::path file = recording_of(play, settings);
  const Place& place = play.arguments.front().place;
  if (!names_recording(file.string()))
    refuse(place, "\"play\" takes a recording, whose name ends in .csv or .tsv");
  try {
    play.samples = std::make_shared<const std::vector<Sample>>(read_recording(
        *assets.table_text(file, "recording", encoding_of(settings)), file.string(), diagnostics));
  } catch (const Error& error) {
    if (error.blame() != Error::Blame::kInput) throw;
    refuse(place, "{}", error.what());
  }
}

void fill_placeholders(Command& command, const Placeholders& placeholders) {
  using Use = Placeholders::Use;
  for (auto& [text, place] : command.arguments)
    text = placeholders.expand(
        text, command.type == Command::Type::kPlay ? Use::kFileName : Use::kText, place);
  if (!command.shape) return;
  ShapeRequest shape = *command.shape;
  placeholders.expand(shape);
  command.shape = std::make_shared<const ShapeRequest>(std::move(shape));
}

}  // namespace

std::shared_ptr<const std::string> drag_text(const Settings& settings, Assets& assets) {
  const std::filesystem::path& file = settings.drag.file;
  const std::string name = lower_case(file.string());
  return names_recording(name) || name.ends_with(".xlsx")
             ? assets.table_text(file, "drag path", encoding_of(settings))
             : std::make_shared<const std::string>(unfenced(*assets.text({file}, "drag path")));
}

std::filesystem::path recording_of(const Command& play, const Settings& settings) {
  return settings.drag.file.parent_path() / play.arguments.front().text;
}

DragPath load_drag_path(const Settings& settings, Assets& assets, Diagnostics& diagnostics) {
  if (settings.drag.type != DragSource::Type::kFile) return {};
  const std::string source = settings.drag.file.string();
  Settings tried = settings;  // So that a bad key or value is refused before any work.
  const auto complete = [&](Command& command) {
    if ((command.shape || command.type == Command::Type::kUnravel) && !has_shape(settings)) {
      refuse({source, command.line, command.column},
             "only the strings kind has a shape to unravel, knit or morph; any kind can be cut, "
             "crumble or burst");
    }
    fill_placeholders(command, settings.placeholders);
    if (command.type == Command::Type::kPlay)
      load_recording(command, settings, assets, diagnostics);
    if (command.type != Command::Type::kSet) return;
    const auto& [name, place] = command.arguments[0];
    set_live(tried, live_key(name, place), command.arguments[1].text, command.arguments[1].place);
  };
  return read_drag_path(*drag_text(settings, assets), source, diagnostics, complete);
}

std::vector<ShapeRequest> later_shapes(const Settings& settings, const DragPath& path) {
  std::vector<ShapeRequest> shapes;
  for (const Step& cue : path.cues) {
    if (const auto& shape = path.command_of(cue).shape) shapes.push_back(*shape);
  }
  if (settings.story.chosen_style() == StoryStyle::kNone) return shapes;
  shapes = settings.story.shapes;
  if (const std::size_t count = std::max<std::size_t>(shapes.size(), 1) + 1;
      settings.story.captions.size() > count) {
    refuse(settings.place_of("story.captions"),
           "there are {} captions for {} shapes, the first included; give one for each",
           settings.story.captions.size(), count);
  }
  if (shapes.empty() || settings.loop) shapes.emplace_back();
  return shapes;
}

std::vector<Settings> figure_settings(const Settings& settings,
                                      const std::vector<ShapeRequest>& later) {
  std::vector<Settings> figures = {settings};
  for (const ShapeRequest& shape : later)
    figures.push_back(settings_for(shape, settings, settings.drag.file.parent_path()));
  // What is there for a later shape must not touch the others. The look is the whole clip's.
  for (const Key* key : idle_keys(settings)) {
    for (Settings& figure : figures) {
      if (!key->applies_to(figure) && !key->name.starts_with("look.")) drop_key(figure, *key);
    }
  }
  return figures;
}

}  // namespace letterstrings
