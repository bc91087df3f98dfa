#include "script/card_content.h"

#include <algorithm>
#include <filesystem>

#include "base/strings.h"
#include "text/languages.h"
#include "text/syntax.h"
#include "text/unicode.h"

namespace letterstrings {

Card card_of(const command::ShowCard& shown, const ScriptVars& vars, const ScriptContext& context,
             const Place& place, std::set<std::string>& code_files) {
  const auto file_named = [&](const PlacedText& name) {
    PlacedText file = vars.filled(name, Placeholders::Use::kFileName);
    if (context.find_file) file.text = context.find_file(file.text);
    return file;
  };
  Card card = shown.card;
  for (PlacedText* text : {&card.heading, &card.line}) *text = vars.marked_up(*text);
  card.credit = vars.filled(card.credit);
  if (auto* picture = std::get_if<Card::Picture>(&card.body))
    picture->file = file_named(picture->file);
  if (auto* list = std::get_if<Card::List>(&card.body)) {
    for (PlacedText& item : list->items) item = vars.marked_up(item);
    std::erase_if(list->items, [](const PlacedText& item) { return trimmed(item.text).empty(); });
  }
  if (shown.code_file) {
    if (!context.read_code) refuse(place, "only a script in a file can show a file of code");
    const PlacedText file = file_named(*shown.code_file);
    code_files.insert(file.text);
    const std::string ending = std::filesystem::path(file.text).extension().string();
    card.body = Card::Code{context.read_code(file),
                           language_named(ending) == nullptr ? "" : ending.substr(1)};
  }
  return card;
}

std::vector<Card> scene_cards(const ScriptVars& vars, const ScriptContext& context,
                              const Place& place) {
  if (context.cards) return *context.cards;
  const std::map<std::string, Place>& given = context.placeholders.places;
  std::vector<Card> cards;
  for (const std::string& item : vars.placeholders().each("item", place))
    cards.push_back({{item, given.contains("item") ? given.at("item") : place}});
  return cards;
}

std::vector<CardEntrance> entrances_to_deal(const command::ShowCards& shown,
                                            std::span<const Card> cards) {
  // A clip should have only two kinds of entrance, so one that a card states displaces all but the
  // first of the command's.
  std::vector<CardEntrance> dealt = shown.entrances;
  const bool states_another = std::ranges::any_of(cards, [&](const Card& card) {
    return card.has_own_entrance && std::ranges::count(dealt, card.entrance) == 0;
  });
  if (states_another && !dealt.empty()) dealt.resize(1);
  return dealt;
}

void examine_body(Card& card, const ScriptContext& context) {
  if (auto* picture = std::get_if<Card::Picture>(&card.body);
      picture != nullptr && context.measure_video)
    picture->video_seconds = context.measure_video(*picture);
  if (auto* code = std::get_if<Card::Code>(&card.body)) {
    code->text = with_plain_line_breaks(without_terminal_codes(code->text));
    code->roles = code_roles(code->text, code->language);
  }
}

}  // namespace letterstrings
