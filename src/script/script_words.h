#pragma once

#include <string_view>

#include "script/command.h"

namespace letterstrings {

/// Hands out the words of one line of a script. A comma is a word of its own. Whatever is not as
/// expected is refused at its column.
class ScriptWords {
 public:
  ScriptWords(std::string_view line, Place place);

  [[nodiscard]] bool done() const { return at_ == line_.size() || line_[at_] == '#'; }
  /// Of the word last taken.
  [[nodiscard]] const Place& place() const { return place_; }
  [[nodiscard]] std::string_view peek() const;

  std::string_view take(std::string_view expected);
  /// Takes the next word if it is this one, in any letter case.
  bool accept(std::string_view keyword);
  /// Refuses whatever is left of the line.
  void refuse_more();

  int take_whole(std::string_view what, int low, int high);
  double take_coordinate(std::string_view what);
  double take_number(std::string_view what, double low, double high);
  double take_seconds();
  /// A length of time, in seconds or in beats.
  void take_length(Command& command);
  /// A time in the clip, or "beat" and its number.
  void take_moment(Command& command);
  [[nodiscard]] bool at_quote() const { return opening_quote() > 0; }
  Pick take_pick(std::string_view what);
  /// Text in quotes, with its escapes undone.
  std::string take_text(std::string_view what);
  /// A key's value: text in quotes, a list in square brackets, or a word.
  std::string take_value(std::string_view key);

  template <typename Table>
  auto take_row(std::string_view what, const Table& table) {
    return table[take_choice(what, names_of(table))];
  }

 private:
  int take_choice(std::string_view what, std::span<const std::string> names);
  [[nodiscard]] std::size_t opening_quote() const;
  void skip_blanks();

  std::string_view line_;
  Place place_;
  std::size_t at_ = 0;
};

}  // namespace letterstrings
