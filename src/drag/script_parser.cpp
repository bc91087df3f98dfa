#include "drag/script_parser.h"

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "base/strings.h"
#include "drag/script_words.h"

namespace letterstrings {
namespace {

constexpr double kDefaultMoveSeconds = 0.4;

using Type = Command::Type;

void read_pace(ScriptWords& words, Command& command) {
  command.seconds = words.accept("in") ? words.take_seconds() : kDefaultMoveSeconds;
  if (words.accept("ease")) command.ease = words.take_row("ease", kEases).value;
}

void read_move(ScriptWords& words, Command& command) {
  constexpr std::array<Named<Type>, 3> kWays = {
      {{"to", Type::kMoveTo}, {"by", Type::kMoveBy}, {"through", Type::kMoveThrough}}};
  command.type = words.take_row("move", kWays).value;
  const bool many = command.type == Type::kMoveThrough;
  do {
    const double x = words.take_coordinate("x");
    // Between many points, a comma after x may be a decimal comma, so it is not passed over.
    if (!many) words.accept(",");
    command.points.push_back({x, words.take_coordinate("y")});
  } while (many && command.points.size() <= limits::kDragSteps && words.accept(","));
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

void read_time(ScriptWords& words, Command& command) { command.seconds = words.take_seconds(); }

void read_release(ScriptWords& words, Command& command) {
  if (!words.done()) command.release = words.take_row("release", kReleases).value;
}

void read_stiffness(ScriptWords& words, Command& command) {
  command.count = words.take_whole("stiffness", 1, limits::kPasses);
}

void read_repeat(ScriptWords& words, Command& command) {
  command.count = words.take_whole("the number of repeats", 0, limits::kDragSteps);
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
                                  Keyword{"move", Type::kMoveTo, read_move}};

void refuse_more(ScriptWords& words) {
  if (words.done()) return;
  const std::string_view extra = words.take("");
  refuse(words.place(), "unexpected {}; write one command a line, as in \"move by 40 0 in 0.5s\"",
         in_quotes(extra));
}

Command read_command(ScriptWords& words) {
  const Keyword keyword = words.take_row("command", kKeywords);
  Command command{.type = keyword.type, .line = words.place().line, .column = words.place().column};
  if (keyword.read_rest != nullptr) keyword.read_rest(words, command);
  refuse_more(words);
  return command;
}

/// Counts the steps that a script unrolls to, without unrolling it.
class StepCounter {
 public:
  void add(const Command& command, const std::string& source) {
    const auto place = [&] { return Place{source, command.line, command.column}; };
    if (command.type == Command::Type::kRepeat) {
      if (open_.size() > limits::kRepeatDepth) {
        refuse(place(), "repeats nest past the limit of {} deep", limits::kRepeatDepth);
      }
      open_.push_back({place(), command.count, 0});
      return;
    }
    std::int64_t steps = std::max<std::int64_t>(1, std::ssize(command.points));
    if (command.type == Command::Type::kEnd) {
      if (open_.size() == 1) refuse(place(), "\"end\" has no \"repeat\" before it");
      steps = std::max<std::int64_t>(1, open_.back().steps) * std::max(1, open_.back().times);
      open_.pop_back();
    }
    open_.back().steps += steps;
    if (open_.back().steps > limits::kDragSteps) {
      refuse(place(), "with its repeats unrolled, the script is over the limit of {} commands",
             limits::kDragSteps);
    }
  }

  void finish() const {
    if (open_.size() > 1) refuse(open_.back().place, "\"repeat\" has no \"end\" after it");
  }

 private:
  struct Block {
    Place place;
    int times = 1;
    std::int64_t steps = 0;
  };
  std::vector<Block> open_{1};
};

}  // namespace

std::vector<Command> parse_script(std::string_view text, const std::string& source) {
  const std::string plain = replaced(std::string(text), "\u00a0", " ");
  std::vector<Command> commands;
  StepCounter counter;
  std::string_view rest = plain;
  bool first = true;
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    ScriptWords words(line, {source, number});
    if (words.done()) continue;
    const bool opens = std::exchange(first, false);
    if (words.accept("version")) {
      if (!opens) refuse(words.place(), "\"version\" must come before every command");
      words.take_whole("the version", 1, limits::kDragSteps);
      refuse_more(words);
      continue;
    }
    commands.push_back(read_command(words));
    counter.add(commands.back(), source);
  }
  counter.finish();
  return commands;
}

}  // namespace letterstrings
