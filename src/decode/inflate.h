#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace letterstrings {

/// What stands round a stream of Deflate.
enum class Wrapping { kGzip, kZlib };

struct Inflated {
  std::optional<std::string> bytes;  ///< None if the stream is not whole, or is too large.
  bool is_too_large = false;
};

Inflated inflated(std::string_view packed, Wrapping wrapping, int most_megabytes);

}  // namespace letterstrings
