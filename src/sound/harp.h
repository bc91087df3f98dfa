#pragma once

/// Turns what happens in a clip into notes. The threads are its strings.

#include <map>
#include <span>
#include <vector>

#include "base/random.h"
#include "scene/happening.h"
#include "scene/scene.h"
#include "sound/note.h"

namespace letterstrings {

class Harp {
 public:
  /// The scene must outlive the harp. A tick lasts `samples_a_tick`.
  Harp(const Scene& scene, double samples_a_tick)
      : scene_(&scene), samples_a_tick_(samples_a_tick), random_(scene.seed, "harp") {}

  /// Ticks must come in order. `figure` is the one that is there.
  void hear(int tick, int figure, std::span<const Happening> happenings);

  /// In the order of their starts.
  [[nodiscard]] std::vector<Note> notes() const;

 private:
  /// A run of notes that follows the rows of a shape.
  struct Run {
    int figure = -1;
    int cells = 0;        ///< So far.
    int cells_heard = 0;  ///< Up to its last note.
  };

  void play(const Happening& happening);
  void pluck_thread(const Happening& happening, double loudness);
  void follow_run(Run& run, const Happening& happening, bool rises);
  void patter(const Happening& happening);
  /// Plays the present chord.
  void strum(double level, double bass_level);
  void rise_to_reveal(int ticks, double x);

  /// Whether so many ticks have passed since a sound of this kind was last let through. If so, this
  /// one is.
  bool is_due(Happening::Kind kind, int ticks);
  /// Starts the note now, and ends the oldest if too many are sounding.
  void add(Note note, double x, double delay_seconds = 0);

  const Scene* scene_;
  double samples_a_tick_;
  Random random_;
  int tick_ = 0;
  int figure_ = 0;
  std::map<Happening::Kind, int> last_ticks_;
  std::map<int, int> plucked_ticks_;  ///< By thread.
  std::size_t chord_ = 0;             ///< How many have gone by since the harmony was at home.
  std::size_t pulses_ = 0;
  int reveal_tick_ = 0;  ///< That of the last reveal to have a rise.
  Run unravelling_;
  Run knitting_;
  std::vector<Note> notes_;
  std::vector<std::size_t> sounding_;  ///< Among the notes, the oldest first.
};

}  // namespace letterstrings
