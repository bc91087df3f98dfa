#include "script/command_parser.h"

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "base/strings.h"
#include "script/script_words.h"

namespace letterstrings {
namespace {

constexpr double kDefaultMoveSeconds = 0.4;

using Type = Command::Type;

/// Leaves the time as it is unless "in" or "until" follows.
void read_timing(ScriptWords& words, Command& command) {
  if (words.accept("in")) {
    words.take_length(command);
  } else if (words.accept("until")) {
    words.take_moment(command);
  }
}

bool at_timing(const ScriptWords& words) {
  const std::string word = lower_case(words.peek());
  return word == "in" || word == "until";
}

void read_length(ScriptWords& words, Command& command, double usual) {
  command.seconds = usual;
  read_timing(words, command);
}

void read_pace(ScriptWords& words, Command& command) {
  read_length(words, command, kDefaultMoveSeconds);
  if (words.accept("ease")) command.ease = words.take_row("ease", kEases).value;
}

/// Between many points, a comma after x may be a decimal comma, so it is not passed over.
void read_curve(ScriptWords& words, Command& command) {
  do {
    command.points.push_back({words.take_coordinate("x"), words.take_coordinate("y")});
  } while (command.points.size() <= limits::kDragSteps && words.accept(","));
}

void read_point(ScriptWords& words, Command& command) {
  const double x = words.take_coordinate("x");
  words.accept(",");
  command.points.push_back({x, words.take_coordinate("y")});
}

void read_move(ScriptWords& words, Command& command) {
  constexpr std::array<Named<Type>, 3> kWays = {
      {{"to", Type::kMoveTo}, {"by", Type::kMoveBy}, {"through", Type::kMoveThrough}}};
  command.type = words.take_row("move", kWays).value;
  command.type == Type::kMoveThrough ? read_curve(words, command) : read_point(words, command);
  read_pace(words, command);
}

void read_grab(ScriptWords& words, Command& command) {
  constexpr std::array<Named<std::optional<double>>, 3> kPercents = {
      {{"tip", 100}, {"middle", 50}, {"node", std::nullopt}}};
  // Without "thread", the middle one: a rope has no other.
  command.thread =
      words.accept("thread") ? words.take_pick("thread") : Pick{.value = 50, .percent = true};
  const std::optional<double> percent = words.take_row("part of a thread", kPercents).value;
  command.node = percent ? Pick{.value = *percent, .percent = true, .column = words.place().column}
                         : words.take_pick("node");
  read_pace(words, command);
}

void read_time(ScriptWords& words, Command& command) {
  words.accept("until") ? words.take_moment(command) : words.take_length(command);
}

void read_at(ScriptWords& words, Command& command) { words.take_moment(command); }

void read_release(ScriptWords& words, Command& command) {
  if (!words.done()) command.release = words.take_row("release", kReleases).value;
}

void read_stiffness(ScriptWords& words, Command& command) {
  command.count = words.take_whole("stiffness", 1, limits::kPasses);
}

void read_repeat(ScriptWords& words, Command& command) {
  command.count = words.take_whole("the number of repeats", 0, limits::kDragSteps);
}

void read_start(ScriptWords& words, Command& /*command*/) {
  words.take_row("start", std::array{Named<bool>{"empty", true}});
}

void read_unravel(ScriptWords& words, Command& command) {
  command.names_thread = words.accept("thread");
  if (command.names_thread) command.thread = words.take_pick("thread");
  read_length(words, command, 3);
}

void read_crumble(ScriptWords& words, Command& command) { read_length(words, command, 1); }

void read_burst(ScriptWords& words, Command& command) {
  if (words.accept("from")) read_point(words, command);
  if (at_timing(words))
    refuse(words.place(),
           "a burst takes no time; follow it with a \"wait\" to watch the letters fly");
}

void read_arrival(ScriptWords& words, Command& command) {
  using Source = ShapeRequest::Source;
  ShapeRequest shape{.source = words.take_row("source of a shape", kShapeSources).value};
  if (shape.source == Source::kName) shape.value = words.take_value("shape");
  if (shape.source == Source::kText) shape.value = words.take_text("the text");
  if (shape.source == Source::kFile) shape.value = words.take_text("the file's name");
  shape.place = words.place();
  read_length(words, command, command.type == Type::kMorph ? 1.5 : 2.5);
  for (bool more = words.accept("with"); more; more = words.accept(",")) {
    ShapeRequest::Override& set = shape.overrides.emplace_back();
    set.key = words.take("a key");
    set.place = words.place();
    set.value = words.take_value(set.key);
  }
  read_timing(words, command);
  command.shape = std::make_shared<const ShapeRequest>(std::move(shape));
}

void read_cut(ScriptWords& words, Command& command) {
  constexpr std::array<Named<Type>, 2> kWays = {
      {{"thread", Type::kCutThread}, {"through", Type::kCutThrough}}};
  command.type = words.take_row("cut", kWays).value;
  if (command.type == Type::kCutThrough) {
    read_curve(words, command);
    if (command.points.size() < 2)
      refuse(words.place(), "a cut needs two points or more, with commas between");
    read_pace(words, command);
    return;
  }
  command.thread = words.take_pick("thread");
  if (words.accept("middle"))
    command.node = {.value = 50, .percent = true, .column = words.place().column};
  if (words.accept("node")) command.node = words.take_pick("node");
}

void read_tempo(ScriptWords& words, Command& command) {
  command.amount = words.take_number("the tempo", 1, 1000);
  words.accept("bpm");
  if (words.accept("from")) command.seconds = words.take_seconds();
}

void add_argument(const ScriptWords& words, Command& command, std::string text) {
  command.arguments.push_back({std::move(text), words.place()});
}

void read_caption(ScriptWords& words, Command& command) {
  const bool none = words.accept("none");
  add_argument(words, command, none ? "" : words.take_text("the caption"));
  add_argument(words, command,
               none || words.done() || at_timing(words) ? "" : words.take_text("the subtitle"));
  command.timed = at_timing(words);
  read_timing(words, command);
}

void read_camera(ScriptWords& words, Command& command) {
  if (words.accept("back")) {
    command.type = Type::kCameraBack;
  } else {
    if (words.accept("to")) {
      command.names_thread = words.accept("thread");
      if (command.names_thread) command.thread = words.take_pick("thread");
      if (!command.names_thread) read_point(words, command);
    }
    if (words.accept("zoom")) command.amount = words.take_number("the zoom", 0.1, 50);
    if (!command.amount && !command.names_thread && command.points.empty())
      refuse(words.place(), R"(write "to X Y", "to thread T", "zoom Z" or "back" after "camera")");
  }
  read_length(words, command, 0.8);
}

void read_set(ScriptWords& words, Command& command) {
  add_argument(words, command, std::string(words.take("a key")));
  if (!words.accept("=")) words.accept("to");
  add_argument(words, command, words.take_value(command.arguments.front().text));
  read_timing(words, command);
}

void read_reveal(ScriptWords& words, Command& command) { read_length(words, command, 0.8); }

void read_play(ScriptWords& words, Command& command) {
  add_argument(words, command, words.take_text("the file's name"));
}

struct Keyword {
  std::string_view name;
  Type type;
  void (*read_rest)(ScriptWords&, Command&) = nullptr;
};

constexpr std::array kKeywords = {Keyword{"wait", Type::kWait, read_time},
                                  Keyword{"grab", Type::kGrab, read_grab},
                                  Keyword{"press", Type::kPress},
                                  Keyword{"release", Type::kRelease, read_release},
                                  Keyword{"leave", Type::kLeave},
                                  Keyword{"stiffness", Type::kStiffness, read_stiffness},
                                  Keyword{"reset", Type::kReset},
                                  Keyword{"linger", Type::kLinger, read_time},
                                  Keyword{"repeat", Type::kRepeat, read_repeat},
                                  Keyword{"end", Type::kEnd},
                                  Keyword{"move", Type::kMoveTo, read_move},
                                  Keyword{"start", Type::kStartEmpty, read_start},
                                  Keyword{"unravel", Type::kUnravel, read_unravel},
                                  Keyword{"crumble", Type::kCrumble, read_crumble},
                                  Keyword{"burst", Type::kBurst, read_burst},
                                  Keyword{"morph", Type::kMorph, read_arrival},
                                  Keyword{"knit", Type::kKnit, read_arrival},
                                  Keyword{"cut", Type::kCutThread, read_cut},
                                  Keyword{"at", Type::kWait, read_at},
                                  Keyword{"tempo", Type::kTempo, read_tempo},
                                  Keyword{"caption", Type::kCaption, read_caption},
                                  Keyword{"camera", Type::kCamera, read_camera},
                                  Keyword{"set", Type::kSet, read_set},
                                  Keyword{"reveal", Type::kReveal, read_reveal},
                                  Keyword{"improvise", Type::kImprovise, read_time},
                                  Keyword{"play", Type::kPlay, read_play}};

/// With no near name to suggest, the refusal lists them all, since nothing else in the program
/// does.
Keyword take_keyword(ScriptWords& words) {
  static const std::vector<std::string> names = names_of(kKeywords);
  const std::string word = lower_case(words.peek());
  if (words.done() || std::ranges::count(names, word) > 0 || nearest_name(word, names))
    return words.take_row("command", kKeywords);
  const std::string_view typed = words.take("a command");
  refuse(words.place(),
         "unknown command {}; use one of {}; a colour or a force changes as in \"set background "
         "navy\"",
         in_quotes(typed), joined(names, ", "));
}

}  // namespace

Command read_command(ScriptWords& words) {
  const bool meanwhile = words.accept("meanwhile");
  const Keyword keyword = take_keyword(words);
  Command command{.type = keyword.type, .line = words.place().line, .column = words.place().column};
  if (keyword.read_rest != nullptr) keyword.read_rest(words, command);
  command.meanwhile = meanwhile;
  if (meanwhile && !command.is_cue() && !command.directs()) {
    refuse({words.place().source, command.line, command.column},
           "the pointer does one thing at a time; put \"meanwhile\" before a change of shape, "
           "the camera or a key instead");
  }
  words.refuse_more();
  return command;
}

}  // namespace letterstrings
