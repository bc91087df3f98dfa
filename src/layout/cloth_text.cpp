#include "layout/cloth_text.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "base/limits.h"

namespace letterstrings {
namespace {

constexpr int kSpace = Alphabet::kSpace;
constexpr int kBreak = Alphabet::kLineBreak;
constexpr std::string_view kBuiltInText =
    "A cloth is only points and the promises between them. Each point remembers where it was a "
    "moment ago, and falls on from there. Each link knows one length, and asks its two ends to "
    "keep it. Nobody plans the folds. Lift a corner and the news travels from letter to letter, "
    "row "
    "after row, until the whole page leans; let go, and it swings back through every line, a "
    "little less each time, and hangs still enough to read. A breeze is only a small push, given "
    "again and again. A hand is only a point that will not fall. The rest is arithmetic, sixty "
    "times a second: move, pull, move, pull, until it looks like something that you could touch.";

/// Breaks a text into rows, and places their letters. Widths are in columns.
class Compositor {
 public:
  Compositor(std::vector<int> text, const LayoutInput& input)
      : text_(std::move(text)), alphabet_(&input.supply.alphabet()), cloth_(&input.settings.cloth) {
    const std::vector<Letter>& letters = alphabet_->letters();
    // No monospaced face has so narrow a space, whatever letters the text happens to have.
    const bool narrow_space = letters[kSpace].advance < 0.4;
    proportional_ =
        behaviour_of(input.settings).spaced_by_advances &&
        std::any_of(letters.begin() + kSpace + 1, letters.end(), [&](const Letter& letter) {
          return narrow_space ||
                 (!letter.wide && std::abs(letter.advance - letters[kSpace].advance) > 0.05);
        });
    // Narrow enough that a row runs out of width before it runs out of nodes.
    pitch_ = proportional_ ? 0.48 : letter_pitch(*alphabet_);
    text_.push_back(cloth_->line_breaks ? kBreak : kSpace);
  }

  [[nodiscard]] double pitch() const { return pitch_; }
  [[nodiscard]] bool proportional() const { return proportional_; }
  [[nodiscard]] bool used_up() const { return dealt_ + 1 >= text_.size(); }
  [[nodiscard]] bool has_wrapped() const { return wrapped_; }

  /// For the longest line; or, for running text, to make the cloth about square.
  [[nodiscard]] int fitted_columns() const {
    double longest = 0;
    for (auto first = text_.begin(); first != text_.end();) {
      const auto end = std::find_if(first, text_.end(), [&](int letter) {
        return letter == kBreak || (letter == kSpace && !cloth_->line_breaks);
      });
      longest = std::max({longest, width_of({first, end}), double(end - first)});
      first = end + 1;
    }
    if (!cloth_->line_breaks)
      longest = std::max(longest, std::sqrt(1.16 / pitch_ * double(text_.size())));
    return std::max(2, static_cast<int>(std::ceil(longest)));
  }

  std::vector<SetLetter> next_row(int columns) {
    const auto [letters, ends_line] = break_row(columns);
    std::vector<int> row = letters;
    double spare = columns - width_of(row);
    int gaps = static_cast<int>(std::count(row.begin(), row.end(), kSpace));
    const ClothAlign align =
        cloth_->align.value_or(cloth_->line_breaks ? ClothAlign::kLeft : ClothAlign::kJustify);
    if (align != ClothAlign::kJustify || ends_line) gaps = 0;
    double x = align == ClothAlign::kRight ? spare : align == ClothAlign::kCentre ? spare / 2 : 0;
    if (!proportional_) {
      row.clear();
      for (int left = static_cast<int>(spare); const int letter : letters) {
        const int extra = letter == kSpace && gaps > 0 ? left / gaps-- : 0;
        row.insert(row.end(), 1 + extra, letter);
        left -= extra;
      }
      x = std::floor(x);
    }
    std::vector<SetLetter> set;
    for (const int letter : alphabet_->in_visual_order(row)) {
      const double width = width_of({&letter, 1});
      set.push_back({letter, x + width / 2 - 0.5});
      x += width + (proportional_ && letter == kSpace && gaps > 0 ? spare / gaps : 0);
    }
    return padded(std::move(set), columns);
  }

 private:
  struct Row {
    std::vector<int> letters;
    bool ends_line = false;
  };

  [[nodiscard]] double width_of(std::span<const int> letters) const {
    if (!proportional_) return double(letters.size());
    double ems = 0;
    for (const int letter : letters)
      ems += std::clamp(alphabet_->letters()[letter].advance, 0.0, 2 * pitch_ + 0.2);
    return ems / pitch_;
  }

  /// It breaks at a space, unless that would leave a justified row too loose.
  Row break_row(int columns) {
    const auto at = [&](std::size_t offset) {
      const std::size_t index = dealt_ + offset;
      return cloth_->repeat || index + 1 < text_.size() ? text_[index % text_.size()] : kBreak;
    };
    if (at(0) == kSpace && !starts_line_) ++dealt_;
    Row row;
    for (double width = 0; std::ssize(row.letters) < columns && at(row.letters.size()) != kBreak;) {
      const int letter = at(row.letters.size());
      if ((width += width_of({&letter, 1})) > columns + 1e-9 && !row.letters.empty()) break;
      row.letters.push_back(letter);
    }
    row.ends_line = at(row.letters.size()) == kBreak;
    if (!row.ends_line) {
      std::size_t used = row.letters.size();
      while (used > 0 && at(used) != kSpace) --used;
      const auto gaps =
          std::count(row.letters.begin(), row.letters.begin() + std::ptrdiff_t(used), kSpace);
      const bool fills = cloth_->repeat && !cloth_->line_breaks && !proportional_ &&
                         cloth_->align.value_or(ClothAlign::kJustify) == ClothAlign::kJustify;
      if (used > 0 && !(fills && columns - std::ptrdiff_t(used) > 2 * gaps))
        row.letters.resize(used);
      wrapped_ = true;
    }
    dealt_ += row.letters.size() + (row.ends_line ? 1 : 0);
    starts_line_ = row.ends_line;
    return row;
  }

  /// With spaces for the spare nodes; on a grid, each letter has the node that it stands on.
  [[nodiscard]] std::vector<SetLetter> padded(std::vector<SetLetter> set, int columns) const {
    if (!proportional_ && !set.empty()) set.insert(set.begin(), round_to_int(set.front().x), {});
    set.resize(columns);
    for (int column = 0; column < columns; ++column) {
      if (set[column].letter == kSpace) set[column].x = column;
    }
    return set;
  }

  std::vector<int> text_;
  const Alphabet* alphabet_;
  const ClothSettings* cloth_;
  bool proportional_ = false;
  double pitch_ = 0;
  std::size_t dealt_ = 0;
  bool starts_line_ = true;
  bool wrapped_ = false;
};

void tell_of_misfit(const Compositor& compositor, const ClothText& set, const LayoutInput& input) {
  const Settings& settings = input.settings;
  const ClothSettings& cloth = settings.cloth;
  if (cloth.line_breaks && compositor.has_wrapped()) {
    input.diagnostics.note(
        settings.place_of("cloth.columns"),
        "some lines are wrapped to fit {} columns; cloth.columns=fit keeps them whole",
        set.columns);
  }
  if (compositor.used_up() || std::holds_alternative<BuiltInText>(settings.text.source)) return;
  constexpr std::string_view kCut =
      "the text does not fit in {} rows, and its end is left out; see cloth.rows=fit";
  // Running text may be there only to fill the cloth.
  if (cloth.line_breaks || !cloth.repeat) {
    input.diagnostics.warn(settings.place_of("cloth.rows"), kCut, set.rows.size());
  } else {
    input.diagnostics.note(settings.place_of("cloth.rows"), kCut, set.rows.size());
  }
}

}  // namespace

ClothText set_cloth_text(const LayoutInput& input) {
  const Settings& settings = input.settings;
  const ClothSettings& cloth = settings.cloth;
  const Place place = settings.place_of("cloth.columns");
  check_node_count(std::int64_t{cloth.columns.value_or(2)} * cloth.rows.value_or(2), place);
  if (settings.threads.style == ThreadStyle::kCord) {
    const int columns = cloth.columns.value_or(*ClothSettings().columns);
    const int rows = cloth.rows.value_or(*ClothSettings().rows);
    check_node_count(std::int64_t{columns} * rows, place);
    return {columns, letter_pitch(input.supply.alphabet()), false,
            std::vector<std::vector<SetLetter>>(rows)};
  }
  const int most =
      cloth.columns && cloth.rows ? *cloth.rows * (*cloth.columns + 2) : limits::kNodes + 1;
  Compositor compositor(
      input.supply.take(most,
                        cloth.line_breaks ? Alphabet::Spaces::kLines : Alphabet::Spaces::kCollapsed,
                        kBuiltInText),
      input);
  ClothText set{.columns = cloth.columns ? *cloth.columns : compositor.fitted_columns(),
                .pitch = compositor.pitch(),
                .proportional = compositor.proportional()};
  while (cloth.rows ? std::ssize(set.rows) < *cloth.rows
                    : set.rows.size() < 2 || !compositor.used_up()) {
    check_node_count(set.columns * (std::ssize(set.rows) + 1), place);
    set.rows.push_back(compositor.next_row(set.columns));
  }
  tell_of_misfit(compositor, set, input);
  return set;
}

}  // namespace letterstrings
