// Makes up a hand's gestures, by generating and testing. Gestures are dealt from a shuffled deck,
// and written as ordinary script lines. Their points are kept within the picture and the thread's
// reach by alternating projections, which converge because a box and a disc are convex. A grab
// chases a node that may still be swinging, so each gesture is first played on a copy of the world.
// If the pointer leaves its bounds, the gesture is put off by 0.15 s, up to nine times.

#include "direct/gestures.h"

#include <algorithm>

#include "base/portable_math.h"
#include "base/random.h"
#include "base/strings.h"
#include "base/timing.h"
#include "motion/step.h"
#include "script/compile.h"

namespace letterstrings {
namespace {

using Gesture = GrabTargets::Gesture;

/// One line of a gesture.
struct Stroke {
  enum class Kind {
    kPassing,
    kGrab,
    kRelease,
    kGlide,  ///< The hand may stop, and let go, after a glide or a release.
  };

  std::string line;
  int ticks = 0;
  Kind kind = Kind::kPassing;
};

Stroke pause(double seconds) { return {script_line::wait(to_ticks(seconds)), to_ticks(seconds)}; }

/// Makes up one gesture after another. It knows nothing of the clip's length, so that a shorter
/// clip shows the start of a longer one.
class Hand {
 public:
  Hand(const GrabTargets& targets, std::uint32_t seed)
      : targets_(&targets), random_(seed, "auto") {}

  std::vector<Stroke> next_gesture() {
    strokes_.clear();
    switch (draw_gesture()) {
      case Gesture::kPluck: pluck(); break;
      case Gesture::kSwing: swing(); break;
      case Gesture::kTwirl: twirl(); break;
      case Gesture::kBrush: brush(); break;
      case Gesture::kLift: lift(); break;
      case Gesture::kShake: shake(); break;
      case Gesture::kDraw: draw(); break;
      case Gesture::kHem: hem(); break;
    }
    return strokes_;
  }

 private:
  /// Deals from a shuffled deck, so that all gestures come before any comes again.
  Gesture draw_gesture() {
    if (deck_.empty()) deck_ = targets_->gestures;
    int pick = random_.below(static_cast<int>(deck_.size()));
    if (deck_[pick] == last_) pick = (pick + 1) % static_cast<int>(deck_.size());
    last_ = deck_[pick];
    deck_.erase(deck_.begin() + pick);
    return last_;
  }

  void pluck() {
    grab(targets_->middles);
    const double side = wider_side();
    move({swung(side * random_.between(32, 48), 0.94)}, 0.35, Ease::kInOut);
    wait(random_.between(0.1, 0.22));
    let_go(Release::kDrop, {side * 26, -14});
  }

  void swing() {
    grab(targets_->tips);
    const double side = wider_side();
    const Vec2 high = swung(side * random_.between(42, 58), 0.66);
    move({swung(side * 20, 0.86), high}, 0.3, Ease::kInOut);
    wait(0.08);
    move({swung(side * 8, 0.74), swung(-side * random_.between(14, 22), 0.78)}, 0.12, Ease::kIn);
    let_go(Release::kThrow, {-side * 60, -26});
  }

  void twirl() {
    grab(targets_->tips);
    const double side = wider_side();
    const Vec2 centre = swung(side * 12, 0.62);
    const double radius = reach() * random_.between(0.2, 0.26);
    std::vector<Vec2> round;
    for (int step = 0; step < 8; ++step) {
      const Vec2 out = portable::direction(portable::radians(50 - 60.0 * step));
      round.push_back(centre + Vec2{side * out.x, out.y} * radius);
    }
    move(round, 0.45, Ease::kInOut);
    let_go(Release::kThrow, {side * 30, -24});
  }

  void brush() {
    const Rect& sweep = targets_->sweep;
    const bool rightwards = at_ ? at_->x < sweep.centre().x : random_.next() < 0.5;
    const auto point = [&](double across, double down) {
      return Vec2{mix(sweep.left, sweep.right, rightwards ? across : 1 - across),
                  mix(sweep.top, sweep.bottom, down)};
    };
    const double height = random_.between(0.25, 0.6);
    handle_ = nullptr;
    enter(point(0, height - 0.1));
    move({point(0.12, height), point(0.5, height + 0.3), point(1, height - 0.2)}, 0.55,
         Ease::kInOut);
  }

  void lift() {
    grab(targets_->middles);
    const double side = random_.sign();
    move({handle_->rest + Vec2{side * random_.between(0.05, 0.2), -0.8} * reach()}, 0.4,
         Ease::kOut);
    wait(random_.between(0.12, 0.25));
    let_go(Release::kDrop, {side * 30, -16});
  }

  void shake() {
    grab(targets_->middles);
    const Vec2 top = within_reach(handle_->rest + Vec2{0, -0.6 * reach()});
    const Vec2 bottom = mix(top, handle_->rest, 0.85);
    for (const Vec2 end : {top, bottom, top, bottom}) move({end}, 0.06, Ease::kInOut);
    move({mix(bottom, top, 0.8)}, 0.02, Ease::kIn);
    let_go(Release::kThrow, {20, -36});
  }

  void draw() {
    grab(targets_->tips);
    const double outwards = handle_->rest.x < targets_->bounds.centre().x ? -1 : 1;
    const Vec2 pull = Vec2{outwards * random_.between(0.15, 0.2), -0.1} * reach();
    move({handle_->rest + Vec2{pull.x * 0.7, pull.y * 0.3}, handle_->rest + pull}, 0.5,
         Ease::kInOut);
    wait(0.2);
    move({handle_->rest + Vec2{pull.x * 0.5, pull.y * 0.4}}, 0.12, Ease::kIn);
    let_go(Release::kThrow, {outwards * -50, -10});
  }

  void hem() {
    grab(targets_->middles);
    const double side = random_.sign();
    const auto point = [&](double x, double y) {
      return handle_->rest + Vec2{side * x, y} * reach();
    };
    move({point(0.13, -0.02), point(0, -0.035), point(-0.17, -0.05)}, 0.8, Ease::kInOut);
    let_go(Release::kDrop, {side * -30, -16});
  }

  /// Avoids the last two threads, which are still swinging.
  void grab(const std::vector<Handle>& handles) {
    handle_ = nullptr;
    const Handle* chosen = &handles[random_.below(static_cast<int>(handles.size()))];
    for (int draw = 0; draw < 6 && recently_used(*chosen); ++draw) {
      chosen = &handles[random_.below(static_cast<int>(handles.size()))];
    }
    recent_.insert(recent_.begin(), chosen->id.thread);
    recent_.resize(std::min<std::size_t>(recent_.size(), 2));
    enter(chosen->rest + Vec2{70, 50});
    const int ticks = pace(distance(at_.value_or(chosen->rest), chosen->rest), 0.3);
    strokes_.push_back({script_line::grab(chosen->id, ticks), ticks, Stroke::Kind::kGrab});
    at_ = chosen->rest;
    handle_ = chosen;
  }

  [[nodiscard]] bool recently_used(const Handle& handle) const {
    return std::find(recent_.begin(), recent_.end(), handle.id.thread) != recent_.end();
  }

  void enter(Vec2 point) {
    if (at_) return;
    at_ = targets_->bounds.grown(-1, -1).clamp(point);
    strokes_.push_back({script_line::move({&*at_, 1}, 0, Ease::kInOut)});
  }

  void move(const std::vector<Vec2>& through, double least_seconds, Ease ease) {
    std::vector<Vec2> points;
    double way = 0;
    for (const Vec2 wanted : through) {
      const Vec2 point = within_reach(wanted);
      way += distance(at_.value_or(point), point);
      at_ = point;
      points.push_back(point);
    }
    const int ticks = pace(way, least_seconds);
    strokes_.push_back({script_line::move(points, ticks, ease), ticks, Stroke::Kind::kGlide});
  }

  void wait(double seconds) { strokes_.push_back(pause(seconds)); }

  /// A hand carries on a little after it opens.
  void let_go(Release mode, Vec2 follow_through) {
    strokes_.push_back({script_line::release(mode), 0, Stroke::Kind::kRelease});
    handle_ = nullptr;
    move({at_.value_or(Vec2{}) + follow_through}, 0.2, Ease::kOut);
  }

  [[nodiscard]] double reach() const {
    double least = handle_->tethers.front().reach;
    for (const Tether& tether : handle_->tethers) least = std::min(least, tether.reach);
    return least;
  }

  /// The held node turned `degrees` from straight below its pin, at a share of its reach.
  [[nodiscard]] Vec2 swung(double degrees, double share) const {
    const Tether& tether = handle_->tethers.front();
    return tether.pin +
           portable::direction(portable::radians(90 - degrees)) * (tether.reach * share);
  }

  /// Towards the wider side of the picture, or either way from near its middle.
  double wider_side() {
    const double off_centre = handle_->rest.x - targets_->bounds.centre().x;
    const double chance = random_.sign();
    if (std::abs(off_centre) < 0.12 * targets_->bounds.width()) return chance;
    return off_centre < 0 ? 1 : -1;
  }

  /// The nearest point inside the bounds and every tether, by projecting onto each in turn.
  [[nodiscard]] Vec2 within_reach(Vec2 point) const {
    constexpr double kCurveMargin = 14;  // A curve swings a little wide of its points.
    const Rect bounds = targets_->bounds.grown(-kCurveMargin, -kCurveMargin);
    point = bounds.clamp(point);
    for (int round = 0; handle_ != nullptr && round < 40; ++round) {
      for (const Tether& tether : handle_->tethers) {
        const double d = distance(point, tether.pin);
        if (d > tether.reach) point = mix(tether.pin, point, tether.reach / d);
      }
      point = bounds.clamp(point);
    }
    return point;
  }

  int pace(double way, double least_seconds) {
    constexpr double kUnitsPerSecond = 780;
    return to_ticks((least_seconds + way / kUnitsPerSecond) * random_.between(0.92, 1.1));
  }

  const GrabTargets* targets_;
  Random random_;
  std::vector<Gesture> deck_;
  Gesture last_ = Gesture::kBrush;  // So that a clip opens with a grab.
  std::vector<int> recent_;
  std::vector<Stroke> strokes_;
  std::optional<Vec2> at_;
  const Handle* handle_ = nullptr;
};

/// Plays a gesture on from `world`. If `judged`, a gesture that leads the pointer out of bounds is
/// rejected, and the world stays as it was.
bool try_out(const Scene& scene, World& world, const std::vector<Stroke>& gesture, bool judged) {
  // In a huge scene, trials would take longer than a pointer near the edge is worth.
  constexpr double kMostWorkPerTick = 2e5;
  if (work_per_tick(scene.rig, scene.physics) > kMostWorkPerTick) return true;

  std::string lines;
  if (const std::optional<Vec2> pointer = world.pointer.position)
    lines = fmt::format("move to {} {} in 0s\n", pointer->x, pointer->y);
  for (const Stroke& stroke : gesture) lines += stroke.line;
  const Timeline timeline = compile(parse_script(std::move(lines), "the automatic drag"), scene);
  World tried = world;
  play(scene, tried, timeline);
  while (tried.tick < world.tick + timeline.end) {
    step(scene, tried);
    const std::optional<Vec2> pointer = tried.pointer.position;
    if (judged && pointer && !scene.figures.front().targets.bounds.contains(*pointer)) return false;
  }
  world = std::move(tried);
  world.player = PointerPlayer(scene.timeline);  // The gesture's own timeline ends here.
  return true;
}

/// Puts the gesture off, a little at a time, while it would chase a node out of bounds.
std::vector<Stroke> well_timed(std::vector<Stroke> gesture, double delay, const Scene& scene,
                               World& world) {
  constexpr int kMostTries = 10;
  constexpr double kSecondsATry = 0.15;
  gesture.insert(gesture.begin(), pause(delay));
  for (int tries = 1; !try_out(scene, world, gesture, tries < kMostTries); ++tries)
    gesture.front() = pause(delay += kSecondsATry);
  if (delay == 0) gesture.erase(gesture.begin());
  return gesture;
}

}  // namespace

Gestures make_up_gestures(const Scene& scene, const GestureRequest& request) {
  const int last = to_ticks(request.seconds - std::min(request.closing, 0.2 * request.seconds));
  const int needed = std::min(last, to_ticks(request.needed_until.value_or(request.seconds)) + 1);
  const GrabTargets& targets = scene.figures.front().targets;
  World world(scene);
  Hand hand(targets, request.seed);
  Gestures kept;
  bool ends_holding = false;
  std::string pending;
  bool holds = false;
  for (int planned = 0; planned <= needed && !targets.gestures.empty();) {
    const double delay = planned == 0 ? request.opening : 0;
    for (const auto& [line, ticks, kind] : well_timed(hand.next_gesture(), delay, scene, world)) {
      if ((planned += ticks) > last) break;
      pending += line;
      holds = kind == Stroke::Kind::kGrab || (holds && kind != Stroke::Kind::kRelease);
      if (kind != Stroke::Kind::kGlide && kind != Stroke::Kind::kRelease) continue;
      kept.lines += std::exchange(pending, "");
      kept.ticks = planned;
      ends_holding = holds;
    }
  }
  if (ends_holding) kept.lines += "release\n";
  return kept;
}

namespace script_line {

/// Two decimals read back as the same number of ticks.
std::string time(int ticks) { return fmt::format("{:.2f}s", to_seconds(ticks)); }

std::string point(Vec2 point) { return fmt::format("{:.1f} {:.1f}", point.x, point.y); }

std::string wait(int ticks) { return fmt::format("wait {}\n", time(ticks)); }

std::string move(std::span<const Vec2> through, int ticks, Ease ease) {
  std::vector<std::string> points(through.size());
  std::ranges::transform(through, points.begin(), point);
  const std::string pace =
      ticks == 0 ? "0s" : fmt::format("{} ease {}", time(ticks), row_of(kEases, ease).name);
  return fmt::format("move {} {} in {}\n", through.size() > 1 ? "through" : "to",
                     joined(points, ", "), pace);
}

std::string grab(NodeId id, int ticks) {
  return fmt::format("\ngrab thread {} node {} in {}\n", id.thread + 1, id.node, time(ticks));
}

std::string release(Release mode) {
  return fmt::format("release {}\n", row_of(kReleases, mode).name);
}

std::string linger(double seconds) { return fmt::format("linger {:.6f}s\n", seconds); }

}  // namespace script_line

}  // namespace letterstrings
