#include "scene/pose.h"

namespace letterstrings {

Pose mix(const Pose& from, const Pose& to, double t) {
  Pose pose = t < 0.5 ? from : to;
  pose.tick = mix(from.tick, to.tick, t);
  for (std::size_t i = 0; i < pose.nodes.size(); ++i)
    pose.nodes[i] = mix(from.nodes[i], to.nodes[i], t);
  for (int i = 0; i < std::ssize(pose.marks); ++i) {
    // One that hands its place to another does so at once.
    if (from.state_of(i).hidden() == to.state_of(i).hidden())
      pose.marks[i] = mix(from.marks[i], to.marks[i], t);
  }
  for (std::size_t i = 0; i < pose.states.size(); ++i) {
    const MarkState& before = from.states[i];
    const MarkState& after = to.states[i];
    if (before.where != after.where) continue;
    pose.states[i].right = unit_or(mix(before.right, after.right, t), after.right);
    pose.states[i].scale = static_cast<float>(mix(before.scale, after.scale, t));
    pose.states[i].depth = static_cast<float>(mix(before.depth, after.depth, t));
    pose.states[i].wash = static_cast<float>(mix(before.wash, after.wash, t));
  }
  pose.body = {mix(from.body.offset, to.body.offset, t), mix(from.body.swell, to.body.swell, t)};
  if (from.pointer && to.pointer) pose.pointer = mix(*from.pointer, *to.pointer, t);
  // An unseen cursor has no place to come from.
  pose.cursor.position =
      mix(from.cursor.position, to.cursor.position, from.cursor.opacity > 0 ? t : 1);
  pose.cursor.opacity = mix(from.cursor.opacity, to.cursor.opacity, t);
  pose.cursor.pressure = mix(from.cursor.pressure, to.cursor.pressure, t);
  if (from.cursor.lit_thread == to.cursor.lit_thread) {
    pose.cursor.light = mix(from.cursor.light, to.cursor.light, t);
  }
  return pose;
}

}  // namespace letterstrings
