#include "motion/player.h"

#include <algorithm>
#include <utility>

namespace letterstrings {
namespace {

using Action = PointerAction::Type;

/// Where a grab starts, from its node, if the pointer was away.
constexpr Vec2 kEntryOffset{40, 50};

/// The node of a figure's `threads` that stands for the one that a row of a recording held.
std::optional<NodeId> node_for(const Sample& sample, Range threads, const Rig& rig) {
  if (!sample.held || threads.count == 0) return std::nullopt;
  const int thread = threads.first + std::min(sample.held->thread, threads.count - 1);
  const int last = rig.threads[thread].count - 1;
  if (!sample.held_share) return NodeId{thread, std::min(sample.held->node, last)};
  // On a shorter thread, a node near the top must not become the pinned one.
  const int least = std::min({sample.held->node, 1, last});
  return NodeId{thread, std::max(round_to_int(*sample.held_share * last), least)};
}

}  // namespace

Curve::Curve(std::vector<Vec2> through) : samples_{through.front()}, lengths_{0} {
  const auto same = [](Vec2 a, Vec2 b) { return distance(a, b) < 1e-9; };
  through.erase(std::unique(through.begin(), through.end(), same), through.end());
  const std::size_t count = through.size();
  // A curve of very many points needs few samples between them.
  const int steps = static_cast<int>(std::clamp<std::size_t>(1'000'000 / count, 1, 64));
  for (std::size_t i = 0; i + 1 < count; ++i) {
    const Vec2 b = through[i];
    const Vec2 c = through[i + 1];
    const Vec2 a = i > 0 ? through[i - 1] : b * 2 - c;  // The ends carry straight on.
    const Vec2 d = i + 2 < count ? through[i + 2] : c * 2 - b;
    const double ab = std::sqrt(distance(a, b));
    const double bc = std::sqrt(distance(b, c));
    const double cd = std::sqrt(distance(c, d));
    for (int step = 1; step <= steps; ++step) {
      // The Barry-Goldman pyramid, with t counted from b.
      const double t = bc * step / steps;
      const Vec2 middle = mix(b, c, t / bc);
      const Vec2 early = mix(mix(a, b, (ab + t) / ab), middle, (ab + t) / (ab + bc));
      const Vec2 late = mix(middle, mix(c, d, (t - bc) / cd), t / (bc + cd));
      const Vec2 point = step == steps ? c : mix(early, late, t / bc);
      lengths_.push_back(lengths_.back() + distance(samples_.back(), point));
      samples_.push_back(point);
    }
  }
}

Vec2 Curve::at(double share) const {
  const double along = share * lengths_.back();
  const auto after = std::upper_bound(lengths_.begin(), lengths_.end(), along);
  if (after == lengths_.end()) return samples_.back();
  const auto i = after - lengths_.begin();
  return mix(samples_[i - 1], samples_[i], (along - lengths_[i - 1]) / (*after - lengths_[i - 1]));
}

PointerInput PointerPlayer::next(const Simulation& solver) {
  if (++tick_ > timeline_->pointer_end) return {};
  input_ = {.position = position_};
  for (; current_ < timeline_->pointer.size(); ++current_, begun_ = false) {
    const PointerMove& move = timeline_->pointer[current_];
    const auto [start, end] = move.span;
    if (tick_ < start) break;
    Moment now{move, solver, !std::exchange(begun_, true), tick_ >= end};
    if (tick_ > start || start == end)
      now.progress = eased(move.ease, start == end ? 1 : (tick_ - start) / double(end - start));
    std::visit([&](const auto& what) { play(what, now); }, move.what);
    if (!now.ends) break;
  }
  input_.down = down_;
  return input_;
}

void PointerPlayer::play(const PointerMove::To& to, const Moment& now) {
  if (now.begins) from_ = position_.value_or(to.point);
  if (now.progress) go_to(mix(from_, to.point, *now.progress));
}

void PointerPlayer::play(const PointerMove::By& by, const Moment& now) {
  if (now.begins) from_ = position_.value_or(by.offset);
  if (now.progress) go_to(from_ + by.offset * *now.progress);
}

void PointerPlayer::play(const PointerMove::Through& through, const Moment& now) {
  if (now.begins) {
    std::vector<Vec2> points = through.points;
    points.insert(points.begin(), position_.value_or(through.points.front()));
    curve_ = Curve(std::move(points));
  }
  if (now.progress) go_to(curve_.at(*now.progress));
}

void PointerPlayer::play(const PointerMove::Slash& slash, const Moment& now) {
  if (now.begins) {
    let_go();
    from_ = position_.value_or(slash.points.front());
    // The way there is no part of the curve, or it would bend the cut.
    curve_ = Curve(slash.points);
    const double lead = distance(from_, slash.points.front());
    blade_from_ = std::min(lead / std::max(lead + curve_.length(), 1e-9), 0.9);
    travelled_ = 0;
  }
  if (!now.progress) return;
  if (*now.progress < blade_from_)
    return go_to(mix(from_, curve_.at(0), *now.progress / blade_from_));
  const double along = (*now.progress - blade_from_) / (1 - blade_from_);
  // A tick may span a bend, so the blade is given a few points.
  for (int i = 0; i <= 4; ++i) input_.blade.push_back(curve_.at(mix(travelled_, along, i / 4.0)));
  go_to(curve_.at(travelled_ = along));
}

void PointerPlayer::play(const PointerMove::Grab& grab, const Moment& now) {
  const Vec2 node = now.solver.positions()[grab.node.index];
  if (now.begins) {
    let_go();
    last_seen_ = node;
    from_ = position_.value_or(node + kEntryOffset);
  }
  if (!now.progress) return;
  // The pointer aims where the node is about to be, so that taking the node does not jerk it back.
  go_to(mix(from_, node * 2 - std::exchange(last_seen_, node), *now.progress));
  input_.aimed_at = grab.node.id.thread;
  if (now.ends) play({.type = Action::kPress, .line = now.move.line, .node = grab.node.id}, now);
}

/// A press that names its node takes it wherever it is. Only the next tick can see where that was.
/// If it was out of the pointer's reach, the rest of the drag is shifted to it, so a recording on
/// the threads that it was made on is never shifted at all.
void PointerPlayer::play(const PointerMove::Replay& replay, const Moment& now) {
  if (now.begins) {
    let_go();
    left_ = std::exchange(position_, std::nullopt).has_value() || left_;
    shift_ = {};
    named_press_.reset();
  }
  const Simulation& solver = now.solver;
  const std::optional<NodeId> held = solver.held();
  if (const std::optional<Vec2> pressed = std::exchange(named_press_, {}); pressed && held) {
    const Vec2 gap = solver.positions()[solver.rig().index(*held)] - *pressed;
    const Vec2 shift = length(gap) < solver.physics().grab_radius ? Vec2{} : gap;
    if (std::exchange(shift_, shift) != shift) left_ = true;
  }
  const std::optional<Sample> sample = sample_at(*replay.samples, tick_ - now.move.span.start);
  if (!sample) return;
  if (!sample->position) shift_ = {};
  go_to(sample->position ? std::optional(*sample->position + shift_) : std::nullopt);
  const PointerAction action{.type = sample->down ? Action::kPress : Action::kRelease,
                             .line = sample->line,
                             .node = node_for(*sample, replay.threads, solver.rig()),
                             .file = replay.file};
  if (sample->down && !down_ && action.node) named_press_ = sample->position;
  play(action, now);
}

void PointerPlayer::play(const PointerMove::Leave& /*leave*/, const Moment& /*now*/) {
  position_.reset();  // From the next tick on.
  left_ = true;
  let_go();
}

void PointerPlayer::play(const PointerAction& action, const Moment& /*now*/) {
  if (action.type == Action::kRelease) return let_go(action.release);
  if (action.type == Action::kPress && std::exchange(down_, true)) return;
  if (action.type == Action::kReset) down_ = false;
  input_.actions.push_back(action);
}

void PointerPlayer::go_to(std::optional<Vec2> position) {
  input_.position = position_ = position;
  input_.arrives = input_.arrives || std::exchange(left_, false);
}

void PointerPlayer::let_go(std::optional<Release> mode) {
  if (std::exchange(down_, false))
    input_.actions.push_back({.type = Action::kRelease, .release = mode});
}

namespace {

/// Ticks that a value takes from 0 to 1, and from 1 to 0.
struct Pace {
  int rising;
  int falling;
};

void ease(double& value, bool rises, Pace pace) {
  value = std::clamp(value + (rises ? 1.0 / pace.rising : -1.0 / pace.falling), 0.0, 1.0);
}

}  // namespace

void show_at_once(Cursor& cursor, const PointerInput& pointer) {
  cursor.leaving = false;
  if (!pointer.position) return;
  cursor.position = *pointer.position;
  cursor.opacity = 1;
  cursor.pressure = pointer.down ? 1 : 0;
}

void follow(Cursor& cursor, const PointerInput& pointer, std::optional<NodeId> held) {
  // A cursor that still shows when the pointer comes back elsewhere fades out first, and quickly.
  cursor.leaving = pointer.position && cursor.opacity > 0 && (cursor.leaving || pointer.arrives);
  const bool shows = pointer.position && !cursor.leaving;
  if (shows) cursor.position = *pointer.position;
  ease(cursor.opacity, shows, {.rising = 6, .falling = cursor.leaving ? 4 : 12});
  ease(cursor.pressure, pointer.down, {.rising = 4, .falling = 4});
  if (held && held->thread != cursor.lit_thread) {
    cursor.lit_thread = held->thread;
    cursor.light = 0;
  }
  ease(cursor.light, held.has_value(), {.rising = 6, .falling = 20});
}

}  // namespace letterstrings
