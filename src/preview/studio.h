#pragma once

#include <condition_variable>
#include <functional>
#include <thread>

#include "preview/showing.h"
#include "preview/take.h"
#include "settings/layer.h"

namespace letterstrings::preview {

/// The outcome of the latest loading.
struct Status {
  int revision = 0;  ///< Grows with each loading, good or bad.
  int showing_revision = 0;
  std::shared_ptr<Showing> showing;  ///< The last good one.
  int version = 0;                   ///< The version of the loaded scene.
  Diagnostics diagnostics;
  std::string error;
};

/// Keeps a scene loaded, and loads it anew when its seed or any of its files changes.
class Studio {
 public:
  /// Refuses a scene that does not load now. `on_load` is called from another thread, one call at a
  /// time, after each later loading.
  Studio(std::filesystem::path scene_file, Layer flags, std::function<void(const Status&)> on_load);

  /// Empty if there is none.
  [[nodiscard]] const std::filesystem::path& scene_file() const { return scene_file_; }
  [[nodiscard]] Status status() const;
  /// Goes so many seeds on or back.
  void change_seed(int steps);
  /// Tick 0 of the last good scene, without its drag, loop or story.
  std::shared_ptr<Take> new_take();

 private:
  Brief read(const Layer& scene, const Layer& changes, Diagnostics& diagnostics);
  /// Throws if it fails.
  Status load(std::optional<std::uint32_t> seed);
  void reload(std::optional<std::uint32_t> seed);
  void watch(const std::stop_token& stop);

  std::filesystem::path scene_file_;
  Layer flags_;
  std::function<void(const Status&)> on_load_;

  std::mutex loading_;
  Assets assets_;
  Layer scene_;  ///< The last good one.

  mutable std::mutex mutex_;
  std::condition_variable_any wake_;
  Status status_;
  std::optional<std::uint32_t> seed_;  ///< Once the user has left the scene's own.
  std::jthread watcher_;
};

}  // namespace letterstrings::preview
