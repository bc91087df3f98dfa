#pragma once

#include "layout/kinds.h"

namespace letterstrings {

/// A letter in its row, `x` columns from the first.
struct SetLetter {
  int letter = Alphabet::kSpace;
  double x = 0;
};

/// A cloth's text, set on its grid.
struct ClothText {
  int columns = 0;
  double pitch = 0;                          ///< Ems from column to column.
  double row_pitch = 0;                      ///< Ems from row to row.
  bool proportional = false;                 ///< Else each letter stands on its own column.
  std::vector<std::vector<SetLetter>> rows;  ///< Each has exactly `columns` entries.
};

/// Says if the text does not fit. For a cloth of cords, it only sizes the grid.
ClothText set_cloth_text(const LayoutInput& input);

}  // namespace letterstrings
