#include "drag/script_parser.h"

#include <algorithm>

#include "base/limits.h"
#include "base/names.h"
#include "base/numbers.h"
#include "base/strings.h"

namespace letterstrings {
namespace {

constexpr double kDefaultMoveSeconds = 0.4;

/// Hands out the words of one line. A comma is a word of its own.
class Words {
 public:
  Words(std::string_view line, const Place& place) : line_(line), place_(place) { skip_blanks(); }

  [[nodiscard]] bool done() const { return at_ == line_.size(); }
  [[nodiscard]] int column() const { return static_cast<int>(at_) + 1; }
  /// Of the word last taken.
  [[nodiscard]] const Place& place() const { return place_; }

  [[nodiscard]] std::string_view peek() const {
    if (!done() && line_[at_] == ',') return ",";
    return line_.substr(at_, line_.find_first_of(" \t,", at_) - at_);
  }

  std::string_view take(std::string_view expected) {
    place_.column = column();
    if (done()) refuse(place_, "the line ends where {} should follow", expected);
    const std::string_view word = peek();
    at_ += word.size();
    skip_blanks();
    return word;
  }

  bool accept(std::string_view keyword) {
    if (peek().size() != keyword.size() || lower_case(peek()) != keyword) return false;
    take(keyword);
    return true;
  }

  int take_choice(std::string_view what, std::span<const std::string> names) {
    const std::string_view word = done() ? take("one of " + joined(names, ", ")) : take(what);
    return choose(word, names, what, place_);
  }

  int take_whole(std::string_view what, int low, int high) {
    const std::string_view word = take(what);
    return static_cast<int>(read_whole(word, low, high, what, place_));
  }

  double take_coordinate(std::string_view what) {
    const std::string_view word = take(what);
    return read_coordinate(word, what, place_);
  }

  double take_seconds() {
    std::string time(take("a time such as 0.5s"));
    const Place place = place_;
    if (peek() == ",") refuse(place, "write the time with a decimal point, not a comma");
    if (accept("ms")) {
      time += "ms";
    } else if (accept("s")) {
      time += "s";
    }
    return read_seconds(time, 0, "the time", place);
  }

  Pick take_pick(std::string_view what) {
    const std::string_view word = take(fmt::format("a {} number or percentage", what));
    if (word.ends_with('%')) {
      const double value = read_number(word.substr(0, word.size() - 1), 0, 100, what, place_);
      return {value, true, place_.column};
    }
    const auto number = read_whole(word, 0, limits::kNodes, what, place_);
    return {static_cast<double>(number), false, place_.column};
  }

 private:
  void skip_blanks() { at_ = std::min(line_.find_first_not_of(" \t", at_), line_.size()); }

  std::string_view line_;
  Place place_;
  std::size_t at_ = 0;
};

void read_pace(Words& words, Command& command) {
  static const std::vector<std::string> eases = {"linear", "in", "out", "in-out"};
  command.seconds = kDefaultMoveSeconds;
  if (words.accept("in")) command.seconds = words.take_seconds();
  if (words.accept("ease")) command.ease = static_cast<Ease>(words.take_choice("ease", eases));
}

void read_move(Words& words, Command& command) {
  static const std::vector<std::string> ways = {"to", "by", "through"};
  command.type = static_cast<Command::Type>(static_cast<int>(Command::Type::kMoveTo) +
                                            words.take_choice("move", ways));
  const bool many = command.type == Command::Type::kMoveThrough;
  do {
    const double x = words.take_coordinate("x");
    // Between many points, a comma after x may be a decimal comma, so it is not passed over.
    if (!many) words.accept(",");
    command.points.push_back({x, words.take_coordinate("y")});
  } while (many && command.points.size() <= limits::kDragSteps && words.accept(","));
  read_pace(words, command);
}

void read_grab(Words& words, Command& command) {
  static const std::vector<std::string> parts = {"tip", "middle", "node"};
  // Without "thread", the middle one: a rope has no other.
  command.thread = words.accept("thread") ? words.take_pick("thread") : Pick{50, true, 0};
  const int part = words.take_choice("part of a thread", parts);
  command.node = part == 2 ? words.take_pick("node")
                           : Pick{part == 0 ? 100.0 : 50.0, true, words.place().column};
  read_pace(words, command);
}

Command read_command(Words& words) {
  static const std::vector<std::string> keywords = {"wait",   "grab",      "press", "release",
                                                    "leave",  "stiffness", "reset", "linger",
                                                    "repeat", "end",       "move"};
  Command command;
  command.type = static_cast<Command::Type>(words.take_choice("command", keywords));
  command.line = words.place().line;
  command.column = words.place().column;
  switch (command.type) {
    case Command::Type::kWait:
    case Command::Type::kLinger: command.seconds = words.take_seconds(); break;
    case Command::Type::kGrab: read_grab(words, command); break;
    case Command::Type::kMoveTo: read_move(words, command); break;
    case Command::Type::kStiffness:
      command.count = words.take_whole("stiffness", 1, limits::kPasses);
      break;
    case Command::Type::kRepeat:
      command.count = words.take_whole("the number of repeats", 0, limits::kDragSteps);
      break;
    case Command::Type::kRelease:
      if (words.done()) break;
      command.release = static_cast<Release>(words.take_choice("release", release_names()));
      break;
    default: break;
  }
  if (!words.done()) {
    const std::string_view extra = words.take("");
    refuse(words.place(), "unexpected {}; write one command a line, as in \"move by 40 0 in 0.5s\"",
           in_quotes(extra));
  }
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
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    Words words(line.substr(0, line.find('#')), {source, number});
    if (words.done()) continue;
    commands.push_back(read_command(words));
    counter.add(commands.back(), source);
  }
  counter.finish();
  return commands;
}

}  // namespace letterstrings
