// Chooses the cuts by dynamic programming over the places where a line may break. A passage costs
// the square of how far it is from the best length, and a cut costs the more the less of a pause it
// is.

#include "text/passages.h"

#include <algorithm>
#include <limits>

#include "base/strings.h"
#include "text/unicode.h"

namespace letterstrings {
namespace {

double cost_of_cut(std::string_view word, std::string_view next) {
  const std::string_view bare = trimmed(word);
  const auto ends_in = [&](std::initializer_list<std::string_view> signs) {
    return std::ranges::any_of(signs, [&](std::string_view sign) { return bare.ends_with(sign); });
  };
  if (word.find('\n') != std::string_view::npos ||
      ends_in({".", "!", "?", "。", "！", "？", ".”", ".\""}))
    return 0;
  if (ends_in({",", ";", ":", "—", "–", "、", "，"})) return 0.12;
  // Most words that lead into a phrase are short, so a cut is better before one than after.
  return bare.size() <= 3 ? 1.6 : trimmed(next).size() <= 4 ? 0.7 : 1;
}

}  // namespace

std::vector<std::string> in_shots(std::string_view text) {
  constexpr double kLeastBestBytes = 42;
  constexpr double kMostPassages = 12;
  const double best_bytes =
      std::max(kLeastBestBytes, static_cast<double>(text.size()) / kMostPassages);
  const std::vector<std::string_view> words = unbreakable_words(text);
  struct Ending {
    double cost = std::numeric_limits<double>::max();
    std::size_t first = 0;  ///< The first word of the last passage.
  };
  std::vector<Ending> endings(words.size() + 1);  // For each count of words.
  endings.front().cost = 0;
  for (std::size_t end = 1; end <= words.size(); ++end) {
    const double cut = end == words.size() ? 0 : cost_of_cut(words[end - 1], words[end]);
    double bytes = 0;
    for (std::size_t first = end; first > 0 && bytes < 2 * best_bytes; --first) {
      bytes += static_cast<double>(words[first - 1].size());
      const double miss = bytes / best_bytes - 1;
      if (const double cost = endings[first - 1].cost + cut + miss * miss; cost < endings[end].cost)
        endings[end] = {cost, first - 1};
    }
  }
  std::vector<std::string> passages;
  for (std::size_t end = words.size(); end > 0; end = endings[end].first)
    passages.emplace(passages.begin(),
                     trimmed({words[endings[end].first].begin(), words[end - 1].end()}));
  return passages;
}

}  // namespace letterstrings
