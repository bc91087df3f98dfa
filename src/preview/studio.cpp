#include "preview/studio.h"

#include <array>

#include "io/csv.h"
#include "plan/brief.h"
#include "plan/ignored.h"
#include "plan/make_plan.h"
#include "plan/sources.h"
#include "settings/resolve.h"

namespace letterstrings::preview {
namespace {

/// A scale keeps the framing and the motion. The user's own is kept, for a sharper or quicker page.
/// Returns whether the scale has changed.
bool scale_for_page(Settings& settings, const Layer& typed_flags) {
  if (const Value* typed = typed_flags.find("output.scale")) {
    assign(settings, key_named("output.scale"), *typed);
    return true;
  }
  constexpr double kPixels = 540 * 960;
  const auto [width, height] = settings.output.size;
  const double scale = std::sqrt(kPixels / width / height);
  if (settings.chosen.scale || scale >= 1) return false;
  settings.output.scale = scale;
  return true;
}

/// Each choice has a file of its own, so that one command does not overwrite another's clip. It is
/// empty if nothing is chosen.
std::string output_for(const Choices& choices, Format format) {
  std::string stem = "letterstrings";
  if (choices.proportions != nullptr)
    stem += '-' + replaced(std::string(choices.proportions->name), ":", "x");
  if (choices.seed) stem += fmt::format("-seed-{}", *choices.seed);
  return choices == Choices{} ? "" : output_named(stem, format);
}

/// Null if the page does not offer the proportions of this size.
const Proportions* proportions_of(Size size) {
  const auto* found = std::ranges::find_if(kProportions, [&](const Proportions& each) {
    return size.width * each.ratio.height == size.height * each.ratio.width;
  });
  return found == kProportions.end() ? nullptr : found;
}

}  // namespace

Studio::Studio(RenderCommand command, std::function<void(const Status&)> on_load)
    : command_(std::move(command)), typed_flags_(command_.flags()), on_load_(std::move(on_load)) {
  command_.drop("output.scale");
  status_.clip = load(current_choices(), {});
  watcher_ = std::jthread([this](const std::stop_token& ending) { watch(ending); });
}

Status Studio::status() const {
  const std::lock_guard lock(mutex_);
  return status_;
}

void Studio::change_seed(int steps) {
  const std::lock_guard lock(mutex_);
  const std::int64_t seed = choices_.seed.value_or(status_.seed());
  choices_.seed = static_cast<std::uint32_t>(std::clamp<std::int64_t>(seed + steps, 0, UINT32_MAX));
  wake_.notify_all();
}

void Studio::change_proportions(const Proportions* proportions) {
  const std::lock_guard lock(mutex_);
  choices_.proportions = proportions;
  wake_.notify_all();
}

Settings Studio::settings_of(const RenderCommand& command, Diagnostics& diagnostics) {
  const Layer scene = scene_file().empty() ? Layer() : assets_.scene(scene_file(), diagnostics);
  const Layer flags = command.flags();
  return resolve_with_sources(std::array{&scene, &flags}, {}, assets_, diagnostics);
}

RenderCommand Studio::command_with(const Choices& choices) {
  RenderCommand command = command_;
  if (choices.seed) command.set("seed", std::to_string(*choices.seed));
  if (choices.proportions == nullptr) return command;
  Diagnostics said_later;
  const Settings own = settings_of(command, said_later);
  if (choices.proportions == proportions_of(own.output.size)) return command;
  command.drop("output.size");
  command.set("output.preset", std::string(choices.proportions->preset));
  // A preset among the flags overrides more of the scene than its picture.
  const Settings chosen = settings_of(command, said_later);
  for (const char* name : {"output.fps", "output.format", "pose", "loop"}) {
    const Key& key = key_named(name);
    if (own.given.contains(name) && key.toml(own) != key.toml(chosen))
      command.set(name, replaced(key.toml(own), "\"", ""));
  }
  return command;
}

Loaded Studio::load(const Choices& choices, const Cancellation& cancellation) {
  const RenderCommand command = command_with(choices);
  Loaded loaded;
  Diagnostics& diagnostics = loaded.diagnostics;
  Settings settings = settings_of(command, diagnostics);
  loaded.command = command.text(output_for(choices, settings.output.format));
  // Sound is not read through the assets.
  if (!settings.audio.file.empty()) assets_.watch(settings.audio.file);
  check_sound(settings, diagnostics);  // Unlike the format's faults, this stops the page too.
  loaded.raster = scaled_raster(settings);
  try {
    loaded.raster = raster_for_format(settings, diagnostics);
  } catch (const Error& error) {
    loaded.refusal = error.printable();
  }
  Raster shown = loaded.raster;
  if (scale_for_page(settings, typed_flags_)) shown.size = scaled_raster(settings).size;
  const Brief brief = read_brief(settings, assets_, diagnostics);
  warn_of_ignored_input(brief, {}, diagnostics);
  const auto plan = std::make_shared<const Plan>(make_plan(
      brief, {Purpose::Use::kMoments, std::nullopt, cancellation, shown}, assets_, diagnostics));
  note_short_music(brief.settings, plan->seconds, diagnostics);
  warn_of_site_limits(plan->spec, loaded.raster.size, plan->rate, plan->frames, diagnostics);
  loaded.showing = std::make_shared<Showing>(plan, cues_of(brief, *plan));
  loaded.script = settings.drag.file;
  if (loaded.script.empty() || names_table(loaded.script)) {
    loaded.script = "my-clip/path.drag";
    loaded.init = "letterstrings init my-clip";
    if (settings.template_name != "none") loaded.init += " --template " + settings.template_name;
  }
  return loaded;
}

Choices Studio::current_choices() {
  std::string seed = scene_seed_;
  try {
    Diagnostics said_later;
    const Layer scene = scene_file().empty() ? Layer() : assets_.scene(scene_file(), said_later);
    const Value* value = scene.find("seed");
    seed = value == nullptr ? "" : value->items[0];
  } catch (const Error&) {
    // Loading will report it.
  }
  const std::lock_guard lock(mutex_);
  if (seed != std::exchange(scene_seed_, seed)) choices_.seed.reset();
  return choices_;
}

void Studio::publish(std::future<Loaded> loading, const Choices& choices) {
  Status now = status();
  now = {.revision = now.revision + 1,
         .clip = now.clip,
         .clip_revision = now.clip_revision,
         .choices = choices};
  try {
    now.clip = loading.get();
    now.clip_revision = now.revision;
  } catch (const Error& error) {
    now.error = error.printable();
  } catch (const std::exception& error) {
    now.error = error.what();
  }
  if (choices.seed && !now.error.empty())
    now.error = fmt::format("with seed {}: {}", *choices.seed, now.error);
  on_load_(now);
  const std::lock_guard lock(mutex_);
  std::swap(status_, now);
}

void Studio::watch(const std::stop_token& ending) {
  constexpr std::chrono::milliseconds kPause(20);
  Choices tried;
  Assets::Stamps changed;
  Cancellation cancellation;
  std::future<Loaded> loading;
  for (std::unique_lock lock(mutex_); !ending.stop_requested(); lock.lock()) {
    if (!loading.valid()) wake_.wait_for(lock, kPause, [&] { return choices_ != tried; });
    const bool is_chosen_anew = choices_ != tried;
    lock.unlock();
    if (loading.valid() && loading.wait_for(kPause) == std::future_status::ready)
      publish(std::exchange(loading, {}), tried);
    // A file that is still being written is left until it has rested.
    const Assets::Stamps before = std::exchange(changed, assets_.changed_files());
    if (!is_chosen_anew && (changed.empty() || changed != before)) continue;

    if (loading.valid()) cancellation.request();
    loading = {};  // Waits for it to give up.
    cancellation = {};
    {
      const std::scoped_lock both(assets_mutex_, mutex_);
      assets_.forget(assets_.changed_files());
      status_.is_loading = true;
    }
    tried = current_choices();
    loading = std::async(std::launch::async, [this, tried, cancellation] {
      const std::lock_guard assets_lock(assets_mutex_);
      return load(tried, cancellation);
    });
  }
  cancellation.request();
}

std::shared_ptr<Take> Studio::new_take() {
  const std::lock_guard lock(assets_mutex_);
  const Status shown = status();
  Diagnostics said_already;
  RenderCommand command = command_with(shown.choices);
  command.set("seed", std::to_string(shown.seed()));
  // A loop opens as its end leaves it, which no recording could repeat.
  command.set("loop", "false");
  Settings settings = settings_of(command, said_already);
  scale_for_page(settings, typed_flags_);
  settings.substeps = shown.clip.showing->plan().scene->physics.substeps;
  auto plan =
      std::make_shared<const Plan>(make_plan(read_brief(settings, assets_, said_already),
                                             {Purpose::Use::kMoments}, assets_, said_already));

  // The recording will be the drag, and some keys serve only the story.
  command.set("drag", "none");
  const Brief alone = read_brief(settings_of(command, said_already), assets_, said_already);
  for (const Key* key : alone.unused_keys) command.drop(key->name);
  return std::make_shared<Take>(
      std::move(plan), Take::Setup{command, settings.output.format, alone.settings.duration});
}

}  // namespace letterstrings::preview
