#include "script/script_writer.h"

#include <filesystem>

#include "base/numbers.h"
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

/// In quotes, such that reading it and filling in its placeholders gives it back.
std::string quoted(const std::string& text) {
  const std::string escaped =
      replaced(replaced(replaced(escape_braces(text), "\\", "\\\\"), "\"", "\\\""), "\n", "\\n");
  return '"' + escaped + '"';
}

std::string arrival_text(const Command& command) {
  using Source = ShapeRequest::Source;
  const ShapeRequest& shape = *command.shape;
  std::string source(row_of(kShapeSources, shape.source).name);
  if (shape.source == Source::kName) source += ' ' + shape.value;
  if (shape.source == Source::kText) source += ' ' + quoted(shape.value);
  if (shape.source == Source::kFile) source += ' ' + quoted(std::filesystem::absolute(shape.value));
  return fmt::format("{} {} in {}", command.type == Type::kMorph ? "morph" : "knit", source,
                     time_text(command.seconds));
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
    case Type::kLeave: return "leave";
    case Type::kCaption: return "caption " + quoted(command.arguments.front().text);
    case Type::kReveal: return "reveal in " + time_text(command.seconds);
    case Type::kUnravel: return "unravel in " + time_text(command.seconds);
    case Type::kCrumble: return "crumble in " + time_text(command.seconds);
    case Type::kBurst:
      return fmt::format("burst from {:.1f} {:.1f}", command.points[0].x, command.points[0].y);
    case Type::kMorph:
    case Type::kKnit: return arrival_text(command);
    default: break;
  }
  require(command.type == Type::kLinger, "every command that is made up can be written");
  return fmt::format("linger {:.6f}s", command.seconds);
}

}  // namespace

Vec2 as_written(Vec2 point) {
  const auto rounded = [](double value) { return to_number(fmt::format("{:.1f}", value)).value(); };
  return {rounded(point.x), rounded(point.y)};
}

std::string script_text(std::span<const Command> commands) {
  std::string text;
  for (const Command& command : commands)
    text += (command.meanwhile ? "meanwhile " : "") + line_of(command) + '\n';
  return text;
}

}  // namespace letterstrings
