#include "script/improviser.h"

#include <algorithm>

#include "base/portable_math.h"
#include "base/random.h"
#include "base/timing.h"
#include "script/script_writer.h"

namespace letterstrings {
namespace {

using Gesture = GrabTargets::Gesture;

using Type = Command::Type;

Command pause(double seconds) {
  return {.type = Type::kWait, .seconds = to_seconds(to_ticks(seconds))};
}

/// The hand may stop, and let go, after a move or a release.
bool is_resting_point(const Command& command) {
  return command.type == Type::kRelease || (!command.points.empty() && command.seconds > 0);
}

/// Makes up one gesture after another. It knows nothing of the clip's length, so that a shorter
/// clip shows the start of a longer one.
class Hand {
 public:
  Hand(const GrabTargets& targets, std::uint32_t seed)
      : targets_(&targets), random_(seed, "auto") {}

  std::vector<Command> next_gesture() {
    commands_.clear();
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
    return commands_;
  }

 private:
  /// Deals from a shuffled deck, so that all gestures come before any comes again.
  Gesture draw_gesture() {
    if (deck_.empty()) deck_ = targets_->gestures;
    int card = random_.below(static_cast<int>(deck_.size()));
    if (deck_[card] == last_) card = (card + 1) % static_cast<int>(deck_.size());
    last_ = deck_[card];
    deck_.erase(deck_.begin() + card);
    return last_;
  }

  void pluck() {
    grab(targets_->middles);
    const double side = roomy_side();
    move({swung(side * random_.between(32, 48), 0.94)}, 0.35, Ease::kInOut);
    wait(random_.between(0.1, 0.22));
    let_go(Release::kDrop, {side * 26, -14});
  }

  void swing() {
    grab(targets_->tips);
    const double side = roomy_side();
    const Vec2 high = swung(side * random_.between(42, 58), 0.66);
    move({swung(side * 20, 0.86), high}, 0.3, Ease::kInOut);
    wait(0.08);
    move({swung(side * 8, 0.74), swung(-side * random_.between(14, 22), 0.78)}, 0.12, Ease::kIn);
    let_go(Release::kThrow, {-side * 60, -26});
  }

  void twirl() {
    grab(targets_->tips);
    const double side = roomy_side();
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
    commands_.push_back({.type = Type::kGrab,
                         .seconds = to_seconds(ticks),
                         .thread = {chosen->id.thread + 1.0},
                         .node = {double(chosen->id.node)}});
    at_ = chosen->rest;
    handle_ = chosen;
  }

  [[nodiscard]] bool recently_used(const Handle& handle) const {
    return std::find(recent_.begin(), recent_.end(), handle.id.thread) != recent_.end();
  }

  void enter(Vec2 point) {
    if (at_) return;
    at_ = targets_->bounds.grown(-1, -1).clamp(point);
    commands_.push_back({.type = Type::kMoveTo, .points = {as_written(*at_)}});
  }

  void move(const std::vector<Vec2>& through, double least_seconds, Ease ease) {
    Command command{.type = through.size() > 1 ? Type::kMoveThrough : Type::kMoveTo, .ease = ease};
    double way = 0;
    for (const Vec2 wanted : through) {
      const Vec2 point = within_reach(wanted);
      way += distance(at_.value_or(point), point);
      at_ = point;
      command.points.push_back(as_written(point));
    }
    command.seconds = to_seconds(pace(way, least_seconds));
    commands_.push_back(std::move(command));
  }

  void wait(double seconds) { commands_.push_back(pause(seconds)); }

  /// A hand carries on a little after it opens.
  void let_go(Release mode, Vec2 follow_through) {
    commands_.push_back({.type = Type::kRelease, .release = mode});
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
  double roomy_side() {
    const double off_centre = handle_->rest.x - targets_->bounds.centre().x;
    const double chance = random_.sign();
    if (std::abs(off_centre) < 0.12 * targets_->bounds.width()) return chance;
    return off_centre < 0 ? 1 : -1;
  }

  /// The nearest point inside the bounds and every tether, by projecting onto each in turn.
  [[nodiscard]] Vec2 within_reach(Vec2 point) const {
    constexpr double kCurveRoom = 14;  // A curve swings a little wide of its points.
    const Rect bounds = targets_->bounds.grown(-kCurveRoom, -kCurveRoom);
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
  std::vector<Command> commands_;
  std::optional<Vec2> at_;
  const Handle* handle_ = nullptr;
};

/// Puts the gesture off, a little at a time, while it would chase a node out of bounds.
std::vector<Command> well_timed(std::vector<Command> gesture, double delay,
                                const GestureRequest& request) {
  constexpr int kMostTries = 10;
  gesture.insert(gesture.begin(), pause(delay));
  for (int tries = 1;
       !request.try_out(gesture, tries == kMostTries ? Trial::kAcceptAnyway : Trial::kJudge);
       ++tries) {
    gesture.front() = pause(delay += 0.15);
  }
  if (delay == 0) gesture.erase(gesture.begin());
  return gesture;
}

}  // namespace

std::vector<Command> improvise(const GrabTargets& targets, const GestureRequest& request) {
  const int last = to_ticks(request.seconds - std::min(request.closing, 0.2 * request.seconds));
  const int needed = std::min(last, to_ticks(request.needed_until.value_or(request.seconds)) + 1);
  std::vector<Command> script;
  std::size_t kept = 0;
  int now = 0;
  Hand hand(targets, request.seed);
  for (int planned = 0; planned <= needed && !targets.gestures.empty();) {
    for (const Command& command :
         well_timed(hand.next_gesture(), planned == 0 ? request.opening : 0, request)) {
      planned += to_ticks(command.seconds);
      if (planned > last) break;
      script.push_back(command);
      if (!is_resting_point(command)) continue;
      kept = script.size();
      now = planned;
    }
  }
  script.resize(kept);
  const auto button = std::find_if(script.rbegin(), script.rend(), [](const Command& command) {
    return command.type == Type::kGrab || command.type == Type::kRelease;
  });
  if (button != script.rend() && button->type == Type::kGrab)
    script.push_back({.type = Type::kRelease});
  script.push_back({.type = Type::kLinger, .seconds = request.seconds - to_seconds(now)});
  return script;
}

}  // namespace letterstrings
