#pragma once

#include <span>
#include <string>

#include "content/kinds.h"
#include "content/markdown.h"

namespace letterstrings {

/// An item of a changelog as an audience should read it.
struct ItemStatement {
  std::string text;  ///< Empty if nothing can be shown, and then the kind is upkeep.
  ChangeKind kind = ChangeKind::kUpkeep;
  std::string author{};
  /// It is long or vague, or it leans on a reference, so another is preferred.
  bool is_awkward = false;
};

/// What the headings above an item say of it.
struct ItemContext {
  Rubric rubric{};
  std::string topic{};  ///< Such as "New locales", which an item that is only a name needs.
};

ItemStatement statement_of(std::span<const MarkdownSpan> spans, const ItemContext& context);

}  // namespace letterstrings
