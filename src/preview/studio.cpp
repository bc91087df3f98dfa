#include "preview/studio.h"

#include <array>

#include "plan/brief.h"
#include "plan/output.h"
#include "plan/plan.h"
#include "plan/sources.h"
#include "settings/layer.h"
#include "settings/resolve.h"

namespace letterstrings::preview {
namespace {

void set(Layer& layer, std::string_view key, std::string text) {
  layer.assign(key_named(key), {.items = {std::move(text)}});
}

std::string seed_text(const Layer& scene) {
  const Value* value = scene.find("seed");
  return value == nullptr ? "" : value->items[0];
}

/// A scale keeps the framing and the motion. The user's own is kept, for a sharper or quicker page.
void shrink_for_page(Settings& settings) {
  constexpr double kPixels = 540 * 960;
  const auto [width, height] = settings.output.size;
  if (!settings.given.contains("output.scale"))
    settings.output.scale = std::min(1.0, std::sqrt(kPixels / width / height));
}

}  // namespace

Studio::Studio(std::filesystem::path scene_file, Layer flags,
               std::function<void(const Status&)> on_load)
    : scene_file_(std::move(scene_file)), flags_(std::move(flags)), on_load_(std::move(on_load)) {
  status_ = load(std::nullopt);
  watcher_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
}

Status Studio::status() const {
  const std::lock_guard lock(mutex_);
  return status_;
}

void Studio::change_seed(int steps) {
  const std::lock_guard lock(mutex_);
  const std::int64_t seed = seed_.value_or(status_.showing->plan().scene->seed);
  seed_ = static_cast<std::uint32_t>(std::clamp<std::int64_t>(seed + steps, 0, UINT32_MAX));
  wake_.notify_all();
}

Brief Studio::read(const Layer& scene, const Layer& changes, Diagnostics& diagnostics) {
  Brief brief =
      read_brief(resolve_with_sources(std::array<const Layer*, 3>{&scene, &flags_, &changes}, {},
                                      assets_, diagnostics),
                 assets_, diagnostics);
  shrink_for_page(brief.settings);
  return brief;
}

Status Studio::load(std::optional<std::uint32_t> seed) {
  const std::lock_guard lock(loading_);
  assets_.forget(assets_.changed_files());
  Status loaded;
  const Layer scene =
      scene_file_.empty() ? Layer() : assets_.scene(scene_file_, loaded.diagnostics);
  // A seed that is typed into the scene ends the stepping through others.
  if (seed && seed_text(scene) != seed_text(scene_)) {
    const std::lock_guard state_lock(mutex_);
    seed = seed_ = std::nullopt;
  }
  Layer changes;
  if (seed) set(changes, "seed", std::to_string(*seed));
  const Brief brief = read(scene, changes, loaded.diagnostics);
  const Settings& settings = brief.settings;
  // Sound is not read through the assets.
  if (!settings.audio.file.empty()) assets_.watch(settings.audio.file);
  check_sound(settings, loaded.diagnostics);
  const auto plan = std::make_shared<const Plan>(
      make_plan(brief, {Purpose::Use::kMoments}, assets_, loaded.diagnostics));
  loaded.showing = std::make_shared<Showing>(plan, cues_of(brief, *plan));
  loaded.version = settings.version;
  scene_ = scene;
  return loaded;
}

void Studio::reload(std::optional<std::uint32_t> seed) {
  const Status before = status();
  Status now = before;
  try {
    now = load(seed);
    now.showing_revision = before.revision + 1;
  } catch (const Error& error) {
    now.error = error.printable();
  } catch (const std::exception& error) {
    now.error = error.what();
  }
  now.revision = before.revision + 1;
  on_load_(now);
  const std::lock_guard lock(mutex_);
  status_ = std::move(now);
}

void Studio::watch(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds kPause(20);
  std::optional<std::uint32_t> loaded_seed;
  Assets::Stamps changed;
  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    wake_.wait_for(lock, stop, kPause, [&] { return seed_ != loaded_seed; });
    const std::optional<std::uint32_t> seed = seed_;
    lock.unlock();
    // A file that is still being written is left until it has rested.
    const Assets::Stamps before = std::exchange(changed, assets_.changed_files());
    if (seed == loaded_seed && (changed.empty() || changed != before)) continue;
    reload(loaded_seed = seed);
  }
}

std::shared_ptr<Take> Studio::new_take() {
  const Status shown = status();
  Layer changes;
  set(changes, "drag", "none");
  set(changes, "loop", "false");
  set(changes, "seed", std::to_string(shown.showing->plan().scene->seed));
  set(changes, "physics.substeps", std::to_string(shown.showing->plan().scene->physics.substeps));
  set(changes, "version", std::to_string(shown.version));
  const std::lock_guard lock(loading_);
  Diagnostics said_already;
  return std::make_shared<Take>(
      std::make_shared<const Plan>(make_plan(read(scene_, changes, said_already),
                                             {Purpose::Use::kMoments}, assets_, said_already)),
      shown.version);
}

}  // namespace letterstrings::preview
