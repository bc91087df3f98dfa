#pragma once

#include <span>
#include <string_view>
#include <vector>

/// Where running text is best broken into lines.
namespace letterstrings {

/// A piece of text that a line may end after. Lengths are in ems.
struct LinePiece {
  double advance = 0;       ///< With the white space after it.
  double last_advance = 0;  ///< What it takes at the end of a line.
  double break_cost = 0;    ///< How much worse than usual a line reads if it ends here.
  bool ends_line = false;   ///< The text itself has a line break here.
};

/// Whether the word, without its white space, only divides what stands on either side, as "·" does.
/// A line break divides just as well, so the sign is not shown there.
bool is_divider(std::string_view word);

/// Whether a line should never end on this text, since it ends in a number, in a lone sign such as
/// a dash, or inside a flag such as --dry-run. These belong with what follows.
bool leans_forward(std::string_view text);

/// The `break_cost` between two pieces. `before` has the white space that follows it.
double break_cost(std::string_view before, std::string_view after);

/// The fewest lines that hold the pieces in `width`. A piece that is wider has a line to itself.
int count_lines(std::span<const LinePiece> pieces, double width);

/// For each of those lines, the index that follows its last piece.
std::vector<std::size_t> break_lines(std::span<const LinePiece> pieces, double width);

}  // namespace letterstrings
