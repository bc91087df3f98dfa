#pragma once

#include "motion/world.h"

/// The ways in which a figure changes, one to a file. Those with a cue are called as it falls due,
/// and add an `Effect` if they take time. The others are called every tick.
namespace letterstrings {

void unravel(const Scene& scene, World& world, const Step& cue);
void unravel_by_pulling(const Scene& scene, World& world);
void crumble(const Scene& scene, World& world, const Step& cue);
void burst(const Scene& scene, World& world, const Step& cue);
void morph(const Scene& scene, World& world, const Step& cue);
void knit(const Scene& scene, World& world, const Step& cue);

void cut_thread(const Scene& scene, World& world, const Step& cue);
void cut_along_blade(const Scene& scene, World& world);
void tear_links(const Scene& scene, World& world);

/// Puts to sleep whatever has lost its hold and left the picture.
void retire_fallen(const Scene& scene, World& world);

/// How far through its time a cue is, from 0 to 1.
inline double progress(const Step& cue, const World& world) {
  return std::min(1.0, double(world.tick - cue.start) / (cue.end - cue.start));
}

}  // namespace letterstrings
