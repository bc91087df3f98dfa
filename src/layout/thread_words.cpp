#include "layout/thread_words.h"

#include <algorithm>
#include <set>
#include <string_view>

#include "base/strings.h"

namespace letterstrings {
namespace {

using Phrase = std::vector<int>;

/// For a clip that has no words of its own.
constexpr std::string_view kThreadText =
    "pull me\nlet it fly\none by one\nrow by row\nspin a yarn\nline by line\npull a thread\nmade "
    "of words\nhold on\nto and fro";

enum class Cut { kAtLines, kAtClauses, kAtWords };

/// The different pieces of a text that is spelled with its lines, in their order. If it
/// `is_unfinished`, its last piece is left out.
std::vector<Phrase> pieces_of(const std::vector<int>& text, bool is_unfinished, Cut cut,
                              const Alphabet& alphabet) {
  std::vector<Phrase> pieces;
  std::set<Phrase> seen;
  Phrase piece;
  const auto is_among = [&](int letter, std::string_view signs) {
    return letter > Alphabet::kSpace &&
           signs.find(alphabet.letters()[letter].text) != std::string_view::npos;
  };
  const auto end_piece = [&] {
    while (!piece.empty() && (piece.back() == Alphabet::kSpace ||
                              (cut != Cut::kAtLines && is_among(piece.back(), ".,;:。、，"))))
      piece.pop_back();
    if (!piece.empty() && seen.insert(piece).second) pieces.push_back(piece);
    piece.clear();
  };
  for (const int letter : text) {
    if (letter > Alphabet::kSpace) {
      piece.push_back(letter);
      if (cut != Cut::kAtLines && is_among(letter, "。、，！？")) end_piece();
    } else if (letter == Alphabet::kLineBreak ||
               (letter == Alphabet::kSpace && !piece.empty() &&
                (cut == Cut::kAtWords ||
                 (cut == Cut::kAtClauses && is_among(piece.back(), ".,;:!?"))))) {
      end_piece();
    } else if (letter != Alphabet::kWordBreak && !piece.empty() &&
               piece.back() != Alphabet::kSpace) {
      piece.push_back(Alphabet::kSpace);
    }
  }
  if (!is_unfinished) end_piece();
  return pieces;
}

/// What threads of at most this length can say.
std::vector<Phrase> phrases_within(int length, std::size_t threads, const LayoutInput& input) {
  constexpr int kMostLetters = 4000;  // Enough of the text to choose from.
  const LayoutAssets& loaded = input.supply.loaded();
  if (loaded.is_unreadable) return {};
  const std::vector<int> text =
      input.supply.take(kMostLetters + length, Alphabet::Spaces::kLines, kThreadText);
  const Alphabet& alphabet = input.supply.alphabet();
  const bool is_running_text = loaded.text && !loaded.is_own_words;
  const auto fitting = [&](Cut cut, int least_letters) {
    std::vector<Phrase> pieces =
        pieces_of(text, std::ssize(text) >= kMostLetters + length, cut, alphabet);
    std::erase_if(pieces, [&](const Phrase& piece) {
      // Signs count for nothing, so that no thread of a text of code says "});".
      const auto weight = [&](int letter) {
        const Letter& own = alphabet.letters()[letter];
        return own.wide
                   ? 2
                   : int{!is_ascii(own.text[0]) || is_letter(own.text[0]) || is_digit(own.text[0])};
      };
      int letters = 0;
      for (const int letter : piece) letters += weight(letter);
      return std::ssize(piece) > length || letters < least_letters ||
             (is_running_text && 2 * letters < std::ssize(piece));
    });
    return pieces;
  };
  std::vector<Phrase> phrases =
      fitting(is_running_text ? Cut::kAtClauses : Cut::kAtLines, is_running_text ? 1 : 2);
  // A long word of running text can stand alone, as "in" or "the" cannot. So can half of a name.
  constexpr int kLeastWordLetters = 5;
  if (phrases.size() < threads && (is_running_text || input.spec.has_words())) {
    for (const Phrase& word : fitting(Cut::kAtWords, kLeastWordLetters)) {
      const auto holds_it = [&](const Phrase& phrase) {
        return !std::ranges::search(phrase, word).empty();
      };
      if (phrases.size() < 4 * threads && std::ranges::none_of(phrases, holds_it))
        phrases.push_back(word);
    }
  }
  return phrases;
}

}  // namespace

std::vector<std::vector<int>> words_for_threads(std::span<const int> lengths,
                                                const LayoutInput& input) {
  if (lengths.empty()) return {};
  const std::vector<Phrase> all =
      phrases_within(std::ranges::max(lengths) - int{input.spec.threads.max_length.has_value()},
                     lengths.size(), input);
  Alphabet& alphabet = input.supply.alphabet();
  std::vector<Phrase> left;
  std::vector<Phrase> threads;
  for (const int length : lengths) {
    // Nothing is said twice until all has been said.
    if (left.empty()) left = all;
    // One word on every thread would look like a watermark.
    const bool stays_bare = all.size() == 1 && input.supply.loaded().is_own_words &&
                            lengths.size() > 2 && threads.size() % 2 == 0;
    Phrase& thread = threads.emplace_back();
    if (!left.empty() && !stays_bare) {
      // Of the next few, the one that comes nearest to the thread's length.
      const auto few = left.begin() +
                       std::min(std::ssize(left), std::min<std::ptrdiff_t>(std::ssize(lengths), 8));
      const auto best = std::ranges::min_element(left.begin(), few, {}, [&](const Phrase& phrase) {
        return std::abs(std::ssize(phrase) + 1 - length);
      });
      thread = input.spec.threads.orient == Orientation::kAlong ? alphabet.in_visual_order(*best)
                                                                : alphabet.facing(*best);
      left.erase(best);
    }
    thread.insert(thread.begin(), std::max<std::ptrdiff_t>(length - std::ssize(thread), 1),
                  Alphabet::kSpace);
  }
  return threads;
}

}  // namespace letterstrings
