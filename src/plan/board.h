#pragma once

#include "assets/assets.h"
#include "content/storyboard.h"
#include "plan/brief.h"

/// Reads a clip's cards from a storyboard or a changelog, and writes them back as Markdown.
namespace letterstrings {

/// The var that a storyboard's title sets.
inline std::string title_var(const Settings& settings) {
  return settings.template_name == "release" ? "release" : "title";
}

/// The storyboard in the file `story.board`, or else in the text `story.cards`. Its cards are
/// styled, and their pictures are found.
Storyboard load_storyboard(const Settings& settings, Assets& assets, Diagnostics& diagnostics);

/// A card for each of the release's items. One whose picture cannot be shown goes without, with a
/// notice.
std::vector<Card> changelog_cards(const ReleaseNotes& notes, const std::filesystem::path& changelog,
                                  Assets& assets, Diagnostics& diagnostics);

/// What `check --cards` prints. Its pictures are named from the working folder.
std::string shown_storyboard(const Brief& brief);

/// The cards of the storyboard or the changelog, as `story.cards` holds them.
std::string stored_cards(const Settings& settings);

}  // namespace letterstrings
