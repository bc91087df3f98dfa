#pragma once

#include <functional>
#include <optional>

#include "motion/world.h"
#include "script/script.h"
#include "settings/settings.h"

/// The scripts that the program makes up.
namespace letterstrings {

/// The story that the program tells when it writes the script itself.
struct AutomaticStory {
  std::vector<ShapeRequest> shapes;  ///< Those that arrive, in turn.
  /// The last of them is an end card: the first shape, labelled with the last word.
  bool ends_on_card = false;
};

/// Gives one figure at rest, with nothing happening to it, for trying gestures on.
using FigureAlone = std::function<Scene(int figure)>;

/// The clip that a script is wanted for.
struct ScriptRequest {
  const Settings& settings;
  const Layout& layout;
  FigureAlone alone;
  StartPose pose = StartPose::kBuilt;
  double seconds = 0;
  std::optional<double> last_moment;  ///< Gestures after this may be left out.
  std::optional<AutomaticStory> story;
  std::optional<Beat> beat;
  bool clears = false;  ///< The story must hurry its last letters out of the picture, to loop.
};

/// The script that `auto` stands for: the story if there is one, and else gestures.
Script automatic_script(const ScriptRequest& request);

/// As much of that as the static frame shows: a story's first caption.
Script opening_script(const Settings& settings);

/// Makes up the gestures for each "improvise" of a script in turn; it is an `Improviser`. Whatever
/// it is given must outlive it.
class Improvisations {
 public:
  Improvisations(const Settings& settings, const Layout& layout, const MotionSpec& motion,
                 FigureAlone alone, Diagnostics& diagnostics)
      : settings_(&settings),
        layout_(&layout),
        motion_(&motion),
        alone_(std::move(alone)),
        diagnostics_(&diagnostics) {}

  Script operator()(int figure, Span span, const Timeline& so_far, const Place& place);

 private:
  /// For each node, whether it still hangs from a pin once the timeline has played up to `tick`.
  std::vector<bool> tied_at(int tick, const Timeline& so_far);

  const Settings* settings_;
  const Layout* layout_;
  const MotionSpec* motion_;
  FigureAlone alone_;
  Diagnostics* diagnostics_;
  std::optional<Scene> rehearsed_;  ///< Its timeline grows with the script.
  std::optional<World> rehearsal_;
};

}  // namespace letterstrings
