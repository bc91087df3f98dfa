#include "script/words.h"

#include <utility>

#include "base/limits.h"
#include "base/strings.h"
#include "base/typed.h"
#include "settings/measures.h"
#include "settings/placeholders.h"

namespace letterstrings {
namespace {

constexpr double kMostBeats = 1e5;
constexpr std::string_view kNoBreakSpace = "\u00a0";
/// What word processors turn quotes into.
constexpr std::string_view kCurlyOpen = "\u201c";
constexpr std::string_view kCurlyClose = "\u201d";

}  // namespace

Words::Words(std::string_view line, Place place, std::set<std::string>& placeholders)
    : line_(line), place_(std::move(place)), placeholders_(&placeholders) {
  skip_blanks();
}

void Words::skip_blanks() {
  at_ = std::min(line_.find_first_not_of(" \t", at_), line_.size());
  while (line_.substr(at_).starts_with(kNoBreakSpace))
    at_ = std::min(line_.find_first_not_of(" \t", at_ + kNoBreakSpace.size()), line_.size());
}

std::string_view Words::peek() const {
  if (!done() && line_[at_] == ',') return ",";
  const std::string_view word = line_.substr(at_, line_.find_first_of(" \t,#", at_) - at_);
  return word.substr(0, word.find(kNoBreakSpace));
}

std::size_t Words::opening_quote() const {
  const std::string_view rest = line_.substr(at_);
  return rest.starts_with('"') ? 1 : rest.starts_with(kCurlyOpen) ? kCurlyOpen.size() : 0;
}

PlacedText Words::noted(std::string text) {
  placeholders_->merge(placeholder_names(text));
  return {std::move(text), place_};
}

PlacedText Words::take_text(std::string_view what) {
  const std::size_t opening = opening_quote();
  if (opening == 0) {
    const std::string_view word = take(fmt::format("{} in quotes", what));
    refuse(place_, "put {} in quotes, as in \"{}\"", what, word);
  }
  place_.column = static_cast<int>(at_) + 1;
  const std::string_view closing = opening == 1 ? "\"" : kCurlyClose;
  std::string text;
  for (at_ += opening; !line_.substr(at_).starts_with(closing); ++at_) {
    if (at_ == line_.size())
      refuse(place_, "this quote never closes; write a quote in the text as \\\"");
    const bool escape = line_[at_] == '\\' && at_ + 1 < line_.size() &&
                        std::string_view("\"\\n").find(line_[at_ + 1]) != std::string_view::npos;
    if (escape) ++at_;
    text += escape && line_[at_] == 'n' ? '\n' : line_[at_];
  }
  at_ += closing.size();
  skip_blanks();
  return noted(std::move(text));
}

PlacedText Words::take_var() {
  const std::string name = lower_case(take("a var's name"));
  placeholders_->insert(name);
  return {name, place_};
}

PlacedText Words::take_value(std::string_view key) {
  if (at_text()) return take_text(key);
  // A colour in hex is a value here, and no comment.
  const bool hex = line_.substr(at_).starts_with('#');
  const std::string_view word = line_.substr(at_, line_.find_first_of(" \t,", at_) - at_);
  if (!hex && word.find_first_of("[(") == std::string_view::npos)
    return noted(std::string(take(fmt::format("a value for {}", key))));
  place_.column = static_cast<int>(at_) + 1;
  const std::size_t first = at_;
  int open = 0;
  for (bool quoted = false; at_ < line_.size(); ++at_) {
    const char c = line_[at_];
    if (open == 0 && (c == ' ' || c == '\t' || c == ',')) break;
    if (quoted && c == '\\') ++at_;
    quoted = quoted != (c == '"');
    if (!quoted)
      open += static_cast<int>(c == '[' || c == '(') - static_cast<int>(c == ']' || c == ')');
  }
  if (open != 0) refuse(place_, "the value of {} lacks its closing bracket", key);
  std::string value(line_.substr(first, at_ - first));
  skip_blanks();
  return noted(std::move(value));
}

std::string_view Words::take(std::string_view expected) {
  place_.column = static_cast<int>(at_) + 1;
  if (done()) refuse(place_, "the line ends where {} should follow", expected);
  const std::string_view word = peek();
  at_ += word.size();
  skip_blanks();
  return word;
}

bool Words::at(std::string_view keyword) const {
  return peek().size() == keyword.size() && lower_case(peek()) == keyword;
}

bool Words::accept(std::string_view keyword) {
  if (!at(keyword)) return false;
  take(keyword);
  return true;
}

void Words::refuse_more(std::string_view advice) {
  if (done()) return;
  const std::string_view extra = take("");
  refuse(place_, "unexpected {}; {}", in_quotes(extra), advice);
}

int Words::take_choice(std::string_view what, std::span<const std::string> names,
                       std::string_view advice) {
  const std::string_view word = done() ? take("one of " + joined(names, ", ")) : take(what);
  return choose(word, names, what, place_, advice);
}

int Words::take_whole(std::string_view what, int low, int high) {
  const std::string_view word = take(what);
  return static_cast<int>(read_whole(word, low, high, what, place_));
}

double Words::take_coordinate(std::string_view what) {
  const std::string_view word = take(what);
  return read_coordinate(word, what, place_);
}

double Words::take_number(std::string_view what, double low, double high) {
  const std::string_view word = take(what);
  return read_number(word, low, high, what, place_);
}

command::Time Words::take_length() {
  const std::size_t before = at_;
  take("a time such as 0.5s");
  const bool in_beats = accept("beats") || accept("beat");
  const std::size_t after = std::exchange(at_, before);
  if (!in_beats) return {take_seconds()};
  const double beats = take_number("the number of beats", 0, kMostBeats);
  at_ = after;
  return {.amount = beats, .in_beats = true};
}

command::Time Words::take_moment() {
  if (accept("beat"))
    return {.amount = take_number("the beat's number", 1, kMostBeats),
            .in_beats = true,
            .is_moment = true};
  const command::Time time = take_length();
  if (time.in_beats)
    refuse(place_, "a moment is a beat's number, as in \"beat 9\"; the first is beat 1");
  return {.amount = time.amount, .is_moment = true};
}

double Words::take_seconds() {
  std::string time(take("a time such as 0.5s"));
  const Place place = place_;
  if (peek() == "," && to_number(time) && at_ + 1 < line_.size() && is_digit(line_[at_ + 1]))
    refuse(place, "write the time with a decimal point, not a comma");
  // "10 sec" and "1m 30s" are one time each.
  while (!done() && (is_time_unit(peek()) || (!to_number(peek()) && !to_number(time) &&
                                              to_time(time + ' ' + std::string(peek())))))
    time += ' ' + std::string(take("a time"));
  return read_seconds(time, 0, "the time", place);
}

command::Pick Words::take_pick(std::string_view what) {
  if (what == "thread" && at_text()) {
    std::string phrase = take_text("the phrase").text;
    return {.column = place_.column, .phrase = std::move(phrase)};
  }
  const std::string_view word = take(fmt::format("a {} number or percentage", what));
  if (word.ends_with('%')) {
    const double value = read_number(word.substr(0, word.size() - 1), 0, 100, what, place_);
    return {.value = value, .is_percent = true, .column = place_.column};
  }
  const auto number = read_whole(word, 0, limits::kNodes, what, place_);
  return {.value = static_cast<double>(number), .column = place_.column};
}

}  // namespace letterstrings
