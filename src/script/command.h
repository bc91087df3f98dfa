#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/audio.h"
#include "base/timing.h"
#include "physics/pointer.h"
#include "scene/side.h"
#include "scene/timeline.h"
#include "settings/shape_request.h"
#include "spec/caption_text.h"
#include "spec/card.h"

/// The commands of the script language, as they are written. Their texts still have placeholders.
namespace letterstrings {

struct Key;
struct Statement;

namespace command {

/// What a command does to the flow of the script.
enum class Role {
  kFlow,       ///< The command only shapes the script, and is no cue.
  kInTurn,     ///< The next command waits for it, since there is one pointer.
  kEffect,     ///< A change to the shape. "meanwhile" lets the script go on beside it.
  kDirection,  ///< A change to the camera, captions or keys. "meanwhile" works here too.
};

struct Time {
  double amount = 0;  ///< Seconds or beats.
  bool in_beats = false;
  bool is_moment = false;      ///< The time says when the command ends, not how long it takes.
  std::optional<Ease> ease{};  ///< None for the command's own.
};

/// A thread or a node, by its number or by how far along it is; or a thread by its phrase.
struct Pick {
  double value = 0;
  bool is_percent = false;
  int column = 0;
  std::optional<std::string> phrase;
};

/// Any block of lines up to an "end": "repeat", "for each", "if" or "choose".
struct Repeat {
  static constexpr Role kRole = Role::kFlow;
  int times = 1;
  std::vector<Statement> body;
  /// For "for each": the var whose values the rounds go through, instead of `times`.
  std::optional<PlacedText> var{};
  std::int64_t steps = 0;  ///< What one round unrolls to.
  /// True for "if", whose lines run if the var has a value, and false for "if no".
  std::optional<bool> if_given{};
  /// For "if A in B": A counts only if the value of B holds it.
  std::optional<PlacedText> within{};
  bool is_choice = false;  ///< For "choose": the seed picks one branch to run.
  /// Where in the body each later branch starts, after an "else" or an "or".
  std::vector<std::size_t> branch_starts{};
  /// For "for each part of": the rounds go through the passages of the var's text.
  bool by_parts = false;
};

struct Linger {
  static constexpr Role kRole = Role::kFlow;
  Time time;
};

struct Wait {
  static constexpr Role kRole = Role::kInTurn;
  Time time;
  bool is_hold = false;  ///< "fit to duration" may stretch it.
};

/// From here on, holds stretch or shrink until the script lasts as long as the clip.
struct Fit {
  static constexpr Role kRole = Role::kFlow;
};

/// Waits until the text could have been read, counting from the latest caption.
struct WaitToRead {
  static constexpr Role kRole = Role::kInTurn;
  PlacedText text;
};

struct Move {
  static constexpr Role kRole = Role::kInTurn;
  enum class Way { kTo, kBy, kThrough };
  Way way = Way::kTo;
  std::vector<Vec2> points;
  Time time;
};

struct Grab {
  static constexpr Role kRole = Role::kInTurn;
  Pick thread;
  Pick node;
  Time time;
};

struct Press {
  static constexpr Role kRole = Role::kInTurn;
};

struct LetGo {
  static constexpr Role kRole = Role::kInTurn;
  std::optional<Release> mode;
};

struct Leave {
  static constexpr Role kRole = Role::kInTurn;
};

struct Stiffness {
  static constexpr Role kRole = Role::kInTurn;
  int passes = 1;
};

struct Reset {
  static constexpr Role kRole = Role::kInTurn;
};

/// The clip opens on another shape than the scene's own.
struct StartOn {
  static constexpr Role kRole = Role::kDirection;
  ShapeRequest shape;
};

struct StartEmpty {
  static constexpr Role kRole = Role::kInTurn;
};

struct CutThrough {
  static constexpr Role kRole = Role::kInTurn;
  std::vector<Vec2> points;
  Time time;
};

struct Improvise {
  static constexpr Role kRole = Role::kInTurn;
  Time time;
};

struct Play {
  static constexpr Role kRole = Role::kInTurn;
  PlacedText file;
};

/// All of a drag file that is a recording.
struct Recording {
  static constexpr Role kRole = Role::kFlow;
  Samples samples;
  std::optional<int> substeps;  ///< Those of the physics that it was made with, if it states them.
};

struct Unravel {
  static constexpr Role kRole = Role::kEffect;
  std::optional<Pick> thread;
  std::optional<Side> from;
  Time time;
};

struct Crumble {
  static constexpr Role kRole = Role::kEffect;
  std::optional<Side> from;
  Time time;
};

struct Burst {
  static constexpr Role kRole = Role::kEffect;
  std::optional<Vec2> from;
};

/// "morph" or "knit".
struct Arrive {
  static constexpr Role kRole = Role::kEffect;
  bool is_knit = false;
  ShapeRequest shape;
  std::optional<Side> from;
  Time time;
};

/// The first of the scene's two shapes moves aside, and yarn from it makes the second.
struct DrawIn {
  static constexpr Role kRole = Role::kEffect;
  Time time;
};

struct Clear {
  static constexpr Role kRole = Role::kEffect;
  Time time;
};

struct CutThread {
  static constexpr Role kRole = Role::kEffect;
  Pick thread;
  Pick node;
};

struct Tempo {
  static constexpr Role kRole = Role::kDirection;
  std::optional<Beat> beat;  ///< None for that of the sound.
};

/// From here on, changes move onto the music's beats, if it has any.
struct Snap {
  static constexpr Role kRole = Role::kDirection;
};

struct Caption {
  static constexpr Role kRole = Role::kDirection;
  CaptionText text;
  std::optional<Time> time;
};

struct Header : Caption {};

/// An empty card is "card none".
struct ShowCard {
  static constexpr Role kRole = Role::kEffect;
  Card card;
  std::optional<PlacedText> code_file{};
  std::optional<Time> time{};  ///< None for as long as the card needs.
};

/// Every card of the storyboard, of the changelog or of the var "item".
struct ShowCards {
  static constexpr Role kRole = Role::kInTurn;
  std::vector<CardEntrance> entrances{};  ///< Dealt in turn to the cards that state none.
};

/// What it leaves out stays as the last such command had it.
struct AimCamera {
  static constexpr Role kRole = Role::kDirection;
  std::optional<Vec2> point;
  std::optional<Pick> thread;
  std::optional<double> zoom;
  std::optional<PlacedText> word;
  /// For "to word any" and "to spotlight". With no spotlight, the second means any entry too.
  enum class Entry { kNone, kAny, kSpotlit } entry = Entry::kNone;
  Time time;
};

struct CameraBack {
  static constexpr Role kRole = Role::kDirection;
  Time time;
};

struct Set {
  static constexpr Role kRole = Role::kDirection;
  const Key* key = nullptr;
  int key_column = 0;
  PlacedText value;
  Time time;
};

struct Spotlight {
  static constexpr Role kRole = Role::kDirection;
  PlacedText text;  ///< Empty for none.
};

struct Pulse {
  static constexpr Role kRole = Role::kDirection;
  bool stops = false;
  std::optional<Time> every;
};

struct Shake {
  static constexpr Role kRole = Role::kDirection;
  Time time;
};

struct Reveal {
  static constexpr Role kRole = Role::kDirection;
  Time time;
};

}  // namespace command

using Command =
    std::variant<command::Repeat, command::Linger, command::Wait, command::WaitToRead,
                 command::Move, command::Grab, command::Press, command::LetGo, command::Leave,
                 command::Stiffness, command::Reset, command::StartEmpty, command::StartOn,
                 command::CutThrough, command::Improvise, command::Play, command::Recording,
                 command::Unravel, command::Crumble, command::Burst, command::Arrive,
                 command::Clear, command::CutThread, command::Tempo, command::Snap,
                 command::Caption, command::Header, command::ShowCard, command::ShowCards,
                 command::AimCamera, command::CameraBack, command::Set, command::Reveal,
                 command::Spotlight, command::Pulse, command::Shake, command::Fit, command::DrawIn>;

/// A command in its place in a script.
struct Statement {
  Command command;
  int line = 0;
  int column = 0;
  bool meanwhile = false;

  [[nodiscard]] command::Role role() const {
    return std::visit([](const auto& each) { return std::decay_t<decltype(each)>::kRole; },
                      command);
  }
};

}  // namespace letterstrings
