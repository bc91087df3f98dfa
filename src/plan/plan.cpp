#include "plan/plan.h"

#include <future>

#include "direct/automatic.h"
#include "motion/step.h"
#include "picture/framing.h"
#include "plan/drag_check.h"
#include "plan/media.h"
#include "plan/output.h"
#include "plan/scene_builder.h"
#include "plan/specify.h"
#include "sound/harp.h"
#include "sound/score.h"

namespace letterstrings {
namespace {

PageAssets load_page_assets(const Spec& spec, Assets& assets, Diagnostics& diagnostics) {
  constexpr double kTitleTracking = -0.022;  // The bundled face is spaced for smaller sizes.
  const auto fonts = [&](Face display, Face plain) {
    return assets.heading_fonts(spec.caption.fonts, spec.figures.front(), display, plain);
  };
  PageAssets loaded{{fonts(Face::kTitle, Face::kBold),
                     fonts(Face::kBody, Face::kRegular),
                     fonts(Face::kSemibold, Face::kRegular),
                     {{bundled_font(Face::kBold)}},
                     fonts(Face::kDisplay, Face::kBold)}};
  if (&loaded.fonts.title.first_for_text() == bundled_font(Face::kTitle).get())
    loaded.fonts.title_tracking = kTitleTracking;
  if (!spec.badge.file.empty()) loaded.badge = assets.badge(spec.badge.file, diagnostics);
  if (spec.header_shape)
    loaded.header_logo = assets.silhouette(*spec.header_shape, diagnostics)->artwork();
  return loaded;
}

std::shared_ptr<const Script> script_for(const Brief& brief, const Spec& spec, const Layout& layout,
                                         const FigureAlone& alone, const Purpose& purpose,
                                         bool clears) {
  if (brief.settings.drag.type != DragSource::Type::kAuto) return brief.script;
  if (!purpose.moves()) return std::make_shared<const Script>(opening_script(brief.settings));
  // A loop opens as its end leaves it, so all of its script is needed.
  const std::optional<double> last_moment =
      brief.settings.loop ? std::nullopt : purpose.last_moment;
  return std::make_shared<const Script>(
      automatic_script({brief.settings, layout, alone, spec.figures.front().pose, brief.duration(),
                        last_moment, brief.story, brief.beat, clears}));
}

/// A story's unseen rounds and the view do not need each other. Refusing the view waits for the
/// rounds, though, so only short rounds run beside it.
std::future<Opening> start_opening(const Scene& scene) {
  constexpr double kMostOverlappedSeconds = 30;
  const bool overlaps =
      scene.changes && scene.loop_ticks > 0 && scene.loop_ticks <= to_ticks(kMostOverlappedSeconds);
  return std::async(overlaps ? std::launch::async : std::launch::deferred,
                    [&] { return Opening(scene); });
}

Score score_of(const std::shared_ptr<const Scene>& scene, const Opening& opening, int ticks,
               std::int64_t samples) {
  const bool loops = scene->loop_ticks > 0;
  Harp harp(*scene,
            loops ? static_cast<double>(samples) / ticks : double{kSampleRate} / kTicksPerSecond);
  for_each_tick(*scene, opening, ticks, [&](const World& world, const Events& events) {
    harp.hear(world.tick, world.figure, events.happenings);
  });
  return {harp.notes(), samples, loops};
}

}  // namespace

double Plan::tick_of(int frame) const {
  // A loop's frames divide its ticks evenly, even where the rate does not.
  if (scene->loop_ticks > 0)
    return static_cast<double>(std::int64_t{frame % frames} * ticks) / frames;
  return static_cast<double>(std::int64_t{frame} * kTicksPerSecond * rate.denominator) /
         rate.numerator;
}

Background Plan::background() const {
  std::vector<Paint> pages(spec.looks.size());
  std::ranges::transform(spec.looks, pages.begin(), &LookSpec::page);
  BackdropPicture backdrop = spec.backdrop;
  if (spec.has_scrim) {
    const Rect used = view.page.in_pixels(view.page.used(), {1, 1});
    backdrop.dimmed_from_top = used.top;
    backdrop.dimmed_to_right = used.right;
  }
  return {pages, size, backdrop};
}

bool Plan::has_shades() const {
  return spec.backdrop.pixels ||
         std::ranges::any_of(spec.looks, &Paint::is_gradient, &LookSpec::page);
}

std::optional<SoundSpec> Plan::sound() const {
  const AudioSpec& audio = spec.audio;
  if (!has_sound()) return std::nullopt;
  constexpr double kVolumeUnderMusic = 0.35;
  SoundSpec sound{{audio.file, audio.start, audio.fade, rate.seconds(frames), audio.loops},
                  audio.volume};
  if (!audio.effects) return sound;
  // Scoring plays the whole clip through, so it is left to the thread that first wants a block.
  const std::shared_future<Score> score = std::async(
      std::launch::deferred, score_of, scene, opening, ticks, to_samples(sound.music.clip_seconds));
  sound.effects = [score](std::int64_t index) { return score.get().block(index); };
  sound.effects_volume = audio.effects_volume.value_or(audio.file.empty() ? 1 : kVolumeUnderMusic);
  return sound;
}

Dimensions dimensions_of(const Brief& brief, Purpose purpose, Diagnostics& diagnostics) {
  const bool is_clip = purpose.use == Purpose::Use::kClip;
  const auto [size, rate] = purpose.raster ? *purpose.raster
                            : is_clip      ? raster_for_format(brief.settings, diagnostics)
                                           : scaled_raster(brief.settings);
  if (is_clip) check_sound(brief.settings, diagnostics);
  const double seconds = brief.duration();
  if (rate.frames(seconds) == 0)
    refuse(brief.settings.place_of("duration"), "{} s is less than one frame at {:g} fps", seconds,
           rate.per_second());
  if (is_clip) note_short_music(brief.settings, seconds, diagnostics);
  return {size, rate, seconds, rate.frames(seconds), std::max(1, to_ticks(seconds))};
}

Plan draft_plan(const Brief& brief, const Purpose& purpose, bool clears, Assets& assets,
                Diagnostics& diagnostics) {
  // Whatever can be refused without the layout comes first, since that can take a while.
  const Dimensions dimensions = dimensions_of(brief, purpose, diagnostics);
  const int loop_ticks = brief.settings.loop && purpose.moves() ? dimensions.ticks : 0;
  MediaLoader media(dimensions.size, assets, diagnostics);
  Spec spec = specify(brief, loop_ticks, media.backdrop(brief.settings), diagnostics);
  spec.motion.cancellation = purpose.cancellation;
  if (spec.camera.view)
    check_magnification(contain(*spec.camera.view, picture_rect(dimensions.size)), spec);
  if (purpose.moves() && brief.settings.drag.type == DragSource::Type::kFile)
    check_script_fits(brief, dimensions.seconds, diagnostics);
  if (purpose.use == Purpose::Use::kClip)
    warn_of_site_limits(spec, dimensions.size, dimensions.rate, dimensions.frames, diagnostics);

  const Typography type(spec, load_page_assets(spec, assets, diagnostics));
  give_room(spec, type);
  const SceneBuilder builder(spec,
                             {dimensions.ticks + unseen_ticks(loop_ticks), brief.synopsis.demand},
                             assets, diagnostics);
  Layout layout = builder.whole();

  const FigureAlone alone = [&](int figure) { return builder.alone(figure); };
  const std::shared_ptr<const Script> script =
      script_for(brief, spec, layout, alone, purpose, clears);
  Improvisations improvisations(brief.settings, layout, spec.motion, alone, diagnostics);
  const Improviser improviser = purpose.moves() ? std::ref(improvisations) : Improviser();
  ScriptContext context = script_context(brief.settings, assets, diagnostics);
  context.stretch = brief.stretch;
  Timeline timeline = compile(*script, layout, context, improviser);
  diagnostics.append(timeline.diagnostics);
  warn_of_late_directions(spec, timeline, diagnostics);
  Page page = compose_page(
      spec, type, layout, extents_of(layout, purpose.moves() ? Fit::kWholeClip : Fit::kStaticFrame),
      timeline);
  std::vector<DealtCard> cards = media.deal_cards(timeline, dimensions.ticks, spec, type, page);
  const Framing framing = frame_page(page, spec, layout, dimensions.size);
  // Motion may follow the picture's proportions, but never its size, so it is told what the page
  // shows.
  const Track<Rect> in_picture = spec.motion.changes
                                     ? frame_page(page, spec, layout, page.size).visible_stage()
                                     : Track(layout.figures.front().extent);
  const auto scene = std::make_shared<const Scene>(
      with_whole_cycles({std::move(layout), spec.motion, std::move(timeline), in_picture}));
  std::future<Opening> opening = start_opening(*scene);
  View view = make_view(spec, *scene, std::move(page), std::move(cards), framing, diagnostics);
  view.blur_ticks = spec.blur * kTicksPerSecond / dimensions.rate.per_second();
  return {dimensions,    std::move(spec), script,           scene,
          opening.get(), std::move(view), media.projector()};
}

std::vector<ListedCue> cues_of(const Brief& brief, const Plan& plan) {
  return list_cues(plan.script == brief.script ? brief.synopsis.cues : survey(*plan.script).cues,
                   *plan.script);
}

}  // namespace letterstrings
