#include "drag/script_words.h"

#include "base/limits.h"
#include "base/numbers.h"
#include "base/strings.h"

namespace letterstrings {

ScriptWords::ScriptWords(std::string_view line, Place place)
    : line_(line.substr(0, line.find('#'))), place_(std::move(place)) {
  skip_blanks();
}

void ScriptWords::skip_blanks() {
  at_ = std::min(line_.find_first_not_of(" \t", at_), line_.size());
}

std::string_view ScriptWords::peek() const {
  if (!done() && line_[at_] == ',') return ",";
  return line_.substr(at_, line_.find_first_of(" \t,", at_) - at_);
}

std::string_view ScriptWords::take(std::string_view expected) {
  place_.column = static_cast<int>(at_) + 1;
  if (done()) refuse(place_, "the line ends where {} should follow", expected);
  const std::string_view word = peek();
  at_ += word.size();
  skip_blanks();
  return word;
}

bool ScriptWords::accept(std::string_view keyword) {
  if (peek().size() != keyword.size() || lower_case(peek()) != keyword) return false;
  take(keyword);
  return true;
}

int ScriptWords::take_choice(std::string_view what, std::span<const std::string> names) {
  const std::string_view word = done() ? take("one of " + joined(names, ", ")) : take(what);
  return choose(word, names, what, place_);
}

int ScriptWords::take_whole(std::string_view what, int low, int high) {
  const std::string_view word = take(what);
  return static_cast<int>(read_whole(word, low, high, what, place_));
}

double ScriptWords::take_coordinate(std::string_view what) {
  const std::string_view word = take(what);
  return read_coordinate(word, what, place_);
}

double ScriptWords::take_seconds() {
  std::string time(take("a time such as 0.5s"));
  const Place place = place_;
  if (peek() == ",") refuse(place, "write the time with a decimal point, not a comma");
  if (accept("ms")) {
    time += "ms";
  } else if (accept("s")) {
    time += "s";
  }
  return read_seconds(time, 0, "the time", place);
}

Pick ScriptWords::take_pick(std::string_view what) {
  const std::string_view word = take(fmt::format("a {} number or percentage", what));
  if (word.ends_with('%')) {
    const double value = read_number(word.substr(0, word.size() - 1), 0, 100, what, place_);
    return {.value = value, .percent = true, .column = place_.column};
  }
  const auto number = read_whole(word, 0, limits::kNodes, what, place_);
  return {.value = static_cast<double>(number), .column = place_.column};
}

}  // namespace letterstrings
