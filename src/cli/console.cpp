#include "cli/console.h"

#include <unistd.h>
#include <nlohmann/json.hpp>

#include <utility>

#include "base/geometry.h"
#include "base/strings.h"
#include "io/output_file.h"

namespace letterstrings {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";

/// One write, and no lock that an interrupted thread could hold. If it fails, nobody can be told.
void write_once(int descriptor, std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(descriptor, text.data(), text.size());
}

}  // namespace

Console::Console(bool quiet) : quiet_(quiet), terminal_(isatty(STDERR_FILENO) != 0) {}

void Console::say(std::string_view line) { say_verbatim(escape_controls(line)); }

void Console::say_verbatim(std::string_view text) {
  write_once(STDERR_FILENO,
             fmt::format("{}{}\n", std::exchange(bar_showing_, false) ? kEraseLine : "", text));
}

void Console::report(const Diagnostics& diagnostics) {
  for (; notices_said_ < diagnostics.notices.size(); ++notices_said_) {
    if (!quiet_) say("notice: " + diagnostics.notices[notices_said_]);
  }
  for (; warnings_said_ < diagnostics.warnings.size(); ++warnings_said_) {
    say("warning: " + diagnostics.warnings[warnings_said_]);
  }
}

void Console::progress(double done, int total, std::string_view noun) {
  using std::chrono_literals::operator""ms;
  const Clock::time_point now = Clock::now();
  if (quiet_ || !terminal_ || done <= 0 || now - bar_drawn_ < 100ms) return;
  bar_drawn_ = now;
  bar_showing_ = true;
  constexpr int kWidth = 30;
  const double share = std::min(1.0, done / total);
  const int left = round_to_int(
      std::min(std::chrono::duration<double>(now - started_).count() * (1 / share - 1), 1e8));
  write_once(STDERR_FILENO,
             fmt::format("{}[{:{}}] {}/{} {}s, {}:{:02} left", kEraseLine,
                         std::string(round_to_int(share * kWidth), '#'), kWidth,
                         static_cast<int>(done + 1e-6), total, noun, left / 60, left % 60));
}

void Console::summary(std::string_view line) {
  if (!quiet_) say(line);
}

void Console::error(const Error& error) {
  bar_showing_ = terminal_;  // Another thread's console may have drawn one.
  say_verbatim("error: " + error.printable());
}

void Console::data(std::string_view text) { write_file("-", text); }

void Console::last_data(std::string_view text) { write_once(STDOUT_FILENO, text); }

std::string byte_count(std::int64_t bytes) {
  const auto value = static_cast<double>(bytes);
  return bytes < 999'500 ? fmt::format("{:.0f} kB", value / 1e3)
                         : fmt::format("{:.1f} MB", value / 1e6);
}

namespace {

using Json = nlohmann::ordered_json;

std::string line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json name_or_null(const std::filesystem::path& path) {
  return path.empty() ? Json() : Json(path.string());
}

Json scene_fields(const Plan& plan, const std::string& output, int frames, double seconds,
                  std::int64_t bytes, const Diagnostics& diagnostics) {
  return {{"output", name_or_null(output)},
          {"seed", plan.scene->seed},
          {"width", plan.size.width},
          {"height", plan.size.height},
          {"fps",
           plan.rate.denominator == 1 ? Json(plan.rate.numerator) : Json(plan.rate.per_second())},
          {"frames", frames},
          {"duration", seconds},
          {"bytes", bytes},
          {"warnings", diagnostics.warnings}};
}

}  // namespace

std::string scene_json(const Plan& plan, const std::string& output, int frames, double seconds,
                       std::int64_t bytes, const Diagnostics& diagnostics) {
  return line(scene_fields(plan, output, frames, seconds, bytes, diagnostics));
}

std::string check_json(const Plan& plan, const Settings& settings, const Diagnostics& diagnostics) {
  Json json = scene_fields(plan, "", plan.frames, plan.rate.seconds(plan.frames), 0, diagnostics);
  Json& vars = json["vars"] = Json::object();
  for (const auto& [name, var] : settings.vars) {
    // A release's items are a list however many there are, so that a program can rely on it.
    const bool is_list = var.is_list || var.items.size() != 1 || name == "item";
    vars[name] = is_list ? Json(var.items) : Json(var.items.front());
  }
  return line(json);
}

std::string batch_json(const Manifest& manifest, const Reports& reports, int kept,
                       const Diagnostics& diagnostics) {
  const int failed = manifest.failed();
  Json json = {{"clips", manifest.clips.size()},
               {"kept", kept},
               {"failed", failed},
               {"bytes", manifest.bytes()},
               {"manifest", name_or_null(reports.manifest)},
               {"sheet", name_or_null(reports.sheet)},
               {"gallery", name_or_null(reports.gallery)},
               {"warnings", diagnostics.warnings}};
  if (failed > 0) json["error"] = counted(failed, "clip") + " failed";
  return line(json);
}

std::string output_json(const std::string& output, const Diagnostics& diagnostics) {
  return line({{"output", output}, {"warnings", diagnostics.warnings}});
}

std::string url_json(const std::string& url, const Diagnostics& diagnostics) {
  return line({{"url", url}, {"warnings", diagnostics.warnings}});
}

std::string error_json(std::string_view message) { return line({{"error", message}}); }

}  // namespace letterstrings
