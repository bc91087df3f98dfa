#include "layout/thread_words.h"

#include <algorithm>
#include <optional>
#include <string_view>

namespace letterstrings {
namespace {

/// The built-in text of a shape is code, which has few words.
constexpr std::string_view kThreadText =
    "pull a thread\nswing\nlet it fly\nevery letter follows\nknit\nspin a yarn\none by one\nyarn\n"
    "swing and settle\nrow after row\npull\nmade of words\nweave\nlight as air\nline by line";

/// Deals runs of whole words. It goes on through the text, and starts over at its end.
class WordDealer {
 public:
  /// `text` is spelled with its lines. If it `is_cut`, its last word may not be whole.
  WordDealer(const std::vector<int>& text, bool is_cut) {
    for (const int letter : text) {
      if (letter > Alphabet::kSpace) {
        if (words_.empty() || words_.back().is_closed) words_.emplace_back();
        words_.back().letters.push_back(letter);
      } else if (!words_.empty() && letter != Alphabet::kWordBreak) {
        words_.back().is_closed = true;
        words_.back().ends_line |= letter == Alphabet::kLineBreak;
      }
    }
    if (is_cut && words_.size() > 1) words_.pop_back();
    words_.back().ends_line = true;
  }

  /// None if no words nearby fill half of `length`.
  std::optional<std::vector<int>> deal(int length) {
    constexpr std::size_t kMostSkipped = 16;
    Run best;
    for (std::size_t skipped = 0; skipped < std::min(words_.size(), kMostSkipped); ++skipped) {
      const Run run = best_from(next_ + skipped, length);
      if (run.merit > best.merit) best = run;
    }
    if (best.words == 0) return std::nullopt;
    std::vector<int> letters;
    for (next_ = best.first; next_ < best.first + best.words; ++next_) {
      if (!letters.empty()) letters.push_back(Alphabet::kSpace);
      letters.insert(letters.end(), at(next_).letters.begin(), at(next_).letters.end());
    }
    return letters;
  }

  /// The next words of a line that fit, so that threads read on from one to the next. None if no
  /// word is short enough.
  std::optional<std::vector<int>> deal_in_order(int length) {
    const auto fits = [&](const std::vector<int>& dealt) {
      return std::ssize(dealt) + std::ssize(at(next_).letters) + int(!dealt.empty()) <= length;
    };
    std::vector<int> letters;
    for (std::size_t skipped = 0; !fits(letters); ++next_) {
      if (++skipped > words_.size()) return std::nullopt;
    }
    do {
      if (!letters.empty()) letters.push_back(Alphabet::kSpace);
      letters.insert(letters.end(), at(next_).letters.begin(), at(next_).letters.end());
    } while (!at(next_++).ends_line && fits(letters));
    return letters;
  }

  /// Letters with no regard to words, for a text that has no spaces.
  std::vector<int> deal_letters(int length) {
    std::vector<int> letters;
    while (std::ssize(letters) < length) {
      letters.push_back(at(next_).letters[next_letter_ % at(next_).letters.size()]);
      if (++next_letter_ < at(next_).letters.size()) continue;
      next_letter_ = 0;
      ++next_;
    }
    return letters;
  }

 private:
  struct Word {
    std::vector<int> letters;
    bool is_closed = false;
    bool ends_line = false;
  };

  struct Run {
    std::size_t first = 0;
    std::size_t words = 0;
    double merit = 0;
  };

  [[nodiscard]] const Word& at(std::size_t index) const { return words_[index % words_.size()]; }

  /// A run is better for filling the thread, for being one whole line, and for coming
  /// next in the text.
  [[nodiscard]] Run best_from(std::size_t first, int length) const {
    constexpr double kLineEndMerit = 0.3;
    constexpr double kSkipCost = 0.012;
    double opening = (at(first + words_.size() - 1).ends_line ? kLineEndMerit : 0) -
                     kSkipCost * static_cast<double>(first - next_);
    Run best;
    std::ptrdiff_t letters = -1;
    for (std::size_t last = first; (letters += std::ssize(at(last).letters) + 1) <= length;
         ++last) {
      const double merit = static_cast<double>(letters) / length + opening +
                           (at(last).ends_line ? kLineEndMerit : 0);
      if (2 * letters >= length && merit > best.merit) best = {first, last - first + 1, merit};
      if (at(last).ends_line) opening -= kLineEndMerit;
    }
    return best;
  }

  std::vector<Word> words_;
  std::size_t next_ = 0;
  std::size_t next_letter_ = 0;
};

}  // namespace

bool reads_on(const LayoutInput& input) {
  return input.supply.loaded().is_own_words && input.spec.shares_room && input.spec.is_logo();
}

std::vector<std::vector<int>> words_for_threads(std::span<const int> lengths,
                                                const LayoutInput& input) {
  constexpr int kLeastLetters = 400;  // Enough of the text to choose from.
  constexpr Alphabet::Spaces kSpaces = Alphabet::Spaces::kLines;
  int most = kLeastLetters;
  for (const int length : lengths) most += length;
  const LayoutAssets& loaded = input.supply.loaded();
  const bool is_users = loaded.text && !loaded.is_own_words;
  const auto built_in = [&] {
    return WordDealer(input.supply.alphabet().spell(kThreadText, kSpaces, most, {}),
                      /*is_cut=*/false);
  };
  const std::vector<int> text =
      loaded.text ? input.supply.take(most, kSpaces, "") : std::vector<int>();
  WordDealer dealer = loaded.text ? WordDealer(text, std::ssize(text) >= most) : built_in();
  std::optional<WordDealer> spare;
  std::vector<std::vector<int>> phrases;
  for (const int length : lengths) {
    std::optional<std::vector<int>> words =
        reads_on(input) ? dealer.deal_in_order(length) : dealer.deal(length);
    if (!words && !is_users) words = (spare ? *spare : spare.emplace(built_in())).deal(length);
    std::vector<int>& phrase = phrases.emplace_back(words ? *words : dealer.deal_letters(length));
    // An anchor alone could not swing.
    const auto least = static_cast<std::size_t>(input.spec.threads.min_length.value_or(2));
    phrase.resize(std::max(phrase.size(), least), Alphabet::kSpace);
    Alphabet& alphabet = input.supply.alphabet();
    phrase = input.spec.threads.orient == Orientation::kAlong ? alphabet.in_visual_order(phrase)
                                                              : alphabet.facing(phrase);
  }
  return phrases;
}

}  // namespace letterstrings
