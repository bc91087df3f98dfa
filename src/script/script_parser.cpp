#include "script/script_parser.h"

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "io/input_file.h"
#include "script/command_parser.h"
#include "script/lines.h"
#include "script/script_words.h"

namespace letterstrings {
namespace {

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
  std::vector<Command> commands;
  StepCounter counter;
  std::string_view rest = text;
  // First, since the prose round a fence would be refused as commands.
  for (int number = 1; !rest.empty(); ++number) refuse_fence(take_line(rest), {source, number});
  rest = text;
  bool first = true;
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view line = take_line(rest);
    ScriptWords words(line, {source, number});
    if (words.done()) continue;
    const bool opens = std::exchange(first, false);
    if (words.accept("version")) {
      if (!opens) refuse(words.place(), "\"version\" must come before every command");
      words.take_whole("the version", 1, limits::kDragSteps);
      words.refuse_more();
      continue;
    }
    commands.push_back(read_command(words));
    counter.add(commands.back(), source);
  }
  counter.finish();
  return commands;
}

}  // namespace letterstrings
