// Drops a card on its threads, with the solver that moves everything else. It has forces of its
// own, so it moves alike under any physics, and it is played through once while planning.
//
// A face is four corners and two hooks, linked into a stiff frame. The top face's hooks hang from
// two anchors by slack links that give a little. It is thrown in at a tilt along a set path, so
// that the catch lands on its tick in any page, and is let go just before. One thread catches it
// and then the other, and it rocks and swings. Further faces are tied close behind the first, and
// are paid out one by one. The solver never comes exactly to rest, so the last of the motion is
// faded into the resting place. The threads that are drawn are light chains, in a second run of the
// solver, whose ends follow the hooks and the anchors without pulling on them.

#include "cards/flight.h"

#include <algorithm>

#include "physics/simulation.h"

namespace letterstrings {
namespace {

constexpr int kFallTicks = 17;
constexpr int kTicksBetweenCuts = 8;
constexpr int kFaceNodes = 6;  // Its corners, clockwise from the top left, and then its hooks.
constexpr int kChainNodes = 14;

/// The faces in the solver.
class HungFaces {
 public:
  HungFaces(std::span<const Rect> frames, const Hanging& hanging, const PageGrid& grid, double way)
      : frames_(frames),
        rig_(rig_for(frames, hanging)),
        physics_(physics_for(frames, grid)),
        solver_(rig_, physics_) {
    constexpr double kTilt = 0.11;  // The sine of the angle at which it falls.
    sag_ = settle(rig_, physics_, rig_.start);
    for (std::size_t i = 0; i < sag_.size(); ++i) sag_[i] -= rig_.start[i];
    const Rect& top = frames.front();
    const double tilt = way * kTilt * std::min(1.0, 0.8 * grid.unit / top.width());
    const double height = top.bottom + std::abs(tilt) * top.width() / 2 + 0.06 * grid.unit;
    start_ = {{way * 0.085 * grid.unit, -height}, unit_or({1, tilt}, {1, 0})};
    for (int node = 0; node < face_nodes(); ++node) solver_.set_mode(node, NodeMode::kGuided);
    for (int face = 1; face < std::ssize(frames); ++face) tie(face, 0);
  }
  HungFaces(const HungFaces&) = delete;
  HungFaces& operator=(const HungFaces&) = delete;
  ~HungFaces() = default;

  /// `since` counts ticks from the catch.
  void arrive(int since) {
    constexpr int kGuidedUntil = -2;
    if (since <= kGuidedUntil) {
      for (int node = 0; node < face_nodes(); ++node) {
        const Vec2 now = falling(node, since);
        solver_.place(node, now, now - falling(node, since - 1));
        if (since == kGuidedUntil) solver_.set_mode(node, NodeMode::kFree);
      }
      return;
    }
    const int later = static_cast<int>(frames_.size()) - 1;
    for (int face = 1; face <= later; ++face) {
      if (since == (face - 1) * std::min(8, 20 / later) + 1) pay_out(face);
    }
    advance(since < 0 ? 0.995 : 0.93);
  }

  /// Starts from this pose, with the threads as they were built.
  void take_up(const CardPose& pose) {
    for (int node = 0; node < face_nodes(); ++node) {
      const int face = node / kFaceNodes;
      solver_.set_mode(node, NodeMode::kFree);
      solver_.place(node, pose.faces[face].placed(frames_[face], rig_.start[node]) + sag_[node],
                    {});
    }
    physics_.gravity *= 1.25;
  }

  void cut(int side) { solver_.switch_link(side, false); }

  void advance(double damping) {
    physics_.damping = damping;
    solver_.set_physics(physics_);
    solver_.advance(1, {});
  }

  [[nodiscard]] std::vector<FacePose> poses() const {
    std::vector<FacePose> all;
    for (int face = 0; face < std::ssize(frames_); ++face) {
      const auto corner = [&](int i) {
        return solver_.positions()[kFaceNodes * face + i] - sag_[kFaceNodes * face + i];
      };
      all.push_back(
          {(corner(0) + corner(1) + corner(2) + corner(3)) * 0.25 - frames_[face].centre(),
           unit_or(corner(1) - corner(0) + corner(2) - corner(3), {1, 0})});
    }
    return all;
  }

 private:
  static Physics physics_for(std::span<const Rect> frames, const PageGrid& grid) {
    // Strong enough to take it out of any page within the time that it has to leave.
    const double gravity =
        std::max(0.0032 * grid.unit, (grid.size.height - frames.front().top) / 420);
    return {.gravity = gravity, .stiffness = 24, .substeps = 2, .breeze = 0, .stir = 0};
  }

  /// The first two links are the threads. Each later face then has the two that hold it.
  static Rig rig_for(std::span<const Rect> frames, const Hanging& hanging) {
    // The share of its stretch that a thread takes back in one pass.
    constexpr double kThreadGive = 0.012;
    Rig rig{.fixed_end_share = kThreadGive * static_cast<double>(frames.size())};
    for (const Rect& frame : frames) {
      const Vec2 down{0, frame.top - frames.front().top};
      rig.start.insert(rig.start.end(), {frame.corner(),
                                         {frame.right, frame.top},
                                         {frame.right, frame.bottom},
                                         {frame.left, frame.bottom},
                                         hanging.hooks[0] + down,
                                         hanging.hooks[1] + down});
    }
    const int anchors = static_cast<int>(rig.start.size());
    rig.loose_nodes = {{0, anchors}};
    rig.modes.resize(anchors);
    rig.start.insert(rig.start.end(), hanging.anchors.begin(), hanging.anchors.end());
    rig.modes.resize(anchors + 2, NodeMode::kPinned);
    const auto link = [&](int from, int to, bool slack) {
      rig.links.push_back({from, to, distance(rig.start[from], rig.start[to]), slack});
    };
    for (int first = 0; first < anchors; first += kFaceNodes) {
      for (const int side : {0, 1})
        link(first == 0 ? anchors + side : first - 2 + side, first + 4 + side, /*slack=*/true);
    }
    for (int first = 0; first < anchors; first += kFaceNodes) {
      for (int corner = 0; corner < 4; ++corner) {
        for (int other = corner + 1; other < kFaceNodes; ++other)
          link(first + corner, first + other, /*slack=*/false);
      }
    }
    return rig;
  }

  /// They come first in the rig, before the two anchors.
  [[nodiscard]] int face_nodes() const { return static_cast<int>(rig_.start.size()) - 2; }

  /// Where a node is before the catch. Every face lies behind the first. It comes in fast and
  /// slows, so that a long fall takes no longer than a short one, and does not end in a wild
  /// bounce.
  [[nodiscard]] Vec2 falling(int node, int since) const {
    constexpr double kEndPace = 0.55;  // As a share of the mean.
    const double left = -double(since) / kFallTicks;
    const FacePose pose{
        {start_.offset.x * mix(0.7, 1, left), start_.offset.y * left * mix(kEndPace, 1, left)},
        start_.right};
    return pose.placed(frames_.front(), rig_.start[node % kFaceNodes]) + sag_[node];
  }

  void tie(int face, double rest) {
    for (const int side : {0, 1}) {
      Link link = rig_.links[2 * face + side];
      link.rest = rest;
      solver_.tie(2 * face + side, link);
    }
  }

  /// Lets a face down, with those behind it, and gives them a push so that they do not lag.
  void pay_out(int face) {
    const double length = rig_.links[2 * std::size_t(face)].rest;
    tie(face, length);
    for (int node = kFaceNodes * face; node < face_nodes(); ++node)
      solver_.place(node, solver_.positions()[node],
                    solver_.velocity(node) + Vec2{0, 0.1 * length});
  }

  std::span<const Rect> frames_;
  Rig rig_;
  Physics physics_;
  Simulation solver_;
  /// How far each node hangs from where it was built, which poses leave out.
  std::vector<Vec2> sag_;
  FacePose start_;
};

/// The two threads that are drawn.
class Chains {
 public:
  Chains(const Hanging& hanging, const PageGrid& grid)
      : hanging_(hanging),
        rig_(rig_for(hanging)),
        unit_(grid.unit),
        solver_(rig_, {.gravity = 0.0012 * grid.unit,
                       .damping = 0.94,
                       .stiffness = 16,
                       .breeze = 0,
                       .stir = 0}) {}
  Chains(const Chains&) = delete;
  Chains& operator=(const Chains&) = delete;
  ~Chains() = default;

  /// Lays both threads straight from these hooks.
  void start(const std::array<Vec2, 2>& hooks) {
    for (int node = 0; node < 2 * kChainNodes; ++node) {
      const int side = node / kChainNodes;
      solver_.place(node,
                    mix(hooks[side], top_for(side, hooks[side]),
                        double(node % kChainNodes) / (kChainNodes - 1)),
                    {});
    }
  }

  void cut(int side) {
    solver_.switch_link(side * (kChainNodes - 1) + kHeldNodes - 1, false);
    ticks_cut_[side] = 1;
  }

  std::array<CardThread, 2> follow(const std::array<Vec2, 2>& hooks) {
    constexpr double kRecoil = 0.007;  // Units a tick squared, as a share of the grid's unit.
    for (const int side : {0, 1}) {
      int& ticks = ticks_cut_[side];
      solver_.place(side * kChainNodes, hooks[side], {});
      solver_.place((side + 1) * kChainNodes - 1,
                    ticks == 0 ? top_for(side, hooks[side])
                               : hanging_.anchors[side] - Vec2{0, kRecoil * unit_ * ticks * ticks},
                    {});
      ticks += static_cast<int>(ticks > 0);
    }
    solver_.advance(1, {});
    std::array<CardThread, 2> threads;
    for (const int side : {0, 1}) {
      const auto nodes = solver_.positions().subspan(std::size_t(side) * kChainNodes, kChainNodes);
      threads[side] = {{nodes.begin(), nodes.end()},
                       std::size_t(ticks_cut_[side] > 0 ? kHeldNodes : kChainNodes)};
    }
    return threads;
  }

  [[nodiscard]] Vec2 resting(int side, std::size_t node) const {
    return rig_.start[std::size_t(side) * kChainNodes + node];
  }

 private:
  static constexpr int kHeldNodes = 5;  ///< Those below the cut, which fall with the card.

  static Rig rig_for(const Hanging& hanging) {
    Rig rig;
    for (const int side : {0, 1}) {
      const double rest = distance(hanging.hooks[side], hanging.anchors[side]) / (kChainNodes - 1);
      for (int i = 0; i < kChainNodes; ++i) {
        rig.start.push_back(
            mix(hanging.hooks[side], hanging.anchors[side], double(i) / (kChainNodes - 1)));
        rig.modes.push_back(i == 0 || i == kChainNodes - 1 ? NodeMode::kGuided : NodeMode::kFree);
        if (i > 0)
          rig.links.push_back(
              {side * kChainNodes + i - 1, side * kChainNodes + i, rest, /*slack=*/true});
      }
    }
    rig.loose_nodes = {{0, 2 * kChainNodes}};
    return rig;
  }

  /// A thread comes down with its card, nearly taut, until its top is at the anchor.
  [[nodiscard]] Vec2 top_for(int side, Vec2 hook) const {
    constexpr double kTautness = 0.97;
    const Vec2 anchor = hanging_.anchors[side];
    return {anchor.x, std::min(anchor.y, hook.y - kTautness * (hanging_.hooks[side].y - anchor.y))};
  }

  Hanging hanging_;
  Rig rig_;
  double unit_;
  Simulation solver_;
  std::array<int, 2> ticks_cut_{};  ///< 0 while a thread is whole.
};

FacePose mixed(const FacePose& from, const FacePose& to, double t) {
  return {mix(from.offset, to.offset, t), unit_or(mix(from.right, to.right, t), to.right)};
}

struct FlightPoses {
  std::vector<CardPose> arriving;
  std::vector<CardPose> leaving;
};

/// `stay` is the number of ticks from the catch until it leaves.
FlightPoses dropped(std::span<const Rect> frames, const Hanging& hanging, const PageGrid& grid,
                    double way, int stay) {
  constexpr int kFadingTicks = 18;
  HungFaces faces(frames, hanging, grid, way);
  Chains chains(hanging, grid);
  const auto hooks_in = [&](const CardPose& pose) {
    const FacePose& top = pose.faces.front();
    return std::array{top.placed(frames.front(), hanging.hooks[0]),
                      top.placed(frames.front(), hanging.hooks[1])};
  };
  FlightPoses flight;
  for (int since = -kFallTicks; since <= std::clamp(stay, -kFallTicks, CardCue::kTicksToRest);
       ++since) {
    faces.arrive(since);
    CardPose& pose = flight.arriving.emplace_back(CardPose{faces.poses()});
    const double rest = smoothstep(1 + double(since - CardCue::kTicksToRest) / kFadingTicks);
    for (FacePose& face : pose.faces) face = mixed(face, {}, rest);
    if (since == -kFallTicks) chains.start(hooks_in(pose));
    pose.threads = chains.follow(hooks_in(pose));
    for (const int side : {0, 1}) {
      std::vector<Vec2>& nodes = pose.threads[side].nodes;
      for (std::size_t i = 1; i < nodes.size(); ++i)
        nodes[i] = mix(nodes[i], chains.resting(side, i), rest);
    }
  }
  if (stay > CardCue::kNever / 2) return flight;
  flight.leaving = {flight.arriving.back()};
  faces.take_up(flight.arriving.back());
  chains.start(hooks_in(flight.arriving.back()));
  const int first_cut = way > 0 ? 1 : 0;
  for (int tick = 0; tick < CardCue::kTicksToLeave; ++tick) {
    if (tick == 0 || tick == kTicksBetweenCuts) {
      const int side = tick == 0 ? first_cut : 1 - first_cut;
      faces.cut(side);
      chains.cut(side);
    }
    faces.advance(1);
    CardPose& pose = flight.leaving.emplace_back(CardPose{faces.poses()});
    pose.threads = chains.follow(hooks_in(pose));
    // A card that was cut before it had come down is still in the picture when its time is up.
    pose.opacity = smoothstep((CardCue::kTicksToLeave - 1 - tick) / 4.0);
  }
  return flight;
}

/// The entrances that have no physics. Faces come one after another.
FlightPoses faded_in(std::size_t faces, const Hanging& hanging, CardEntrance entrance,
                     const PageGrid& grid, int stay) {
  constexpr int kRisingTicks = 26;
  constexpr int kKnittingTicks = 38;
  constexpr int kFadingTicks = 9;
  constexpr int kUnravellingTicks = 22;
  const bool knits = entrance == CardEntrance::kKnit;
  FlightPoses flight;
  for (int tick = 0; tick <= kFallTicks + std::clamp(stay, -kFallTicks, CardCue::kTicksToRest);
       ++tick) {
    CardPose& pose = flight.arriving.emplace_back(CardPose{std::vector<FacePose>(faces)});
    if (knits) {
      pose.knitted = std::min(double(tick) / kKnittingTicks, 1.0);
      for (const int side : {0, 1})
        pose.threads[side] = {{hanging.hooks[side], hanging.anchors[side]}, 2};
      continue;
    }
    pose.opacity = smoothstep((tick - 6) / 14.0);
    for (std::size_t face = 0; face < faces; ++face) {
      const double left = 1 - std::clamp((tick - 6 - 3 * double(face)) / kRisingTicks, 0.0, 1.0);
      pose.faces[face].offset.y = 0.05 * grid.unit * left * left * left;
    }
  }
  for (int tick = 0; tick <= CardCue::kTicksToLeave; ++tick) {
    CardPose& pose = flight.leaving.emplace_back(flight.arriving.back());
    if (knits) {
      pose.knitted *= std::max(0.0, 1 - double(tick) / kUnravellingTicks);
    } else {
      pose.opacity *= 1 - smoothstep(double(tick) / kFadingTicks);
    }
  }
  return flight;
}

}  // namespace

Flight::Flight(const CardCue& cue, std::span<const Rect> frames, const Hanging& hanging,
               const PageGrid& grid, double way)
    : first_tick_(cue.caught - kFallTicks), leaves_(cue.leaves) {
  const int stay = cue.leaves - cue.caught;
  FlightPoses poses = falls(cue.card.entrance)
                          ? dropped(frames, hanging, grid, way, stay)
                          : faded_in(frames.size(), hanging, cue.card.entrance, grid, stay);
  arriving_ = std::move(poses.arriving);
  leaving_ = std::move(poses.leaving);
  // It was replaced before it had set out.
  if (leaves_ < first_tick_) first_tick_ = span().end;
}

const CardPose& Flight::at_whole(int tick) const {
  const bool has_left = tick > leaves_;
  const std::vector<CardPose>& poses = has_left ? leaving_ : arriving_;
  return poses[std::min<std::size_t>(tick - (has_left ? leaves_ : first_tick_), poses.size() - 1)];
}

CardPose Flight::at(double tick) const {
  const int whole = static_cast<int>(tick);
  const double t = tick - whole;
  const CardPose& from = at_whole(whole);
  const CardPose& to = at_whole(whole + 1);
  if (t == 0 || &from == &to) return from;
  CardPose pose = to;
  for (std::size_t i = 0; i < pose.faces.size(); ++i)
    pose.faces[i] = mixed(from.faces[i], to.faces[i], t);
  for (const int side : {0, 1}) {
    std::vector<Vec2>& nodes = pose.threads[side].nodes;
    for (std::size_t i = 0; i < nodes.size(); ++i)
      nodes[i] = mix(from.threads[side].nodes[i], nodes[i], t);
  }
  pose.opacity = mix(from.opacity, to.opacity, t);
  pose.knitted = mix(from.knitted, to.knitted, t);
  return pose;
}

}  // namespace letterstrings
