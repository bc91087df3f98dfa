#pragma once

#include <optional>
#include <string_view>

#include "base/error.h"

namespace letterstrings {

/// Turns a recording's time cells into seconds. If the first is the reading of a clock, they all
/// count from it.
class RecordingClock {
 public:
  /// As the heading has it.
  explicit RecordingClock(double units_per_second) : units_per_second_(units_per_second) {}

  double seconds(std::string_view cell, const Place& place);

 private:
  void start(std::string_view cell);

  double units_per_second_;
  std::optional<double> origin_;  ///< In units.
};

}  // namespace letterstrings
