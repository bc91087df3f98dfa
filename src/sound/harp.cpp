// Turns what happens in a scene into notes. A thread's pitch is inversely proportional to its
// length, as a string's is, and is rounded to a pentatonic scale. That scale has no semitones, so
// notes that meet by chance do not clash. Hundreds of letters may move in a tick, so each kind of
// event is thinned, and a thirteenth voice damps the oldest. The harmony moves on by one chord for
// each shape or card that arrives, over a bass note, and a reveal brings it home.

#include "sound/harp.h"

#include <algorithm>

namespace letterstrings {
namespace {

using Heard = Happening::Kind;

/// C major's pentatonic scale from G3 to E6, in equal temperament. Lower notes are lost on a phone.
constexpr auto kScale =
    std::to_array<double>({196.00, 220.00, 261.63, 293.66, 329.63, 392.00, 440.00, 523.25, 587.33,
                           659.26, 783.99, 880.00, 1046.50, 1174.66, 1318.51});

struct Chord {
  double bass = 0;             ///< In hertz.
  std::array<int, 4> degrees;  ///< Of the scale, rising.
};

/// C, A minor, F with a ninth, and G with a sixth: all that the scale allows over those roots.
constexpr auto kChords = std::to_array<Chord>(
    {{65.41, {2, 5, 7, 9}}, {55.00, {1, 4, 6, 7}}, {87.31, {2, 6, 7, 10}}, {98.00, {3, 5, 8, 9}}});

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

/// A phone cannot play the fundamental, but its overtones let the ear supply that.
Note bass_note(double hertz, double level, double ring_seconds) {
  return {.length = samples_in(4 * ring_seconds),
          .attack = samples_in(0.008),
          .release = samples_in(1.5 * ring_seconds),
          .partials = {{{hertz, level, ring_seconds},
                        {2 * hertz, 0.6 * level, 0.8 * ring_seconds},
                        {3 * hertz, 0.36 * level, 0.6 * ring_seconds},
                        {4 * hertz, 0.2 * level, 0.5 * ring_seconds}}}};
}

/// A large drum, whose pitch falls as it dies.
Note drum(double level) {
  return {.length = samples_in(0.32),
          .attack = samples_in(0.003),
          .release = samples_in(0.16),
          .bend = 0.36,
          .partials = {{{104, level, 0.14}, {190, 0.5 * level, 0.05}, {420, 0.2 * level, 0.02}}}};
}

/// Swells for all of its length, and climbs an octave. It stops just short, so that a hit stands
/// out.
Note rise(double seconds, double hertz, double level, bool airy) {
  constexpr double kSteady = 99;  // Seconds.
  return {.length = samples_in(seconds - 0.03),
          .attack = samples_in(1.3 * seconds),
          .release = samples_in(0.05),
          .airy = airy,
          .bend = 2,
          .partials = {{{hertz, level, kSteady},
                        {1.5 * hertz, 0.6 * level, kSteady},
                        {2 * hertz, 0.4 * level, kSteady}}}};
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
  if (threads.count > 1 && scene.rig.weaves[threads.first] == scene.rig.weaves[threads.first + 1])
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
      add(drum(0.2), x);
      add(knock(165, 0.3, 0.13, /*airy=*/false), x);
      return add(knock(620, 0.22, 0.07, /*airy=*/true), x);
    case Heard::kMorphBegan:
      return add(breath(std::clamp(0.8 * to_seconds(happening.count), 0.25, 3.0)), x);
    // The run of a knit, or the breath of a morph, resolves into the next chord, unless a reveal is
    // about to do that.
    case Heard::kArrived:
      if (tick_ < reveal_tick_) return;
      ++chord_;
      return strum(0.14, 0.16);
    case Heard::kRevealComing: return rise_to_reveal(happening.count, x);
    case Heard::kRevealed:
      chord_ = 0;
      add(drum(0.55), x);
      add(string_note(12, 0.12, 0.7, 0.3), x, 0.09);
      return strum(0.16, 0.3);
    case Heard::kCaught:
      ++chord_;
      add(drum(0.3), x);
      return strum(0.12, 0.16);
    case Heard::kPulsed:
      // Pulses walk up and down the chord.
      if (is_due(happening.kind, 6)) {
        constexpr std::array kWalk = {0, 1, 2, 1, 3, 2};
        add(string_note(kChords[chord_ % kChords.size()].degrees[kWalk[pulses_++ % kWalk.size()]],
                        0.13, 0.12, 0.3),
            x);
      }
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

void Harp::strum(double level, double bass_level) {
  constexpr double kSecondsApart = 0.022;
  if (!is_due(Heard::kArrived, 6)) return;
  const Rect& shape = scene_->figures[figure_].subject;
  const auto& [bass, degrees] = kChords[chord_ % kChords.size()];
  add(bass_note(bass, bass_level, 0.65), shape.centre().x);
  // Every second round of the chords lies higher.
  const int lift = chord_ / kChords.size() % 2 == 0 ? 0 : 5;
  for (double i = 0; const int degree : degrees) {
    const double x = mix(shape.left, shape.right, (i + 0.5) / static_cast<double>(degrees.size()));
    add(string_note(degree + (i > 1 && degree + lift < std::ssize(kScale) ? lift : 0), level, 0.6,
                    0.35),
        x, kSecondsApart * i);
    ++i;
  }
}

void Harp::rise_to_reveal(int ticks, double x) {
  constexpr int kLeastTicks = 12;
  if (ticks < kLeastTicks) return;
  reveal_tick_ = tick_ + ticks;
  add(rise(to_seconds(ticks), 700, 0.11, /*airy=*/true), x);
  add(rise(to_seconds(ticks), kScale[0], 0.09, /*airy=*/false), x);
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
    // A note that bends would change its pitch with its length.
    const auto found =
        std::ranges::find(sounding_, 1.0, [&](std::size_t index) { return notes_[index].bend; });
    const auto damped = found == sounding_.end() ? sounding_.begin() : found;
    Note& oldest = notes_[*damped];
    oldest.length = static_cast<int>(damped_by - oldest.start);
    oldest.release = samples_in(kDampSeconds);
    sounding_.erase(damped);
  }
  sounding_.push_back(notes_.size());
  notes_.push_back(note);
}

}  // namespace letterstrings
