#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// What kind of change a heading, a label or a verb announces.
namespace letterstrings {

/// In the order in which an audience wants to hear of them.
enum class ChangeKind {
  kFeature,
  kUnknown,  ///< Nothing says, as with "Docker images". Such items are mostly features.
  kChange,
  kFix,
  kDeprecation,
  kRemoval,
  kUpkeep,  ///< Or anything else that is not news, such as known issues. It is never shown.
};

/// Whether a thing's bare name is a whole item of this kind, as "Tabs" is under "Added" or
/// "Removed".
inline bool is_told_by_names(ChangeKind kind) {
  return kind == ChangeKind::kFeature || kind >= ChangeKind::kDeprecation;
}

/// What a heading or a label says of the items under it.
struct Rubric {
  ChangeKind kind = ChangeKind::kUnknown;
  std::string_view verb{};  ///< For an item that has none of its own, as in "Fixed: data loss".
};

/// `words` are plain words, as `plain_words` gives them.
std::optional<Rubric> kind_of_heading(const std::vector<std::string>& words);

/// As `kind_of_heading`, but only if the words say nothing else, as "Bug fixes" or "feat" do.
std::optional<Rubric> kind_of_label(const std::vector<std::string>& words);

/// For a verb of change in any of its forms, such as "add", "adds" or "added".
std::optional<ChangeKind> kind_of_verb(std::string_view word);

/// Whether an item is about looking after the project, as "Bump serde" or "Fix a typo" is.
bool is_upkeep(const std::vector<std::string>& words);

}  // namespace letterstrings
