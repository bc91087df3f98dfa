#include "drag/script_writer.h"

#include "base/strings.h"

namespace letterstrings {
namespace {

using Type = Command::Type;

/// Two decimals read back as the same number of ticks.
std::string time_text(double seconds) { return fmt::format("{:.2f}s", seconds); }

std::string move_text(const Command& move) {
  std::vector<std::string> points;
  for (const Vec2 point : move.points)
    points.push_back(fmt::format("{:.1f} {:.1f}", point.x, point.y));
  const std::string pace = move.seconds == 0 ? "0s"
                                             : fmt::format("{} ease {}", time_text(move.seconds),
                                                           row_of(kEases, move.ease).name);
  return fmt::format("move {} {} in {}", move.type == Type::kMoveTo ? "to" : "through",
                     joined(points, ", "), pace);
}

std::string line_of(const Command& command) {
  switch (command.type) {
    case Type::kWait: return "wait " + time_text(command.seconds);
    case Type::kGrab:
      return fmt::format("\ngrab thread {} node {} in {}", command.thread.value, command.node.value,
                         time_text(command.seconds));
    case Type::kMoveTo:
    case Type::kMoveThrough: return move_text(command);
    case Type::kRelease:
      return command.release ? fmt::format("release {}", row_of(kReleases, *command.release).name)
                             : "release";
    default: break;
  }
  require(command.type == Type::kLinger, "every command that is made up can be written");
  return fmt::format("linger {:.6f}s", command.seconds);
}

}  // namespace

std::string script_text(std::span<const Command> commands) {
  std::string text;
  for (const Command& command : commands) text += line_of(command) + '\n';
  return text;
}

}  // namespace letterstrings
