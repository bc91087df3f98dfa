#pragma once

#include <memory>
#include <string>
#include <vector>

#include "assets/assets.h"
#include "direct/automatic.h"
#include "script/compile.h"
#include "settings/settings.h"

namespace letterstrings {

/// Files, each with the key that names it, and whatever chooses a part of it.
using InputFiles = std::vector<std::pair<std::string, std::filesystem::path>>;

/// All that the user asked of one clip: its settings and its drag file, read and checked. Nothing
/// is laid out yet, and no setting changes from here on.
struct Brief {
  const Settings settings;
  std::shared_ptr<const Script> script;  ///< The drag file; an empty script if there is none.
  Synopsis synopsis;
  std::optional<Beat> beat;  ///< That of the music, if the clip follows it.
  std::optional<AutomaticStory> story;
  std::vector<Settings> figures;  ///< The settings of each, from the first.
  std::vector<const Key*> unused_keys;
  double stretch = 1;  ///< As in a `ScriptContext`.

  /// The shapes that arrive, in turn.
  [[nodiscard]] const std::vector<ShapeRequest>& later_shapes() const {
    return story ? story->shapes : synopsis.shapes;
  }
  /// The clip's length in seconds.
  [[nodiscard]] double duration() const;
  /// The names of the placeholders that its keys and its script ask for.
  [[nodiscard]] std::set<std::string> placeholders() const;
  /// Every file that the clip reads.
  [[nodiscard]] InputFiles inputs() const;
  /// Whatever decides the clip besides the contents of those files, the same on any machine.
  [[nodiscard]] std::string identity() const;
};

/// Reads the drag file, and drops the keys that have no effect.
Brief read_brief(Settings settings, Assets& assets, Diagnostics& diagnostics);

/// The same request, but for a clip that does not loop.
Brief without_loop(const Brief& brief);

/// `assets` and `diagnostics` must outlive the result.
ScriptContext script_context(const Settings& settings, Assets& assets, Diagnostics& diagnostics);

}  // namespace letterstrings
