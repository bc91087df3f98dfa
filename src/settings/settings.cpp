#include "settings/settings.h"

#include "spec/stage.h"

namespace letterstrings {

Original Settings::original() const {
  if (kind == Kind::kRope) return Original::kWhole;
  const auto* name = shape.from<ShapeName>();
  if (kind != Kind::kStrings || name == nullptr || name->value != ShapeName().value ||
      shape.has_label() || shape.beside_request)
    return Original::kNo;
  if (!text.words.empty()) return Original::kOutline;
  const bool has_own_grid = shape.density
                                ? *shape.density == 1
                                : text.size.value_or(stage::kLetterEm) == stage::kLetterEm;
  if (!has_own_grid || shape.fill == Fill::kSolid) return Original::kManner;
  const bool has_own_threads = threads.count.value_or(5) == 5 && !threads.min_length &&
                               !threads.max_length && threads.anchors.empty() &&
                               threads.phrases.empty();
  return has_own_threads ? Original::kWhole : Original::kCells;
}

}  // namespace letterstrings
