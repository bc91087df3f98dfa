#pragma once

#include <string>
#include <string_view>

namespace letterstrings {

/// Where a recording's header is, and which column holds what.
struct RecordingHeader {
  char separator = ',';
  int line = 0;
  std::size_t width = 0;
  std::size_t time = 0;
  std::size_t x = 0;
  std::size_t y = 0;
  std::size_t down = 0;
  double units_per_second = 1;
};

RecordingHeader find_recording_header(std::string_view text, const std::string& source);

}  // namespace letterstrings
