// Turns what happens in a scene into notes. A thread's pitch is inversely proportional to its
// length, as a string's is, and is rounded to a pentatonic scale. That scale has no semitones, so
// notes that meet by chance do not clash. Hundreds of letters may move in a tick, so each kind of
// event is thinned, and a thirteenth voice damps the oldest.

#include "sound/harp.h"

#include <algorithm>

namespace letterstrings {
namespace {

using Heard = Happening::Kind;

/// C major's pentatonic scale from G3 to E6, in equal temperament. Lower notes are lost on a phone.
constexpr auto kScale =
    std::to_array<double>({196.00, 220.00, 261.63, 293.66, 329.63, 392.00, 440.00, 523.25, 587.33,
                           659.26, 783.99, 880.00, 1046.50, 1174.66, 1318.51});

constexpr std::size_t kMostVoices = 12;

int samples_in(double seconds) { return static_cast<int>(to_samples(seconds)); }

/// A plucked string. Its overtones fade sooner, and are stronger the greater `brightness` is.
Note string_note(int degree, double level, double ring_seconds, double brightness) {
  constexpr double kAttackSeconds = 0.005;
  constexpr double kFadesLong = 5;  // By then it is 43 dB down.
  const double hertz = kScale[std::clamp<std::size_t>(degree, 0, kScale.size() - 1)];
  Note note{.length = samples_in(kFadesLong * ring_seconds),
            .attack = samples_in(kAttackSeconds),
            .release = samples_in(ring_seconds)};
  for (int overtone = 1; Partial & partial : note.partials) {
    partial = {hertz * overtone, level, ring_seconds / (0.4 + 0.6 * overtone)};
    level *= brightness;
    ++overtone;
  }
  return note;
}

/// A short knock, whose partials are in no harmony.
Note knock(double hertz, double level, double fade_seconds, bool airy) {
  constexpr double kAttackSeconds = 0.003;
  return {.length = samples_in(6 * fade_seconds),
          .attack = samples_in(kAttackSeconds),
          .release = samples_in(2 * fade_seconds),
          .airy = airy,
          .partials = {{{hertz, level, fade_seconds},
                        {1.47 * hertz, 0.55 * level, 0.7 * fade_seconds},
                        {2.09 * hertz, 0.25 * level, 0.5 * fade_seconds}}}};
}

/// Air that swells and dies away.
Note breath(double seconds) {
  constexpr double kLevel = 0.075;
  return {.length = samples_in(seconds),
          .attack = samples_in(0.45 * seconds),
          .release = samples_in(0.55 * seconds),
          .airy = true,
          .partials = {{{760, kLevel, 9}, {1690, 0.6 * kLevel, 9}, {2830, 0.3 * kLevel, 9}}}};
}

double thread_length(const Scene& scene, int thread) {
  const auto [first, count] = scene.rig.threads[thread];
  double sum = 0;
  for (int node = first + 1; node < first + count; ++node)
    sum += distance(scene.hanging[node - 1], scene.hanging[node]);
  return sum;
}

/// The length that sounds, as a share of the longest that can. A rope sounds from its farther pin
/// to the hand. A cloth's threads are all alike, so they count as ever shorter towards the right.
double sounding_share(const Scene& scene, NodeId id) {
  const Range threads = scene.figure_of(id).threads;
  const Range nodes = scene.rig.threads[id.thread];
  if (threads.count > 1 && scene.rig.bodies[threads.first] == scene.rig.bodies[threads.first + 1])
    return 1 - 0.72 * (id.thread - threads.first) / (threads.count - 1);
  double longest = 1e-9;
  for (const int thread : threads.each()) longest = std::max(longest, thread_length(scene, thread));
  const double share = thread_length(scene, id.thread) / longest;
  if (!scene.rig.pinned(nodes.end() - 1)) return share;
  return share * std::max(id.node, nodes.count - 1 - id.node) / (nodes.count - 1);
}

}  // namespace

void Harp::hear(int tick, int figure, std::span<const Happening> happenings) {
  tick_ = tick;
  figure_ = figure;
  for (const Happening& happening : happenings) play(happening);
}

std::vector<Note> Harp::notes() const {
  std::vector<Note> sorted = notes_;
  std::ranges::stable_sort(sorted, {}, &Note::start);
  return sorted;
}

void Harp::play(const Happening& happening) {
  const double x = happening.x;
  switch (happening.kind) {
    case Heard::kLetGo: return pluck_thread(happening, 1);
    case Heard::kBrushed:
      if (happening.speed > 1.5 && is_due(happening.kind, 5)) pluck_thread(happening, 0.55);
      return;
    case Heard::kUnravelled: return follow_run(unravelling_, happening, /*rises=*/false);
    case Heard::kKnitted: return follow_run(knitting_, happening, /*rises=*/true);
    case Heard::kLanded: return patter(happening);
    case Heard::kSnapped:
      if (is_due(happening.kind, 3))
        add(knock(random_.between(1100, 1700), 0.4, 0.022, /*airy=*/true), x);
      return;
    case Heard::kBurst:
      if (!is_due(happening.kind, 6)) return;
      add(knock(165, 0.5, 0.13, /*airy=*/false), x);
      return add(knock(620, 0.22, 0.07, /*airy=*/true), x);
    case Heard::kMorphBegan:
      return add(breath(std::clamp(0.8 * to_seconds(happening.count), 0.25, 3.0)), x);
    // The run of a knit, or the breath of a morph, resolves into a chord of C major.
    case Heard::kArrived: return strum({2, 5, 7, 9}, 0.15);
    case Heard::kRevealed: return strum({2, 5, 7, 9, 10, 12}, 0.16);
    case Heard::kCaught:
      // A thud, and the two threads. Their notes climb from card to card.
      add(knock(150, 0.42, 0.07, /*airy=*/false), x);
      add(string_note(2 + happening.count % 5, 0.2, 0.4, 0.45), x);
      return add(string_note(5 + happening.count % 5, 0.13, 0.4, 0.4), x, 0.035);
    case Heard::kPulsed:
      if (is_due(happening.kind, 6)) add(string_note(2, 0.13, 0.09, 0.3), x);
      return;
  }
}

void Harp::pluck_thread(const Happening& happening, double loudness) {
  constexpr int kLeastTicksApart = 14;
  constexpr double kFullSpeed = 16;  // Units a tick.
  const auto [last, fresh] = plucked_ticks_.try_emplace(happening.node.thread, tick_);
  if (!fresh && happening.kind == Heard::kBrushed && tick_ - last->second < kLeastTicksApart)
    return;
  last->second = tick_;
  const double hertz = kScale[1] / std::max(sounding_share(*scene_, happening.node), 0.01);
  const auto nearest = std::ranges::min_element(
      kScale, {}, [&](double each) { return std::max(each / hertz, hertz / each); });
  const double force = std::sqrt(std::min(happening.speed / kFullSpeed, 1.0));
  add(string_note(static_cast<int>(nearest - kScale.begin()), loudness * mix(0.08, 0.3, force),
                  0.55, mix(0.3, 0.55, force)),
      happening.x);
}

void Harp::follow_run(Run& run, const Happening& happening, bool rises) {
  constexpr int kLeastTicksApart = 7;
  constexpr int kLowest = 3;
  constexpr int kHighest = 12;
  const Figure& figure = scene_->figures[figure_];
  if (run.figure != figure_ || run.cells >= figure.cells.count) run = {figure_};
  run.cells += happening.count;
  const int rows = scene_->marks[figure.cells.end() - 1].row + 1;
  const bool has_row =
      run.cells_heard == 0 || (run.cells - run.cells_heard) * rows >= figure.cells.count;
  if (!has_row || !is_due(happening.kind, kLeastTicksApart)) return;
  run.cells_heard = run.cells;
  const double done = std::min(static_cast<double>(run.cells) / figure.cells.count, 1.0);
  add(string_note(round_to_int(mix(kLowest, kHighest, rises ? done : 1 - done)), 0.13, 0.24, 0.28),
      happening.x);
}

/// One tap stands for many letters, and comes the likelier and louder the more have landed.
void Harp::patter(const Happening& happening) {
  const double crowd = std::min(std::sqrt(static_cast<double>(happening.count)) / 5, 1.0);
  if (random_.next() > mix(0.3, 0.9, crowd)) return;
  const double hertz = random_.between(900, 2100);
  const double level = mix(0.035, 0.1, crowd) * random_.between(0.5, 1);
  const double scatter = random_.centred() * 0.5 * scene_->figures[figure_].subject.width();
  add(knock(hertz, level, 0.011, /*airy=*/false), happening.x + scatter, 0.008 * random_.next());
}

void Harp::strum(std::initializer_list<int> degrees, double level) {
  constexpr double kSecondsApart = 0.022;
  if (!is_due(Heard::kArrived, 6)) return;
  const Rect& shape = scene_->figures[figure_].subject;
  for (double i = 0; const int degree : degrees) {
    const double x = mix(shape.left, shape.right, (i + 0.5) / static_cast<double>(degrees.size()));
    add(string_note(degree, level, 0.6, 0.35), x, kSecondsApart * i++);
  }
}

bool Harp::is_due(Happening::Kind kind, int ticks) {
  const auto [last, fresh] = last_ticks_.try_emplace(kind, tick_);
  if (!fresh && tick_ - last->second < ticks) return false;
  last->second = tick_;
  return true;
}

void Harp::add(Note note, double x, double delay_seconds) {
  constexpr double kWidestPan = 0.75;  // Sound from one side alone is tiring in headphones.
  constexpr double kDampSeconds = 0.12;
  const Rect& stage = scene_->figures[figure_].extent;
  note.pan = kWidestPan * std::clamp(2 * (x - stage.centre().x) / stage.width(), -1.0, 1.0);
  // What a tick shows has happened since the one before.
  note.start =
      std::llround(std::max(tick_ - 0.5, 0.0) * samples_a_tick_) + to_samples(delay_seconds);
  const std::int64_t damped_by = note.start + to_samples(kDampSeconds);
  std::erase_if(sounding_, [&](std::size_t index) { return notes_[index].end() <= damped_by; });
  if (sounding_.size() == kMostVoices) {
    Note& oldest = notes_[sounding_.front()];
    oldest.length = static_cast<int>(damped_by - oldest.start);
    oldest.release = samples_in(kDampSeconds);
    sounding_.erase(sounding_.begin());
  }
  sounding_.push_back(notes_.size());
  notes_.push_back(note);
}

}  // namespace letterstrings
