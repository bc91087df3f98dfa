#include "settings/versions.h"

#include "settings/bundles.h"

namespace letterstrings {
namespace {

bool is_original(const Settings& settings) {
  return settings.kind == Kind::kRope || settings.is_blob();
}

}  // namespace

bool is_for_a_gif(const Settings& settings) {
  const Preset* preset = find_preset(settings.output.preset);
  return preset != nullptr && preset->format == "gif";
}

Edition edition_of(const Settings& settings) {
  Edition edition;
  if (settings.kind == Kind::kStrings && !is_original(settings)) edition.weight = kBoldLetters;
  if (settings.version == 1) return edition;

  Behaviour& behaviour = edition.behaviour;
  edition.subtitle_size = 0.46;
  edition.breaks_captions = behaviour.outlines_on_clear = true;
  behaviour.weighs_fonts = behaviour.prefers_emoji = behaviour.display_face = true;
  if (is_original(settings)) return edition;

  const Preset* preset = find_preset(settings.output.preset);
  edition.pose = settings.kind == Kind::kStrings ? StartPose::kSettled : StartPose::kBuilt;
  edition.weight = kBoldLetters;
  edition.room = (preset == nullptr ? Preset() : *preset).room;
  edition.wash = 0.32;
  edition.wobble = is_for_a_gif(settings) ? 0 : 0.3;
  edition.own_colors = true;
  behaviour.cell_height = 1.2;
  behaviour.fine_grid = behaviour.fits_colors = behaviour.fills_room = true;
  behaviour.rooted_threads = behaviour.spaced_by_advances = behaviour.hollow_ring = true;
  behaviour.emoji_letters = behaviour.gradient_spans_shape = true;
  return edition;
}

KeyTexts version_defaults(const Settings& settings) {
  if (settings.version < 3) return {};
  // clang-format off
  KeyTexts keys = {
      {"text.own_words", "true"},
      {"shape.fill", "auto"},
      {"shape.room", "picture"},
      {"shape.borrow", "smooth"},
      {"shape.give", is_for_a_gif(settings) ? "0" : "1"},
      {"shape.reveal", "hit"},
      {"shape.whole_photos", "true"},
      {"threads.whole_words", "true"},
      {"rope.lines", "true"},
      {"cloth.columns", "picture"},
      {"cloth.rows", "picture"},
      {"physics.rip", "true"},
      {"story.floor", "edge"},
      {"story.offstage", "moment"},
      {"story.spares", "merge"},
      {"story.on_beat", "true"},
      {"story.editing", "lively"},
      {"caption.emphasis", "true"},
      {"caption.subtitle_size", "0.54"},
      {"camera.subject", "shape"},
      {"output.max_size", "auto"},
  };
  // clang-format on
  // A cloth as tall as the picture would lean out of it in a stronger breeze.
  if (settings.kind == Kind::kCloth) keys.push_back({"physics.breeze", "0.07"});
  return keys;
}

bool has_newer_look(const Settings& settings) {
  return settings.version < kSceneVersion && (!is_original(settings) || !settings.caption.empty() ||
                                              !settings.look.background.opaque());
}

}  // namespace letterstrings
