#include "settings/versions.h"

#include "settings/presets.h"

namespace letterstrings {
namespace {

bool is_original(const Settings& settings) {
  return settings.kind == Kind::kRope ||
         (settings.kind == Kind::kStrings && settings.shape.is_blob());
}

}  // namespace

Behaviour behaviour_of(const Settings& settings) {
  if (settings.version == 1) return {};
  Behaviour behaviour{.subtitle_size = 0.46,
                      .outlines_on_clear = true,
                      .breaks_captions = true,
                      .weighs_fonts = true,
                      .prefers_emoji = true,
                      .display_face = true};
  if (is_original(settings)) return behaviour;
  const Preset* preset = find_preset(settings.output.preset);
  behaviour.pose = settings.kind == Kind::kStrings ? StartPose::kSettled : StartPose::kBuilt;
  behaviour.wash = 0.32;
  behaviour.cell_height = 1.2;
  // A GIF stores every letter that moves at all.
  behaviour.wobble = preset != nullptr && preset->format == "gif" ? 0 : 0.3;
  behaviour.own_colors = !settings.given.contains("look.ink");
  behaviour.fine_grid = behaviour.fits_colors = behaviour.fills_room = true;
  behaviour.rooted_threads = behaviour.bold_cloth = behaviour.spaced_by_advances = true;
  behaviour.hollow_ring = behaviour.emoji_letters = behaviour.gradient_spans_shape = true;
  return behaviour;
}

bool has_newer_look(const Settings& settings) {
  return settings.version < kSceneVersion && (!is_original(settings) || !settings.caption.empty() ||
                                              !settings.look.background.opaque());
}

}  // namespace letterstrings
