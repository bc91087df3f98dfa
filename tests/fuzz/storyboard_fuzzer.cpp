#include "content/storyboard.h"
#include "fuzz.h"
#include "io/input_file.h"
#include "script/card_words.h"

namespace letterstrings::fuzz {
namespace {

/// Reads a storyboard, cuts its cards to size, prints them, and reads that again.
void read_board(std::string_view bytes) {
  Diagnostics diagnostics;
  Storyboard board = read_storyboard(decode_text(bytes, {}), "fuzz.md", diagnostics);
  std::vector<Card> cards;
  for (StyledCard& card : board.cards) {
    if (card.empty()) std::abort();
    for (const PlacedText& styles : card.styles) style_card(styles, card);
    for (const Card& part : in_parts(card)) {
      const auto* list = std::get_if<Card::List>(&part.body);
      if (list != nullptr && (list->items.empty() || list->items.size() > 6)) std::abort();
      cards.push_back(part);
    }
  }
  read_storyboard(write_storyboard(board, cards), "again.md", diagnostics);
}

}  // namespace
}  // namespace letterstrings::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return letterstrings::fuzz::attempt(bytes, size, letterstrings::fuzz::read_board);
}
