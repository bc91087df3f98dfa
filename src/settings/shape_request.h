#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <vector>

#include "base/typed.h"

namespace letterstrings {

/// A shape that a story asks for.
struct ShapeRequest {
  enum class Source { kText, kFile, kName, kFirst, kBeside };

  /// A key that is set for this shape alone.
  struct Override {
    std::string key;
    std::string value;
    Place place;
  };

  Source source = Source::kFirst;
  std::string value;
  Place place;
  std::vector<Override> overrides;
  /// For the placeholders in those: the values that "for each" had reached.
  std::map<std::string, std::string> round_values{};

  /// Whether it asks for the same shape, wherever it does so.
  [[nodiscard]] bool is_like(const ShapeRequest& other) const {
    return source == other.source && value == other.value &&
           std::ranges::equal(overrides, other.overrides, [](const Override& a, const Override& b) {
             return a.key == b.key && a.value == b.value;
           });
  }
};

inline constexpr auto kShapeSources =
    std::to_array<Named<ShapeRequest::Source>>({{"text", ShapeRequest::Source::kText},
                                                {"file", ShapeRequest::Source::kFile},
                                                {"shape", ShapeRequest::Source::kName},
                                                {"first", ShapeRequest::Source::kFirst},
                                                {"beside", ShapeRequest::Source::kBeside}});

enum class StoryStyle { kNone, kUnravel, kCrumble, kBurst, kMorph, kAny };

}  // namespace letterstrings
