#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "base/error.h"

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
  /// The same on the way out, when a failure to write can no longer be reported.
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

}  // namespace letterstrings
