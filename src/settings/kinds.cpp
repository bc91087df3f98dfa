#include "settings/kinds.h"

namespace letterstrings {

const std::vector<KindRow>& kinds() {
  static const std::vector<KindRow> all = {
      {"strings", Kind::kStrings, Threads::kMany, {{"look.theme", "paper"}}},
      {"rope",
       Kind::kRope,
       Threads::kOne,
       {{"look.theme", "night"},
        {"threads.style", "cord"},
        {"output.size", "1280x800"},
        {"physics.gravity", "0.4"},
        {"physics.damping", "0.992"},
        {"physics.breeze", "0"},
        {"physics.stir", "0"},
        {"physics.grab_radius", "26"},
        {"physics.release", "drop"},
        {"camera.margin", "0%"}}},
      {"cloth",
       Kind::kCloth,
       Threads::kMany,
       {{"look.theme", "paper"},
        {"physics.stiffness", "3"},
        {"physics.breeze", "0.16"},
        {"physics.stir", "2"},
        {"physics.stir_radius", "130"}}}};
  return all;
}

}  // namespace letterstrings
