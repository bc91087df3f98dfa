#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "content/changelog.h"
#include "spec/card.h"

/// A clip's cards as plain Markdown: a title, and a card for each lower heading.
namespace letterstrings {

/// A card, and the comments that style it. Each is the text after "with".
struct StyledCard : Card {
  std::vector<PlacedText> styles{};
};

/// The title, its line and its address are plain text, and empty if the document has none.
struct Storyboard {
  std::string title;
  std::string line;
  std::string url;
  std::vector<StyledCard> cards;  ///< A picture's file is its source, as it is written.
};

/// Whether a picture's source is an address, and no file.
bool is_remote(std::string_view source);

/// Whatever cannot be shown gets a warning with its line.
Storyboard read_storyboard(std::string_view markdown, const std::string& source,
                           Diagnostics& diagnostics);

/// Markdown that reads as these cards again, under the title, line and address of `head`.
std::string write_storyboard(const Storyboard& head, std::span<const Card> cards);

/// A card for each item, with its author, and its picture or else its code if that is short.
std::vector<Card> cards_of(const ReleaseNotes& notes, const Place& place);

}  // namespace letterstrings
