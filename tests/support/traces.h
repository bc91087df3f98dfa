#pragma once

#include "base/geometry.h"
#include "support/workspace.h"

/// Reading the lines of a trace.
namespace letterstrings::test {

inline Vec2 point(const Json& pair) { return {pair.at(0), pair.at(1)}; }

/// Threads count from 1, as users count them; node -1 is the tip.
inline Vec2 node(const Json& line, int thread, int index) {
  const Json& nodes = line.at("threads").at(thread - 1);
  return point(index < 0 ? nodes.back() : nodes.at(index));
}

inline Vec2 pointer(const Json& line) {
  return {line.at("pointer").at("x"), line.at("pointer").at("y")};
}

inline double thread_length(const Json& nodes) {
  double sum = 0;
  for (std::size_t i = 1; i < nodes.size(); ++i)
    sum += distance(point(nodes[i - 1]), point(nodes[i]));
  return sum;
}

inline Rect cell_box(const Json& line) {
  Rect box;
  for (const Json& cell : line.at("cells")) box.include(point(cell));
  return box;
}

inline std::string spelled(const Json& letters) {
  std::string text;
  for (const Json& letter : letters) text += letter.get<std::string>();
  return text;
}

/// The box round the pixels that differ from the top left one, within some rows.
inline Rect ink_box(const Picture& picture, int first_row = 0, int end_row = 1 << 30) {
  Rect box;
  const std::array<int, 4> ground = picture.at(0, 0);
  for (int y = first_row; y < std::min(end_row, picture.height); ++y) {
    for (int x = 0; x < picture.width; ++x) {
      if (picture.at(x, y) != ground) box.include({x + 0.5, y + 0.5});
    }
  }
  return box;
}

/// How many pixels are within a few levels of a colour.
inline int count_near(const Picture& picture, std::array<int, 3> rgb, int levels = 24) {
  int count = 0;
  for (int i = 0; i < picture.width * picture.height; ++i) {
    const std::array<int, 4> c = picture.at(i % picture.width, i / picture.width);
    count +=
        static_cast<int>(std::abs(c[0] - rgb[0]) <= levels && std::abs(c[1] - rgb[1]) <= levels &&
                         std::abs(c[2] - rgb[2]) <= levels);
  }
  return count;
}

}  // namespace letterstrings::test
