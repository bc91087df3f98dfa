#include "preview/studio.h"

#include <array>

#include "io/csv.h"
#include "plan/brief.h"
#include "plan/ignored.h"
#include "plan/make_plan.h"
#include "plan/sources.h"

namespace letterstrings::preview {
namespace {

/// A scale keeps the framing and the motion. The user's own is kept, for a sharper or quicker page.
/// Returns whether the picture has shrunk.
bool shrink_for_page(Settings& settings) {
  constexpr double kPixels = 540 * 960;
  const auto [width, height] = settings.output.size;
  const double scale = std::sqrt(kPixels / width / height);
  if (settings.chosen.scale || scale >= 1) return false;
  settings.output.scale = scale;
  return true;
}

/// Changes with anything that decides the clip.
std::string basis_of(const Brief& brief) {
  std::string basis = brief.identity();
  for (const auto& [key, file] : brief.inputs()) {
    // These give only keys and vars, and the stamp of a pipe says nothing.
    if (key == "look.brand" || key == "changelog" || is_stream(file)) continue;
    basis += fmt::format("{} {}\n", file.string(), fmt::join(stamp_of(file), " "));
  }
  return basis;
}

}  // namespace

const Proportions* proportions_of(Size size) {
  const auto* found = std::ranges::find_if(kProportions, [&](const Proportions& each) {
    return size.width * each.ratio.height == size.height * each.ratio.width;
  });
  return found == kProportions.end() ? nullptr : found;
}

Studio::Studio(RenderCommand command, std::function<void(const Status&)> on_load)
    : command_(std::move(command)), on_load_(std::move(on_load)) {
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
  Diagnostics said_later;
  if (choices.proportions != nullptr &&
      choices.proportions != proportions_of(settings_of(command, said_later).output.size)) {
    command.drop("output.size");
    command.set("output.preset", std::string(choices.proportions->preset));
  }
  return command;
}

Loaded Studio::load(const Choices& choices, const Cancellation& cancellation) {
  const RenderCommand command = command_with(choices);
  Loaded loaded{.command = command.text()};
  Diagnostics& diagnostics = loaded.diagnostics;
  Settings settings = settings_of(command, diagnostics);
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
  if (shrink_for_page(settings)) shown.size = scaled_raster(settings).size;
  const Brief brief = read_brief(settings, assets_, diagnostics);
  warn_of_ignored_input(brief, {}, diagnostics);
  const auto plan = std::make_shared<const Plan>(make_plan(
      brief, {Purpose::Use::kMoments, std::nullopt, cancellation, shown}, assets_, diagnostics));
  note_short_music(brief.settings, plan->seconds, diagnostics);
  warn_of_site_limits(plan->spec, loaded.raster.size, plan->rate, plan->frames, diagnostics);
  loaded.showing = std::make_shared<Showing>(plan, cues_of(brief, *plan));
  const std::filesystem::path& drag = settings.drag.file;
  loaded.script = drag.empty() || names_table(drag) ? scene_file() : drag;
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

Brief Studio::take_brief(const Take::Setup& setup) {
  RenderCommand command = setup.command;
  // The recording will state the sub-steps, and be the drag.
  command.set("physics.substeps", std::to_string(setup.substeps));
  command.set("drag", "none");
  Diagnostics said_already;
  Settings settings = settings_of(command, said_already);
  shrink_for_page(settings);
  return read_brief(std::move(settings), assets_, said_already);
}

std::shared_ptr<Take> Studio::new_take() {
  const std::lock_guard lock(assets_mutex_);
  const Status shown = status();
  // The story's sub-steps, so that the take can be played in that story.
  Take::Setup setup{command_with(shown.choices),
                    shown.clip.showing->plan().scene->physics.substeps};
  setup.command.set("seed", std::to_string(shown.seed()));
  setup.command.set("loop", "false");
  for (const Key* key : take_brief(setup).unused_keys) setup.command.drop(key->name);
  const Brief brief = take_brief(setup);
  setup.basis = basis_of(brief);
  setup.duration = brief.settings.duration;
  Diagnostics said_already;
  return std::make_shared<Take>(std::make_shared<const Plan>(make_plan(
                                    brief, {Purpose::Use::kMoments}, assets_, said_already)),
                                std::move(setup));
}

bool Studio::can_replay(const Take& take) {
  const std::lock_guard lock(assets_mutex_);
  try {
    return basis_of(take_brief(take.setup())) == take.setup().basis;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace letterstrings::preview
