#pragma once

#include <array>
#include <memory>
#include <vector>

#include "base/pointer.h"
#include "base/shape_request.h"

namespace letterstrings {

enum class Ease { kLinear, kIn, kOut, kInOut };

inline constexpr std::array<Named<Ease>, 4> kEases = {
    {{"linear", Ease::kLinear}, {"in", Ease::kIn}, {"out", Ease::kOut}, {"in-out", Ease::kInOut}}};

/// For `t` from 0 to 1.
constexpr double eased(Ease ease, double t) {
  switch (ease) {
    case Ease::kLinear: return t;
    case Ease::kIn: return t * t;
    case Ease::kOut: return t * (2 - t);
    case Ease::kInOut: break;
  }
  return smoothstep(t);
}

/// A thread or a node, by its number or by how far along it is; or a thread by its phrase.
struct Pick {
  double value = 0;
  bool percent = false;
  int column = 0;
  std::optional<std::string> phrase;
};

/// How a command's time is to be read.
struct TimeForm {
  bool in_beats = false;
  bool is_moment = false;  ///< It says when the command ends, and not how long it takes.
};

/// A text or a value as a script has it.
struct Argument {
  std::string text;
  Place place;
};

/// A row of a recording.
struct Sample {
  double time = 0;
  std::optional<Vec2> position;
  bool down = false;
  bool states_button = false;
  int line = 0;
};

/// One line of a script, or a whole recording.
struct Command {
  enum class Type {
    kWait,
    kGrab,
    kPress,
    kRelease,
    kLeave,
    kStiffness,
    kReset,
    kLinger,
    kRepeat,
    kEnd,
    kMoveTo,
    kMoveBy,
    kMoveThrough,
    kPlay,
    kStartEmpty,
    kUnravel,
    kCrumble,
    kBurst,
    kMorph,
    kKnit,
    kCutThread,
    kCutThrough,
    kTempo,
    kCaption,
    kCamera,
    kCameraBack,
    kSet,
    kReveal,
    kImprovise,
  };

  Type type = Type::kWait;
  int line = 0;
  int column = 0;
  double seconds = 0;  ///< Or beats, if `time_form` says so.
  TimeForm time_form;
  Ease ease = Ease::kInOut;
  std::vector<Vec2> points;
  Pick thread;
  Pick node;
  int count = 0;  ///< Of repeats, or of passes.
  std::optional<Release> release;
  std::shared_ptr<const std::vector<Sample>> samples;
  std::shared_ptr<const ShapeRequest> shape;  ///< That arrives.
  bool names_thread = false;                  ///< Of an unravelling, or the camera.
  bool timed = false;                         ///< A caption that says how long its coming takes.
  bool meanwhile = false;
  bool improvised = false;       ///< It was made up for an "improvise", whose place it has.
  std::optional<double> amount;  ///< Beats a minute, or the zoom.
  /// A caption and its subtitle, a key and its value, or a recording's file.
  std::vector<Argument> arguments;

  [[nodiscard]] bool moves_pointer() const {
    return type == Type::kGrab || (!points.empty() && type != Type::kBurst && !directs());
  }
  /// Whether it leaves the pointer and the letters to go on as they are.
  [[nodiscard]] bool directs() const {
    return type == Type::kTempo || type == Type::kCaption || type == Type::kCamera ||
           type == Type::kCameraBack || type == Type::kSet || type == Type::kReveal;
  }
  /// Whether it starts an effect.
  [[nodiscard]] bool is_cue() const {
    return shape || type == Type::kUnravel || type == Type::kCrumble || type == Type::kBurst ||
           type == Type::kCutThread;
  }
  /// Whether it needs letters and threads, and so brings them back after a "reveal".
  [[nodiscard]] bool ends_reveal() const {
    return is_cue() || type == Type::kGrab || type == Type::kReset;
  }
};

}  // namespace letterstrings
