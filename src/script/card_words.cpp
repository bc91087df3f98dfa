#include "script/card_words.h"

#include <algorithm>

#include "base/strings.h"
#include "settings/keys.h"
#include "settings/layer.h"
#include "settings/measures.h"
#include "text/typesetter.h"

namespace letterstrings {
namespace {

double read_focus_share(Words& words) {
  std::string_view word = words.take("a percentage, as in \"focus 70% 30%\"");
  if (word.ends_with('%')) word.remove_suffix(1);
  return read_number(word, 0, 100, "the focus", words.place()) / 100;
}

Card::List read_card_list(Words& words) {
  const PlacedText typed = words.take_value("list");
  if (!typed.text.starts_with('['))
    refuse(typed.place, R"(write a list in square brackets, as in ["One", "Two"])");
  Card::List list;
  for (std::string& item :
       typed_value(key_named("threads.phrases"), typed.text, typed.place, {}).items)
    list.items.push_back({std::move(item), typed.place});
  return list;
}

void read_styles(Words& words, command::ShowCard& shown, bool may_give_body) {
  static const std::vector<std::string> names = {"focus",   "by",    "enter", "from", "speed",
                                                 "picture", "video", "code",  "list"};
  Card& card = shown.card;
  do {
    const std::string& name = names[words.take_choice("style of a card", names)];
    if (name == "focus") {
      const double x = read_focus_share(words);
      card.focus = {x, read_focus_share(words)};
    } else if (name == "by") {
      card.credit = words.take_value("the credit");
    } else if (name == "enter") {
      card.entrance = words.take_row("entrance", kCardEntrances).value;
      card.has_own_entrance = true;
    } else if (name == "from") {
      card.from = words.take_seconds();
    } else if (name == "speed") {
      card.speed = words.take_number("the speed", 0.1, 100);
    } else if (!may_give_body) {
      refuse(words.place(), "a comment cannot give a card its {}; write that in Markdown", name);
    } else if (card.has_body() || shown.code_file) {
      refuse(words.place(),
             "a card has at most one picture, video, listing or list; give this another card");
    } else if (name == "picture" || name == "video") {
      card.body = Card::Picture{words.take_value("the " + name), name == "video"};
    } else if (name == "code") {
      shown.code_file = words.take_value("the code");
    } else {
      card.body = read_card_list(words);
    }
  } while (words.accept(","));
}

}  // namespace

void read_card_styles(Words& words, command::ShowCard& shown) {
  read_styles(words, shown, /*may_give_body=*/true);
}

void style_card(const PlacedText& styles, Card& card) {
  std::set<std::string> never_filled;
  Words words(styles.text, styles.place, never_filled);
  command::ShowCard shown{card};
  read_styles(words, shown, /*may_give_body=*/false);
  words.refuse_more("put a comma between two styles");
  card = std::move(shown.card);
}

void check_card(const Card& card) {
  // A text is timed before it is set, so one that is far too long must be refused here.
  const auto check_length = [](const PlacedText& text) {
    check_text_length(text.text, text.place);
  };
  check_length(card.heading);
  check_length(card.line);
  if (const auto* list = std::get_if<Card::List>(&card.body))
    std::ranges::for_each(list->items, check_length);
  if (const auto* quotation = std::get_if<Card::Quotation>(&card.body))
    check_length(quotation->text);
  const Place& place = card.heading.place;
  if (card.entrance == CardEntrance::kCount && !first_number(card.heading.text))
    refuse(place, "\"enter count\" needs a number in the card's heading, as in \"10,000\"");
  if (card.focus && !std::holds_alternative<Card::Picture>(card.body))
    refuse(place, "\"focus\" needs a picture or a video on the card");
  const std::optional<double> playing = card.playing_seconds();
  if (!playing && (card.from != 0 || card.speed != 1))
    refuse(place, "\"{}\" needs a video on the card", card.from != 0 ? "from" : "speed");
  if (playing && *playing <= 0) {
    refuse(place, "\"from {:g}s\" is past the end of the video, which lasts {:.2f} s", card.from,
           card.from + *playing * card.speed);
  }
}

}  // namespace letterstrings
