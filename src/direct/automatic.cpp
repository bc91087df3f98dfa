#include "direct/automatic.h"

#include "direct/story.h"
#include "motion/effects.h"
#include "motion/step.h"
#include "settings/bundles.h"
#include "settings/measures.h"
#include "spec/stage.h"
#include "text/markup.h"

namespace letterstrings {
namespace {

constexpr const char* kSource = "the automatic drag";

/// Refuses a layout that hangs beyond the coordinates that a script can name.
void check_within_reach(const Settings& settings, const Layout& layout) {
  for (const Vec2 node : layout.hanging) {
    if (stage::kWhole.contains(node)) continue;
    refuse(
        settings.place_of(settings.threads.anchors.empty() ? "drag" : "threads.anchors"),
        "a thread hangs to ({:.0f}, {:.0f}), past the limit of {} units, where the automatic drag "
        "cannot follow; move or shorten it",
        node.x, node.y, limits::kCoordinate);
  }
}

/// For gestures that fill a gap between other things.
GestureRequest interlude(std::uint32_t seed, double seconds) {
  return {.seed = seed, .seconds = seconds, .opening = 0.15, .closing = 0.5};
}

/// Empty if none fits the span.
Script fitting_gestures(const Scene& scene, std::uint32_t seed, Span span) {
  // A short time needs a short gesture, which the first draw may not be.
  constexpr std::uint32_t kMostDraws = 12;
  for (std::uint32_t draw = 0; draw < kMostDraws; ++draw) {
    Gestures gestures =
        make_up_gestures(scene, interlude(seed + static_cast<std::uint32_t>(span.start) + draw,
                                          to_seconds(span.end - span.start)));
    if (!gestures.lines.empty()) return parse_script(std::move(gestures.lines), kSource);
  }
  return {};
}

std::vector<NodeId> grabbed_by(const Script& gestures) {
  std::vector<NodeId> nodes;
  for (const Statement& statement : gestures.statements) {
    if (const auto* grab = std::get_if<command::Grab>(&statement.command))
      nodes.push_back({round_to_int(grab->thread.value) - 1, round_to_int(grab->node.value)});
  }
  return nodes;
}

void withdraw_handles(GrabTargets& targets, const std::function<bool(NodeId)>& is_lost) {
  for (std::vector<Handle>* handles : {&targets.middles, &targets.tips})
    std::erase_if(*handles, [&](const Handle& handle) { return is_lost(handle.id); });
  if (targets.tips.empty()) targets.tips = targets.middles;
  if (targets.middles.empty()) targets.middles = targets.tips;
  if (targets.tips.empty()) targets.gestures.clear();
}

/// The story's captions, with their markup written as a script would have it.
std::vector<std::string> typed_captions(const Settings& settings) {
  std::vector<std::string> captions = settings.story.captions;
  std::ranges::transform(captions, captions.begin(), write_markup);
  return captions;
}

/// A zoom would take letters that are huge already past their limit.
bool has_room_to_zoom(const Settings& settings, const Layout& layout) {
  constexpr double kMostZoom = 2.2;
  const double pixels =
      settings.output.scale * std::max(settings.output.size.width, settings.output.size.height);
  return std::ranges::all_of(layout.figures, [&](const Figure& figure) {
    const double scale =
        kMostZoom * pixels / std::max(figure.extent.width(), figure.extent.height());
    return scale < limits::kPixelsPerUnit &&
           scale * std::max(figure.em, figure.thread_em) < limits::kLetterPixels;
  });
}

std::string story_lines(const ScriptRequest& clip, const AutomaticStory& story) {
  const Settings& settings = clip.settings;
  const auto improvise = [&](int figure, double start, double seconds) {
    GestureRequest request = interlude(settings.seed + static_cast<std::uint32_t>(figure), seconds);
    if (clip.last_moment) request.needed_until = std::max(*clip.last_moment - start, 0.0);
    return make_up_gestures(clip.alone(figure), request);
  };
  return automatic_story(clip.layout,
                         {.seed = settings.seed,
                          .style = settings.story.chosen_style(),
                          .shapes = story.shapes,
                          .seconds = clip.seconds,
                          .loops = settings.loop,
                          .clears = clip.clears,
                          .captions = typed_captions(settings),
                          .reveals = settings.story.reveal && !settings.loop,
                          .ends_on_card = story.ends_on_card,
                          .moves_camera = !settings.camera.view && !is_for_a_gif(settings) &&
                                          has_room_to_zoom(settings, clip.layout),
                          .beat = clip.beat,
                          .improvise = improvise});
}

std::string gesture_lines(const ScriptRequest& clip) {
  const Scene scene = clip.alone(0);
  const bool loops = clip.settings.loop;
  const bool falls_first =
      clip.pose == StartPose::kBuilt && !loops && scene.figures.front().targets.falls_into_place;
  const auto [lines, ticks] = make_up_gestures(scene, {.seed = clip.settings.seed,
                                                       .seconds = clip.seconds,
                                                       .opening = falls_first ? 1.1 : 0.3,
                                                       .closing = loops ? 1.4 : 0.9,
                                                       .needed_until = clip.last_moment});
  return lines + script_line::linger(std::max(clip.seconds - to_seconds(ticks), 0.0));
}

}  // namespace

Script automatic_script(const ScriptRequest& request) {
  check_within_reach(request.settings, request.layout);
  return parse_script(
      fmt::format("version {}\n# The automatic drag for seed {}, in a clip of {} s.\n{}",
                  kFormatVersion, request.settings.seed, request.seconds,
                  request.story ? story_lines(request, *request.story) : gesture_lines(request)),
      kSource);
}

Script opening_script(const Settings& settings) {
  const std::vector<std::string> captions = typed_captions(settings);
  return parse_script(captions.empty() ? "" : "caption " + quoted_for_script(captions.front()),
                      kSource);
}

std::vector<bool> Improvisations::tied_at(int tick, const Timeline& so_far) {
  if (!rehearsed_) rehearsed_ = {*layout_, *motion_, {}, Track(layout_->figures.front().extent)};
  Scene& scene = *rehearsed_;
  scene.timeline = so_far;
  scene.timeline.pointer_end = tick + 1;
  if (!rehearsal_) open_round(scene, rehearsal_.emplace(scene));
  // The script has yet to say what happens at this very tick, so only a copy goes further.
  while (rehearsal_->tick < tick - 1) step(scene, *rehearsal_);
  World ahead = *rehearsal_;
  while (ahead.tick <= tick) step(scene, ahead);
  return tied_nodes(scene, ahead);
}

Script Improvisations::operator()(int figure, Span span, const Timeline& so_far,
                                  const Place& place) {
  constexpr int kLeastTicks = 45;  // No gesture fits in less.
  Script script;
  if (span.end - span.start >= kLeastTicks) {
    check_within_reach(*settings_, *layout_);
    Scene alone = alone_(figure);
    script = fitting_gestures(alone, settings_->seed, span);
    const std::vector<bool> tied =
        motion_->changes ? tied_at(span.start, so_far) : std::vector<bool>();
    const auto is_lost = [&](NodeId id) {
      return !tied.empty() && !tied[layout_->figures[figure].nodes.first + alone.rig.index(id)];
    };
    if (std::ranges::any_of(grabbed_by(script), is_lost)) {
      withdraw_handles(alone.figures.front().targets, is_lost);
      script = fitting_gestures(alone, settings_->seed, span);
    }
  }
  if (script.statements.empty() && layout_->figures[figure].threads.count > 0)
    diagnostics_->warn(
        place, "no gesture fits here, so this only waits; it needs an uncut thread, and about 2 s");
  return script;
}

}  // namespace letterstrings
