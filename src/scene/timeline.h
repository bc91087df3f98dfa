#pragma once

#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "base/error.h"
#include "base/geometry.h"
#include "base/timing.h"
#include "physics/pointer.h"
#include "scene/side.h"
#include "spec/caption_text.h"
#include "spec/card.h"

/// What a script compiles to: all that happens in a clip, in ticks.
namespace letterstrings {

/// A row of a recording.
struct Sample {
  double time = 0;  ///< Seconds.
  std::optional<Vec2> position;
  bool down = false;
  bool states_button = false;  ///< False if its cell for the button was empty.
  int line = 0;
  std::optional<NodeId> held{};  ///< The node that was in hand, among its own figure's threads.
  /// How far down its thread that node was, from 0 to 1.
  std::optional<double> held_share{};
};

using Samples = std::shared_ptr<const std::vector<Sample>>;

/// The last tick at which a recording's pointer may be present.
int last_tick_of(std::span<const Sample> samples);

/// A recording's pointer at a tick; none before its first row.
std::optional<Sample> sample_at(std::span<const Sample> samples, int tick);

/// A node of a thread, by its place in the thread and by its index among all nodes.
struct ThreadNode {
  NodeId id;
  int index = 0;
};

/// One thing that the pointer does. A motion shows from the tick after its start, and arrives at
/// its end. Between moves, the pointer stays as it is.
struct PointerMove {
  struct To {
    Vec2 point;
  };
  struct By {
    Vec2 offset;
  };
  struct Through {
    std::vector<Vec2> points;
  };
  /// Cuts whatever it crosses from the first point on.
  struct Slash {
    std::vector<Vec2> points;
  };
  /// Glides to a node, following it as it moves, and takes it.
  struct Grab {
    ThreadNode node;
  };
  struct Replay {
    Samples samples;
    std::string file{};  ///< For messages; empty if the recording is the drag file itself.
    Range threads{};     ///< Those of the figure that is on the stage at the time.
  };
  struct Leave {};

  /// A `PointerAction` presses, lets go, stiffens or resets where the pointer is.
  std::variant<To, By, Through, Slash, Grab, Replay, Leave, PointerAction> what;
  Span span;
  Ease ease = Ease::kInOut;
  int line = 0;
};

/// A change to a figure. It starts on the tick after its span does.
struct TimedEffect {
  struct Unravel {
    std::optional<int> thread;  ///< The one that takes the whole shape; if none, all share it.
  };
  struct Crumble {};
  struct Burst {
    std::optional<Vec2> centre;  ///< If none, the shape's middle.
  };
  struct Morph {};
  struct Knit {};
  struct DrawIn {};
  struct Clear {};
  struct Cut {
    ThreadNode below;
  };

  std::variant<Unravel, Crumble, Burst, Morph, Knit, DrawIn, Clear, Cut> what;
  Span span;
  int figure = 0;  ///< The figure that it acts on, or that it brings in.
  std::optional<Ease> ease;
  std::optional<Side> from;  ///< None for the effect's own way.
};

struct CameraMove {
  enum class To {
    /// The fitted view of a figure that arrives during the span, or that a reset brings.
    kArrival,
    kFitted,
    kAim,
  };

  To to = To::kFitted;
  Span span;
  int figure = 0;
  std::optional<Vec2> point;  ///< Where it is aimed; with none, it closes in on the shape.
  double zoom = 1;
  int line = 0;
  int column = 0;
  Ease ease = Ease::kInOut;
  bool is_end_card = false;  ///< The figure is revealed, and is framed without its threads.
  /// For a figure that is knitted, the side on which that starts. The camera watches it from close
  /// by.
  std::optional<Side> knits_from{};
  /// If set, it replaces the zoom: this many stage units fill the width that the page leaves free.
  std::optional<double> width{};
};

/// A change of the caption or of the header.
struct CaptionChange {
  int text = 0;  ///< An index into `ChangingWords::texts`; -1 for none.
  Span span;
  /// Whether the span says how long the caption takes to come; else it takes the usual time.
  bool is_timed = false;
  int line = 0;
  Ease ease = Ease::kInOut;
};

struct ChangingWords {
  std::vector<CaptionText> texts;  ///< Each different one.
  std::vector<CaptionChange> changes;
};

/// A card, and its ticks.
struct CardCue {
  static constexpr int kNever = std::numeric_limits<int>::max() / 2;
  static constexpr int kTicksToCatch = 26;  ///< From its cue, unless it waits for a beat.
  static constexpr int kTicksToRest = 44;   ///< From the catch.
  static constexpr int kTicksToLeave = 42;

  Card card;
  int caught = 0;       ///< When its threads stop its fall. The other entrances keep the same time.
  int leaves = kNever;  ///< When its first thread is cut.
};

/// A pulse every so many ticks, until `end`.
struct Pulses {
  double first = 0;  ///< In ticks, which for beats need not be whole.
  double period = 1;
  int end = std::numeric_limits<int>::max();
};

struct SpotlightChange {
  int tick = 0;
  std::vector<int> entries;  ///< For each figure; -1 for none.
};

struct Timeline {
  std::string source;  ///< The script's file, for messages.
  std::vector<PointerMove> pointer;
  std::vector<TimedEffect> effects;  ///< In the order of their starts, as are the other lists.
  std::vector<CameraMove> camera;
  ChangingWords captions;
  ChangingWords headers;
  std::vector<CardCue> cards;
  std::vector<SpotlightChange> spotlights;
  std::set<int> pulse_ticks;
  std::vector<Pulses> pulse_runs;  ///< They do not overlap.
  std::vector<Span> shakes;
  std::vector<Span> reveals;
  /// For each figure so far, how far its letters have given way to its artwork, from 0 to 1.
  std::vector<Track<double>> revealed = {Track(0.0)};
  /// The figures that arrive only to be revealed, each with the tick until which it shows no
  /// threads.
  std::map<int, int> threadless;
  std::vector<Span> recolorings;  ///< When a key changes, or artwork is revealed.
  /// The script's lines whose gestures are made up. A press that misses in one earns no warning.
  std::set<int> improvised_lines;
  Diagnostics diagnostics;
  int pointer_end = 0;  ///< The last tick with a pointer.
  int end = 0;          ///< The tick at which all is over.
  bool starts_empty = false;
  bool opens_on_card =
      false;  ///< It has no shape of the user's, and shows a card before any other.

  [[nodiscard]] bool pulses_at(int tick) const;
};

}  // namespace letterstrings
