#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.h"
#include "batch/manifest.h"
#include "batch/reports.h"
#include "plan/plan.h"

namespace letterstrings {

/// Everything that the program says. Data goes to stdout, and all else to stderr.
class Console {
 public:
  explicit Console(bool quiet = false);

  /// Prints the diagnostics that it has not printed yet.
  void report(const Diagnostics& diagnostics);
  /// On a terminal, a bar with the time left.
  void progress(double done, int total, std::string_view noun);
  void summary(std::string_view line);
  void error(const Error& error);

  static void data(std::string_view text);
  /// Writes data on the way out, when a failure to write can no longer be reported.
  static void last_data(std::string_view text);

 private:
  using Clock = std::chrono::steady_clock;

  /// Escapes control characters, since a line may quote the user's text.
  void say(std::string_view line);
  void say_verbatim(std::string_view text);

  bool quiet_;
  bool terminal_;
  bool bar_showing_ = false;
  std::size_t warnings_said_ = 0;
  std::size_t notices_said_ = 0;
  Clock::time_point started_ = Clock::now();
  Clock::time_point bar_drawn_;
};

/// "2.4 MB".
std::string byte_count(std::int64_t bytes);

// What --json prints: one object on one line.

/// For a clip or a still of `frames` frames.
std::string scene_json(const Plan& plan, const std::string& output, int frames, double seconds,
                       std::int64_t bytes, const Diagnostics& diagnostics);
/// For a clip that was only checked, with its vars.
std::string check_json(const Plan& plan, const Settings& settings, const Diagnostics& diagnostics);
std::string batch_json(const Manifest& manifest, const Reports& reports, int kept,
                       const Diagnostics& diagnostics);
std::string output_json(const std::string& output, const Diagnostics& diagnostics);
std::string url_json(const std::string& url, const Diagnostics& diagnostics);
std::string error_json(std::string_view message);

}  // namespace letterstrings
