#pragma once

#include <set>
#include <string_view>

#include "base/typed.h"
#include "script/command.h"

namespace letterstrings {

/// Hands out the words of one line of a script. A comma is a word of its own. Whatever is not as
/// expected is refused at its column.
class Words {
 public:
  /// The names of the placeholders in the texts and values that it hands out go into
  /// `placeholders`.
  Words(std::string_view line, Place place, std::set<std::string>& placeholders);

  [[nodiscard]] bool done() const { return at_ == line_.size() || line_[at_] == '#'; }
  /// The place of the word last taken.
  [[nodiscard]] const Place& place() const { return place_; }
  /// Whether the next word is this one, in any letter case.
  [[nodiscard]] bool at(std::string_view keyword) const;
  /// Whether text in quotes comes next.
  [[nodiscard]] bool at_text() const { return opening_quote() > 0; }

  std::string_view take(std::string_view expected);
  /// Takes the next word if it is this one.
  bool accept(std::string_view keyword);
  /// Refuses whatever is left of the line.
  void refuse_more(std::string_view advice);

  int take_whole(std::string_view what, int low, int high);
  double take_coordinate(std::string_view what);
  double take_number(std::string_view what, double low, double high);
  double take_seconds();
  /// A length of time, in seconds or in beats.
  command::Time take_length();
  /// A time in the clip, or "beat" and its number.
  command::Time take_moment();
  command::Pick take_pick(std::string_view what);
  /// Text in quotes, with its escapes undone.
  PlacedText take_text(std::string_view what);
  /// A var's name, in lower case.
  PlacedText take_var();
  /// For a command that asks for a var without naming it.
  void note_var(const std::string& name) { placeholders_->insert(name); }
  /// A key's value: text in quotes, a list in square brackets, or a word.
  PlacedText take_value(std::string_view key);

  int take_choice(std::string_view what, std::span<const std::string> names,
                  std::string_view advice = "");

  template <typename Table>
  auto take_row(std::string_view what, const Table& table) {
    return table[take_choice(what, names_of(table))];
  }

 private:
  [[nodiscard]] std::string_view peek() const;
  PlacedText noted(std::string text);
  [[nodiscard]] std::size_t opening_quote() const;
  void skip_blanks();

  std::string_view line_;
  Place place_;
  std::size_t at_ = 0;
  std::set<std::string>* placeholders_;
};

}  // namespace letterstrings
