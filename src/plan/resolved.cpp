#include "plan/resolved.h"

#include "base/limits.h"
#include "plan/board.h"
#include "plan/sources.h"
#include "settings/scene_writer.h"
#include "text/markup.h"

namespace letterstrings {
namespace {

/// Returns true, and gives the keys the plan's colours, if one set of them holds for every shape
/// and moment. Else the colours that the user left alone must stay free to follow the script, or
/// the pictures.
bool pin_colors(Settings& settings, const Plan& plan) {
  const std::vector<FigureColors>& figures = plan.spec.looks.front().figures;
  if (plan.spec.looks.size() > 1 || plan.spec.backdrop.pixels ||
      std::ranges::any_of(plan.scene->figures, &Figure::has_picture) ||
      std::ranges::count(figures, figures.front()) < std::ssize(figures))
    return false;
  static_cast<Colors&>(settings.look) = figures.front();
  if (!plan.spec.captions.empty()) settings.caption.color = plan.view.looks.front().words.title();
  return true;
}

/// The settings with every automatic choice but the colours filled in as the plan made it.
Settings with_choices_made(const Brief& brief, const Plan& plan) {
  const Scene& scene = *plan.scene;
  const Figure& figure = scene.figures.front();

  Settings made = brief.settings;
  // What these brought is now among the keys and the vars.
  made.changelog = made.story.board = made.look.brand = "";
  made.story.board_text = stored_cards(brief.settings);
  if (made.shared.contains("look.ink"))
    made.shape.own_colors = made.shape.own_colors.value_or(true);
  made.duration = plan.seconds;
  made.loop = scene.loop_ticks > 0;
  for (std::string* text : {&made.caption.text, &made.caption.subtitle, &made.caption.eyebrow})
    *text = write_markup(*text);
  for (std::string& text : made.story.captions) text = write_markup(text);
  // Another processor might hear another beat, or hear one where this did not.
  if (!made.audio.file.empty()) made.story.on_beat = made.story.on_beat && brief.beat;
  if (brief.beat) {
    made.audio.tempo = brief.beat->beats_a_minute;
    made.audio.first_beat = brief.beat->first;
  }
  made.cells.wobble = scene.cell_motion.wobble.stops().front();
  made.substeps = scene.physics.substeps;
  made.pose = plan.spec.figures.front().pose;
  for (FontChoices* fonts :
       {&made.text.fonts, &made.text.heading_fonts, &made.shape.fonts, &made.caption.fonts})
    std::ranges::transform(*fonts, fonts->begin(), by_file);
  if (scene.figures.size() > 1) return made;  // Each shape makes the other choices for itself.
  made.text.weight = plan.spec.figures.front().weight;
  made.threads.count = figure.threads.count;
  if (!figure.entries.empty()) return made;  // A list chooses its own size.
  // At the ends of its range, the density implies a size that could not be stated.
  if (figure.em >= limits::kLeastEm && figure.em <= limits::kMostEm) made.text.size = figure.em;
  if (figure.density <= limits::kMostDensity) made.shape.density = figure.density;
  if (figure.cord_width >= 0.05 && figure.cord_width <= 40)
    made.look.cord_width = figure.cord_width;
  if (!plan.spec.figures.front().has_rope_lines())
    made.rope.segments = figure.thread_marks.count - 1;
  return made;
}

}  // namespace

std::string resolved_scene(const Brief& brief, const Plan& plan, Assets& assets) {
  Settings made = with_choices_made(brief, plan);
  // Text from a pipe cannot be read again, so the scene holds it.
  if (const auto* files = std::get_if<TextFiles>(&made.text.source);
      files != nullptr && std::ranges::any_of(files->value, is_stream))
    made.text.source = TextContent{*assets.text(files->value, "text", encoding_of(made))};
  const bool states_colors = pin_colors(made, plan);
  const std::string scene = scene_text(made, states_colors);
  if (scene.size() > std::size_t{limits::kSceneMegabytes} << 20) {
    refuse({"--resolved"},
           "with its text, the scene is over the limit of {} MB; save the text in a file",
           limits::kSceneMegabytes);
  }
  return scene;
}

}  // namespace letterstrings
