#pragma once

#include <optional>

#include "motion/world.h"
#include "plan/brief.h"
#include "plan/scene_builder.h"

/// The scripts that the program makes up.
namespace letterstrings {

/// The script that `auto` stands for: a story if there are later shapes, and else gestures. Those
/// after `last_moment` may be left out.
Script automatic_script(const Brief& brief, StartPose pose, const Layout& layout,
                        const SceneBuilder& builder, std::optional<double> last_moment,
                        bool clears);

/// As much of that as the static frame shows: a story's first caption.
Script opening_script(const Settings& settings);

/// Makes up the gestures for each "improvise" of a script in turn; it is an `Improviser`. Whatever
/// it is given must outlive it.
class Improvisations {
 public:
  Improvisations(const Settings& settings, const Layout& layout, const MotionSpec& motion,
                 const SceneBuilder& builder, Diagnostics& diagnostics)
      : settings_(&settings),
        layout_(&layout),
        motion_(&motion),
        builder_(&builder),
        diagnostics_(&diagnostics) {}

  Script operator()(int figure, Span span, const Timeline& so_far, const Place& place);

 private:
  /// For each node, whether it still hangs from a pin once the timeline has played up to `tick`.
  std::vector<bool> tied_at(int tick, const Timeline& so_far);

  const Settings* settings_;
  const Layout* layout_;
  const MotionSpec* motion_;
  const SceneBuilder* builder_;
  Diagnostics* diagnostics_;
  std::optional<Scene> rehearsed_;  ///< Its timeline grows with the script.
  std::optional<World> rehearsal_;
};

}  // namespace letterstrings
