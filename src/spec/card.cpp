#include "spec/card.h"

#include <algorithm>
#include <span>

#include "base/strings.h"
#include "spec/caption_text.h"

namespace letterstrings {
namespace {

/// Cuts a row of weights into the fewest runs that weigh at most `most`, as evenly as it can.
/// Returns the index after each run.
std::vector<std::size_t> even_runs(const std::vector<int>& weights, int most) {
  const auto runs_within = [&](int limit) {
    std::vector<std::size_t> ends;
    int sum = 0;
    for (std::size_t i = 0; i < weights.size(); sum += weights[i++]) {
      if (sum == 0 || sum + weights[i] <= limit) continue;
      ends.push_back(i);
      sum = 0;
    }
    ends.push_back(weights.size());
    return ends;
  };
  const std::size_t fewest = runs_within(most).size();
  while (most > 1 && runs_within(most - 1).size() == fewest) --most;
  return runs_within(most);
}

}  // namespace

bool Card::empty() const {
  return !has_body() && trimmed(heading.text).empty() && trimmed(line.text).empty();
}

std::optional<double> Card::playing_seconds() const {
  const auto* picture = std::get_if<Picture>(&body);
  if (picture == nullptr || !picture->video_seconds) return std::nullopt;
  return (*picture->video_seconds - from) / speed;
}

double Card::seconds() const {
  constexpr double kLeast = 1.9;
  constexpr double kToLook = 1.2;
  constexpr double kToPushIn = 2;
  std::size_t bytes = heading.text.size() + line.text.size();
  double looking = focus ? kToPushIn : entrance == CardEntrance::kCount ? kToLook : 0;
  if (std::holds_alternative<Picture>(body) && !focus) looking += kToLook;
  // Code is skimmed, and not read.
  if (const auto* code = std::get_if<Code>(&body))
    looking += std::min(0.4 + double(code->text.size()) / 60, 4.0);
  if (const auto* quotation = std::get_if<Quotation>(&body)) bytes += quotation->text.text.size();
  if (const auto* list = std::get_if<List>(&body)) {
    for (const PlacedText& item : list->items) bytes += item.text.size();
  }
  return std::max(kLeast, seconds_to_read(bytes) + looking);
}

std::vector<Card> in_parts(const Card& card) {
  constexpr int kMostSigns = 6;
  constexpr std::size_t kSignBytes = 70;  // A longer item counts as several signs.
  constexpr int kMostRows = 12;
  constexpr std::size_t kRowBytes = 60;
  std::vector<Card> parts;
  Card bare = card;
  bare.body = {};
  std::vector<int> weights;
  std::size_t first = 0;
  if (const auto* list = std::get_if<Card::List>(&card.body)) {
    for (const PlacedText& item : list->items)
      weights.push_back(1 + static_cast<int>(item.text.size() / kSignBytes));
    for (const std::size_t end : even_runs(weights, kMostSigns)) {
      const auto items = std::span(list->items).subspan(first, end - first);
      parts.emplace_back(bare).body = Card::List{{items.begin(), items.end()}};
      first = end;
    }
  } else if (const auto* code = std::get_if<Card::Code>(&card.body)) {
    const std::vector<std::string_view> rows = lines_of(code->text);
    for (const std::string_view row : rows)
      weights.push_back(1 + static_cast<int>(row.size() / kRowBytes));
    if (rows.empty()) return {bare};
    for (const std::size_t end : even_runs(weights, kMostRows)) {
      const std::ptrdiff_t from = rows[first].data() - code->text.data();
      const std::ptrdiff_t to = rows[end - 1].data() + rows[end - 1].size() - code->text.data();
      Card::Code part{code->text.substr(from, to - from) + '\n', code->language};
      if (!code->roles.empty())
        part.roles.assign(code->roles.begin() + from, code->roles.begin() + to);
      part.roles.resize(part.text.size());
      if (!trimmed(part.text).empty()) parts.emplace_back(bare).body = std::move(part);
      first = end;
    }
  } else {
    return {card};
  }
  if (weights.empty() || parts.empty()) return {bare};
  for (Card& later : std::span(parts).subspan(1)) later.line = {};
  return parts;
}

std::optional<Range> first_number(std::string_view text) {
  const std::size_t first = text.find_first_of(kDigits);
  if (first == std::string_view::npos) return std::nullopt;
  std::size_t end = first;
  for (;;) {
    end = std::min(text.find_first_not_of(kDigits, end), text.size());
    const std::string_view rest = text.substr(end);
    // A space divides thousands only before exactly three digits.
    std::size_t separator = 0;
    for (const std::string_view each : {",", ".", "'", "’", " ", "\u00a0", "\u202f"}) {
      if (!rest.starts_with(each)) continue;
      const std::size_t digits =
          std::min(rest.find_first_not_of(kDigits, each.size()), rest.size()) - each.size();
      if (digits == 3 || (digits > 0 && (each == "," || each == "."))) separator = each.size();
    }
    if (separator == 0) return Range{static_cast<int>(first), static_cast<int>(end - first)};
    end += separator;
  }
}

}  // namespace letterstrings
