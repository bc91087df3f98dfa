#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <thread>

#include "plan/output.h"
#include "preview/render_command.h"
#include "preview/showing.h"
#include "preview/take.h"

namespace letterstrings::preview {

/// Proportions that the page offers, each with the preset that has them.
struct Proportions {
  std::string_view name;
  Size ratio;
  std::string_view preset;
};

inline constexpr std::array<Proportions, 3> kProportions = {
    {{"9:16", {9, 16}, "reels"}, {"1:1", {1, 1}, "square"}, {"16:9", {16, 9}, "youtube"}}};

/// What the user has changed on the page.
struct Choices {
  std::optional<std::uint32_t> seed;
  const Proportions* proportions = nullptr;  ///< Null for the scene's own.

  friend bool operator==(const Choices&, const Choices&) = default;
};

/// A loading that went well.
struct Loaded {
  std::shared_ptr<Showing> showing;
  std::string command;           ///< It renders this clip.
  Raster raster;                 ///< What the command would write, of which the page may show less.
  std::filesystem::path script;  ///< Its file; else where `init` would put it.
  std::string init;              ///< If the user has no script, the command that writes one out.
  Diagnostics diagnostics;
  std::string refusal;  ///< Why the command would fail, though the clip can be shown.
};

/// The outcome of the latest loading.
struct Status {
  int revision = 0;  ///< Grows with each loading, good or bad.
  Loaded clip;       ///< The last good one.
  int clip_revision = 0;
  Choices choices;  ///< Those that were tried.
  std::string error;
  bool is_loading = false;  ///< A newer one is on its way.

  /// What stands in the way of rendering; empty if nothing does.
  [[nodiscard]] const std::string& problem() const { return error.empty() ? clip.refusal : error; }
  [[nodiscard]] std::uint32_t seed() const {
    return choices.seed.value_or(clip.showing->plan().scene->seed);
  }
};

/// Keeps a scene loaded, and loads it anew when the choices or any of its files change.
class Studio {
 public:
  /// Refuses a scene that does not load now. `on_load` is called from another thread, one call at a
  /// time, after each later loading.
  Studio(RenderCommand command, std::function<void(const Status&)> on_load);

  /// Empty if there is none.
  [[nodiscard]] const std::filesystem::path& scene_file() const { return command_.scene_file(); }
  [[nodiscard]] Status status() const;
  /// Goes so many seeds on or back.
  void change_seed(int steps);
  void change_proportions(const Proportions* proportions);

  /// Starts a take on the opening of the clip that is shown.
  std::shared_ptr<Take> new_take();

 private:
  /// These three need `assets_mutex_`, and throw if they fail.
  Settings settings_of(const RenderCommand& command, Diagnostics& diagnostics);
  RenderCommand command_with(const Choices& choices);
  Loaded load(const Choices& choices, const Cancellation& cancellation);

  /// The choices as they are now. A seed that is typed into the scene ends the stepping.
  Choices current_choices();
  void publish(std::future<Loaded> loading, const Choices& choices);
  void watch(const std::stop_token& ending);

  RenderCommand command_;  ///< As the user typed it, but for the scale, which is the page's.
  Layer typed_flags_;
  std::function<void(const Status&)> on_load_;

  std::mutex assets_mutex_;
  Assets assets_;
  std::string scene_seed_;  ///< As its file last gave it.

  mutable std::mutex mutex_;
  std::condition_variable wake_;
  Status status_;
  Choices choices_;
  std::jthread watcher_;  ///< Last, so that it ends before all that it uses.
};

}  // namespace letterstrings::preview
