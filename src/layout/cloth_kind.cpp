#include <algorithm>
#include <span>
#include <utility>

#include "base/limits.h"
#include "base/portable_math.h"
#include "base/random.h"
#include "layout/kinds.h"
#include "spec/stage.h"
#include "text/typesetter.h"

namespace letterstrings {
namespace {

/// A letter in its row, `x` columns from the first.
struct SetLetter {
  int letter = Alphabet::kSpace;
  double x = 0;
};

/// A cloth's text, set on its grid.
struct ClothText {
  int columns = 0;
  double pitch = 0;                          ///< Ems from column to column.
  double row_pitch = 0;                      ///< Ems from row to row.
  bool proportional = false;                 ///< If false, each letter stands on its own column.
  std::vector<std::vector<SetLetter>> rows;  ///< Each has exactly `columns` entries.
};

constexpr int kSpace = Alphabet::kSpace;
constexpr int kBreak = Alphabet::kLineBreak;
constexpr double kRowPitch = 1.16;  ///< In ems.
constexpr double kVersePitch = 1.34;
constexpr std::string_view kClothText =
    "A cloth is only points and the promises between them. Each point remembers where it was a "
    "moment ago, and falls on from there. Each link knows one length, and asks its two ends to "
    "keep it. Nobody plans the folds. Lift a corner and the news travels from letter to letter, "
    "row after row, until the whole page leans; let go, and it swings back through every line, a "
    "little less each time, and hangs still enough to read. A breeze is only a small push, given "
    "again and again. A hand is only a point that will not fall. The rest is arithmetic, sixty "
    "times a second: move, pull, move, pull, until it looks like something that you could touch.";

/// A letter, a space or a line break of the text, and what decides its place in a row.
struct Character {
  int letter = kBreak;
  BidiLevel level = 0;
  BidiLevel paragraph_level = 0;
  bool no_break = false;      ///< The character is a no-break space.
  bool hyphen_after = false;  ///< A soft hyphen follows it.

  [[nodiscard]] bool is_space() const { return letter == kSpace; }
  [[nodiscard]] bool ends_word() const { return is_space() && !no_break; }
};

/// `spelled` is what `Alphabet::spell` gave, and `end` stands between the text and its repeat.
std::vector<Character> characters_of(const std::vector<int>& spelled, int end, Alphabet& alphabet) {
  std::vector<Character> text;
  std::vector<int> paragraph;
  const auto end_paragraph = [&] {
    const auto [levels, base] = alphabet.levels_of(paragraph);
    for (std::size_t i = 0; Character & character : std::span(text).last(paragraph.size())) {
      character.level = levels[i++];
      character.paragraph_level = base;
      character.letter = alphabet.facing(character.letter, character.level);
    }
    paragraph.clear();
  };
  const auto add = [&](int number) {
    const bool no_break = number == Alphabet::kNoBreakSpace;
    text.push_back({.letter = no_break ? kSpace : number, .no_break = no_break});
    paragraph.push_back(number);
  };
  for (const int number : spelled) {
    if (number == Alphabet::kWordBreak) {
      text.back().hyphen_after = true;
      continue;
    }
    add(number);
    if (number == kBreak) end_paragraph();
  }
  add(end);
  end_paragraph();
  return text;
}

/// Breaks a text into rows, and places their letters. Widths are in columns.
class Compositor {
 public:
  Compositor(const std::vector<int>& text, const LayoutInput& input)
      : alphabet_(&input.supply.alphabet()), cloth_(&input.spec.cloth) {
    const std::vector<Letter>& letters = alphabet_->letters();
    // No monospaced face has so narrow a space, whatever letters the text happens to have.
    const bool narrow_space = letters[kSpace].advance < 0.4;
    proportional_ =
        std::any_of(letters.begin() + kSpace + 1, letters.end(), [&](const Letter& letter) {
          return narrow_space ||
                 (!letter.wide && std::abs(letter.advance - letters[kSpace].advance) > 0.05);
        });
    // Narrow enough that a row runs out of width before it runs out of nodes.
    pitch_ = proportional_ ? 0.48 : letter_pitch(*alphabet_);
    text_ = characters_of(text, cloth_->line_breaks ? kBreak : kSpace, input.supply.alphabet());
  }

  [[nodiscard]] double pitch() const { return pitch_; }
  [[nodiscard]] bool proportional() const { return proportional_; }
  [[nodiscard]] bool used_up() const { return dealt_ + 1 >= text_.size(); }
  [[nodiscard]] bool has_wrapped() const { return wrapped_; }

  /// For the longest line; or, for running text, to make the cloth about square.
  [[nodiscard]] int fitted_columns() const {
    // Words that no-break spaces join get no more than this, as some texts have no other spaces.
    constexpr double kMostJoinedColumns = 40;
    const double longest =
        cloth_->line_breaks
            ? widest_between([](const Character& character) { return character.letter == kBreak; })
            : std::max({widest_between(&Character::is_space),
                        std::min(widest_between(&Character::ends_word), kMostJoinedColumns),
                        std::sqrt(kRowPitch / pitch_ * double(text_.size()))});
    return std::max(2, static_cast<int>(std::ceil(longest)));
  }

  std::vector<SetLetter> next_row(int columns) {
    const auto [letters, ends_line] = break_row(columns);
    std::vector<Character> row = letters;
    double spare = columns - width_of(row);
    int gaps = static_cast<int>(std::ranges::count_if(row, &Character::is_space));
    ClothAlign align = cloth_->align.value_or(ClothAlign::kJustify);
    const bool justified = align == ClothAlign::kJustify && (cloth_->align || !cloth_->line_breaks);
    if (!justified || ends_line) gaps = 0;
    // A row that is not stretched starts where its paragraph does.
    if (align == ClothAlign::kJustify && gaps == 0 && !row.empty() &&
        direction_of(row.front().paragraph_level) == Direction::kRightToLeft)
      align = ClothAlign::kRight;
    double x = align == ClothAlign::kRight ? spare : align == ClothAlign::kCentre ? spare / 2 : 0;
    if (!proportional_) {
      row.clear();
      for (int left = static_cast<int>(spare); const Character& character : letters) {
        const int extra = character.is_space() && gaps > 0 ? left / gaps-- : 0;
        row.insert(row.end(), 1 + extra, character);
        left -= extra;
      }
      x = std::floor(x);
    }
    std::vector<SetLetter> set;
    std::vector<BidiLevel> levels(row.size());
    std::ranges::transform(row, levels.begin(), &Character::level);
    for (const int index : visual_order(levels)) {
      const int letter = row[index].letter;
      const double width = width_of({&row[index], 1});
      set.push_back({letter, x + width / 2 - 0.5});
      x += width + (proportional_ && letter == kSpace && gaps > 0 ? spare / gaps : 0);
    }
    return padded(std::move(set), columns);
  }

 private:
  struct Row {
    std::vector<Character> letters;
    bool ends_line = false;
  };

  [[nodiscard]] double width_of(std::span<const Character> letters) const {
    if (!proportional_) return double(letters.size());
    double ems = 0;
    for (const Character& character : letters)
      ems += std::clamp(alphabet_->letters()[character.letter].advance, 0.0, 2 * pitch_ + 0.2);
    return ems / pitch_;
  }

  template <typename IsEnd>
  [[nodiscard]] double widest_between(IsEnd is_end) const {
    double widest = 0;
    for (auto first = text_.begin(); first != text_.end();) {
      const auto end = std::ranges::find_if(first, text_.end(), is_end);
      widest = std::max({widest, width_of({first, end}), double(end - first)});
      first = end + 1;
    }
    return widest;
  }

  /// Counted from the first character that is not yet in a row.
  [[nodiscard]] Character at(std::size_t offset) const {
    const std::size_t index = dealt_ + offset;
    return cloth_->repeat || index + 1 < text_.size() ? text_[index % text_.size()] : Character();
  }

  [[nodiscard]] Character hyphen_for(const Character& last) const {
    return {alphabet_->hyphen(), last.level, last.paragraph_level};
  }

  /// Whether the word at `start` is Korean or has a no-break space, so that only a lack of space
  /// may split it. `shown` of its characters fit in the row.
  [[nodiscard]] bool holds_together(std::size_t start, std::size_t shown) const {
    bool joined = false;
    bool korean = false;
    std::size_t length = 0;
    for (; length <= shown + kLongestKoreanWord; ++length) {
      const Character character = at(start + length);
      if (character.ends_word() || character.letter == kBreak) break;
      joined = joined || character.no_break;
      korean = korean || is_hangul(alphabet_->letters()[character.letter].text);
    }
    return joined || (korean && length <= kLongestKoreanWord);
  }

  /// How many characters stay in the row.
  struct Cut {
    std::size_t kept = 0;
    bool hyphenated = false;
  };

  /// A full row breaks at a space, unless it has none or that would leave a justified row too
  /// loose. Then it breaks at a soft hyphen, or else at its very end.
  [[nodiscard]] Cut choose_cut(std::span<const Character> full, int columns) const {
    const auto last_where = [&](const auto& may_end) {
      std::size_t kept = full.size();
      while (kept > 0 && !may_end(kept)) --kept;
      return kept;
    };
    const std::size_t space = last_where([&](std::size_t kept) { return at(kept).ends_word(); });
    const auto gaps = std::ranges::count_if(full.first(space), &Character::is_space);
    const bool fills = cloth_->repeat && !cloth_->line_breaks && !proportional_ &&
                       cloth_->align.value_or(ClothAlign::kJustify) == ClothAlign::kJustify;
    if (space > 0 && !(fills && columns - std::ptrdiff_t(space) > 2 * gaps)) return {space};
    const std::size_t syllable = last_where([&](std::size_t kept) {
      const Character hyphen = hyphen_for(full[kept - 1]);
      return full[kept - 1].hyphen_after && std::cmp_less(kept, columns) &&
             width_of(full.first(kept)) + width_of({&hyphen, 1}) <= columns + 1e-9;
    });
    if (syllable > space) return {syllable, /*hyphenated=*/true};
    if (space > 0) return {holds_together(space + 1, full.size() - space) ? space : full.size()};
    // What cannot fit in a row is better broken at a no-break space than in a word.
    const std::size_t joint = last_where([&](std::size_t kept) { return at(kept).is_space(); });
    return {joint > 0 ? joint : full.size()};
  }

  Row break_row(int columns) {
    if (at(0).is_space() && !starts_line_) ++dealt_;
    Row row;
    std::vector<Character>& letters = row.letters;
    for (double width = 0; std::ssize(letters) < columns && at(letters.size()).letter != kBreak;) {
      const Character next = at(letters.size());
      if ((width += width_of({&next, 1})) > columns + 1e-9 && !letters.empty()) break;
      letters.push_back(next);
    }
    row.ends_line = at(letters.size()).letter == kBreak;
    const Cut cut = row.ends_line ? Cut{letters.size()} : choose_cut(letters, columns);
    letters.resize(cut.kept);
    if (cut.hyphenated) letters.push_back(hyphen_for(letters.back()));
    for (auto last = letters.rbegin(); last != letters.rend() && last->is_space(); ++last)
      last->level = last->paragraph_level;
    dealt_ += cut.kept + (row.ends_line ? 1 : 0);
    starts_line_ = row.ends_line;
    wrapped_ = wrapped_ || !row.ends_line;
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

  std::vector<Character> text_;
  const Alphabet* alphabet_;
  const ClothSpec* cloth_;
  bool proportional_ = false;
  double pitch_ = 0;
  std::size_t dealt_ = 0;
  bool starts_line_ = true;
  bool wrapped_ = false;
};

/// The usual pitch, or a wider one if tall letters would then run into the next row's. Only the
/// letters of a script count, since those that draw boxes are meant to meet.
double clear_row_pitch(const ClothText& set, const Alphabet& alphabet) {
  constexpr double kClearEms = 0.08;
  constexpr double kGrazeEms = 0.05;  // An accent may touch the tail of a letter above it.
  constexpr double kMostEms = 3;
  const std::vector<Letter>& letters = alphabet.letters();
  std::vector<Rect> boxes;
  Rect all{0, 0, 0, 0};
  for (const Letter& letter : letters) {
    const bool counts = !letter.shape.outline.empty() && script_of(letter.text);
    const Rect& box = boxes.emplace_back(counts ? letter.shape.bounds() : Rect{0, 0, 0, 0});
    all.include({0, box.top});
    all.include({0, box.bottom});
  }
  const double tolerated = set.row_pitch + kGrazeEms;
  double needed = tolerated;
  // Only letters that could reach the tallest in the other row are traced.
  const auto skyline = [&](const std::vector<SetLetter>& row, bool upper) {
    Skyline made;
    for (const auto [letter, x] : row) {
      const Rect& box = boxes[letter];
      const double reach = upper ? box.bottom - all.top : all.bottom - box.top;
      if (box.height() > 0 && reach > needed)
        made.add(letters[letter].shape, {1, 1}, {x * set.pitch, 0});
    }
    return made;
  };
  for (std::size_t row = 1; row < set.rows.size(); ++row)
    needed = std::max(needed, skyline(set.rows[row - 1], /*upper=*/true)
                                  .overlap_with(skyline(set.rows[row], /*upper=*/false)));
  return needed > tolerated ? std::min(needed + kClearEms, kMostEms) : set.row_pitch;
}

void tell_of_misfit(const Compositor& compositor, const ClothText& set, const LayoutInput& input) {
  const FigureSpec& spec = input.spec;
  const ClothSpec& cloth = spec.cloth;
  if (cloth.line_breaks && compositor.has_wrapped()) {
    input.diagnostics.note(
        spec.places.of("cloth.columns"),
        "some lines are wrapped to fit {} columns; cloth.columns=fit keeps them whole",
        set.columns);
  }
  if (compositor.used_up() || std::holds_alternative<BuiltInText>(spec.text.source)) return;
  constexpr std::string_view kCut =
      "the text does not fit in {} rows, and its end is left out; see cloth.rows=fit";
  // Running text may be there only to fill the cloth.
  if (cloth.line_breaks || !cloth.repeat) {
    input.diagnostics.warn(spec.places.of("cloth.rows"), kCut, set.rows.size());
  } else {
    input.diagnostics.note(spec.places.of("cloth.rows"), kCut, set.rows.size());
  }
}

/// Space to swing on either side of a cloth that fills the picture, as a share of its shorter side.
constexpr double kFillingSwing = 0.08;

/// Whether more rows or columns would only repeat more of the text.
bool may_grow(const ClothSpec& cloth) {
  return (cloth.columns.grows || cloth.rows.grows) && cloth.columns.count && cloth.rows.count &&
         cloth.repeat && !cloth.line_breaks;
}

/// Adds columns or rows, whichever may grow, until the grid has the room's proportions.
Size grown_to_room(Size grid, double pitch, const FigureSpec& spec) {
  constexpr double kMostNodes = 3000;  // More would slow a clip for letters too small to read.
  if (!may_grow(spec.cloth)) return grid;
  const double columns_a_row =
      spec.room_aspect.value_or(1) / (1 + 2 * kFillingSwing) * kRowPitch / pitch;
  const auto grown = [&](int count, double wanted, int other) {
    return std::max(count, static_cast<int>(std::min(wanted, kMostNodes / other)));
  };
  return {spec.cloth.columns.grows ? grown(grid.width, grid.height * columns_a_row, grid.height)
                                   : grid.width,
          spec.cloth.rows.grows ? grown(grid.height, grid.width / columns_a_row, grid.width)
                                : grid.height};
}

/// Sets the text on the grid, and warns if it does not fit. A cloth of cords only gets its size.
ClothText set_cloth_text(const LayoutInput& input) {
  const FigureSpec& spec = input.spec;
  const ClothSpec& cloth = spec.cloth;
  const auto check_nodes = [&](std::int64_t nodes) {
    check_node_count(nodes, spec.places.of("cloth.columns"),
                     "give the cloth fewer rows or columns");
  };
  std::optional<int> columns = cloth.columns.count;
  std::optional<int> rows = cloth.rows.count;
  check_nodes(std::int64_t{columns.value_or(2)} * rows.value_or(2));
  const double row_pitch = cloth.line_breaks ? kVersePitch : kRowPitch;
  if (spec.threads.style == ThreadStyle::kCord) {
    const double pitch = letter_pitch(input.supply.alphabet());
    const Size grid = grown_to_room(
        {columns.value_or(*ClothSpec().columns.count), rows.value_or(*ClothSpec().rows.count)},
        pitch, spec);
    check_nodes(std::int64_t{grid.width} * grid.height);
    return {grid.width, pitch, row_pitch, false, std::vector<std::vector<SetLetter>>(grid.height)};
  }
  const auto compose = [&] {
    const int most = columns && rows ? *rows * (*columns + 2) : limits::kNodes + 1;
    return Compositor(
        input.supply.take(
            most, cloth.line_breaks ? Alphabet::Spaces::kLines : Alphabet::Spaces::kCollapsed,
            kClothText),
        input);
  };
  Compositor compositor = compose();
  if (columns && rows && may_grow(cloth)) {
    const Size grid = grown_to_room({*columns, *rows}, compositor.pitch(), spec);
    columns = grid.width;
    rows = grid.height;
    compositor = compose();
  }
  ClothText set{.columns = columns ? *columns : compositor.fitted_columns(),
                .pitch = compositor.pitch(),
                .row_pitch = row_pitch,
                .proportional = compositor.proportional()};
  while (rows ? std::ssize(set.rows) < *rows : set.rows.size() < 2 || !compositor.used_up()) {
    check_nodes(set.columns * (std::ssize(set.rows) + 1));
    set.rows.push_back(compositor.next_row(set.columns));
  }
  set.row_pitch = clear_row_pitch(set, input.supply.alphabet());
  tell_of_misfit(compositor, set, input);
  return set;
}

constexpr double kUsualEm = 19;

/// The cloth's size in nodes.
struct Grid {
  int columns = 0;
  int rows = 0;
  bool diagonals = false;
};

std::vector<int> pinned_columns(const FigureSpec& spec, int columns) {
  const ClothPins& pins = spec.cloth.pins;
  std::vector<int> pinned;
  for (const int column : pins.columns) {
    if (column > columns) {
      refuse(spec.places.of("cloth.pins"), "there is no column {}; the cloth has columns 1 to {}",
             column, columns);
    }
    pinned.push_back(column - 1);
  }
  const int count = pins.count == 0 ? columns : std::min(pins.count, columns);
  for (int pin = 0; pins.columns.empty() && pin < count; ++pin) {
    pinned.push_back(round_to_int((count == 1 ? 0.5 : pin / (count - 1.0)) * (columns - 1)));
  }
  return pinned;
}

void add_letters(Part& part, const ClothText& text, Vec2 pitch) {
  std::vector<int> letters;  // Like the nodes, column by column.
  for (int column = 0; column < text.columns; ++column) {
    for (const std::vector<SetLetter>& row : text.rows) letters.push_back(row[column].letter);
  }
  add_thread_letters(part, letters,
                     {.size = part.figure.em,
                      .max_advance = text.proportional ? 2 : text.pitch,
                      .turn = {.rule = Turn::Rule::kWoven}});
  if (!text.proportional) return;
  // Each letter rides on the nearest node of its row, and turns with that.
  const std::vector<Mark> on_grid = part.marks;
  for (Mark& mark : part.marks) {
    const double x = text.rows[mark.row][mark.column].x;
    const int column = std::clamp(round_to_int(x), 0, text.columns - 1);
    mark.node = part.rig.index({column, mark.row});
    mark.turn = on_grid[mark.node].turn;
    mark.shift = (x - column) * pitch.x;
  }
}

void weave(Rig& rig, const Grid& cloth, Vec2 pitch) {
  for (int row = 0; row < cloth.rows; ++row) {
    // Even columns and then odd ones, so that neither side is favoured.
    for (const int parity : {0, 1}) {
      for (int column = parity; column + 1 < cloth.columns; column += 2) {
        const int left = rig.index({column, row});
        const int right = rig.index({column + 1, row});
        rig.links.push_back({left, right, pitch.x});
        // A link that skips a node resists creases, so a pushed row bows instead of crumpling.
        if (column + 2 < cloth.columns)
          rig.links.push_back({left, rig.index({column + 2, row}), 2 * pitch.x});
        if (!cloth.diagonals || row + 1 == cloth.rows) continue;
        rig.links.push_back({left, right + 1, length(pitch), true});
        rig.links.push_back({left + 1, right, length(pitch), true});
      }
    }
    for (int column = 0; row + 1 < cloth.rows && column < cloth.columns; ++column) {
      rig.links.push_back({rig.index({column, row}), rig.index({column, row + 1}), pitch.y, true});
    }
  }
}

void offer_handles(Part& part, const Grid& cloth, const std::vector<int>& pins, Vec2 pitch) {
  using Gesture = GrabTargets::Gesture;
  const auto handle = [&](double across, double down) {
    const NodeId id{round_to_int(across * (cloth.columns - 1)),
                    std::max(1, round_to_int(down * (cloth.rows - 1)))};
    Handle made{id, part.hanging[part.rig.index(id)], {}};
    // The way to a pin runs along the fibres; diagonals cut that corner.
    for (const int column : pins) {
      const Vec2 pin = part.hanging[part.rig.index({column, 0})];
      const Vec2 way{std::abs(column - id.thread) * pitch.x, id.node * pitch.y};
      made.tethers.push_back({pin, cloth.diagonals ? length(way) : way.x + way.y});
    }
    return made;
  };
  GrabTargets& targets = part.figure.targets;
  targets.tips = {handle(0, 0.85), handle(1, 0.85)};
  targets.middles = {handle(0.4, 1), handle(0.6, 1)};
  const Rect& box = part.figure.subject;
  targets.sweep = {box.left - 30, mix(box.top, box.bottom, 0.4), box.right + 30, box.bottom};
  targets.falls_into_place = false;
  targets.gestures = {Gesture::kDraw, Gesture::kBrush, Gesture::kHem};
}

}  // namespace

Part cloth_layout(const LayoutInput& input) {
  const FigureSpec& spec = input.spec;
  const ClothText text = set_cloth_text(input);
  const Grid cloth{text.columns, static_cast<int>(text.rows.size()), spec.cloth.diagonals};
  Part part;
  part.figure.em = spec.text.size.value_or(kUsualEm);
  part.figure.cord_width = spec.cord_width.value_or(1.6);
  const Vec2 pitch = Vec2{text.pitch, text.row_pitch} * part.figure.em;

  Random random(spec.seed, "cloth");
  const Vec2 phases{portable::kTau * random.next(), portable::kTau * random.next()};
  for (int column = 0; column < cloth.columns; ++column) {
    std::vector<Vec2> nodes(cloth.rows);
    for (int row = 0; row < cloth.rows; ++row) {
      nodes[row] =
          stage::kTopCentre + Vec2{(column - (cloth.columns - 1) / 2.0) * pitch.x, row * pitch.y};
    }
    // A slow sway, and a ripple that travels across.
    const double across = static_cast<double>(column) / cloth.columns;
    part.rig.add_thread(nodes, {{0.5, 0.8, phases.x - across}, {0.5, 1.7, phases.y - 5 * across}});
  }
  const std::vector<int> pins = pinned_columns(spec, cloth.columns);
  for (const int column : pins) part.rig.modes[part.rig.index({column, 0})] = NodeMode::kPinned;
  part.rig.weaves.assign(cloth.columns, 0);
  weave(part.rig, cloth, pitch);
  spec.threads.style == ThreadStyle::kLetters ? add_letters(part, text, pitch)
                                              : add_cords(part, Turn::Rule::kWoven);
  // The more nodes hang from each pin, the more sub-steps keep the links beside it short.
  const double load = static_cast<double>(part.rig.start.size()) / static_cast<double>(pins.size());
  hang(part, input, std::clamp(round_to_int(0.5 * std::sqrt(load)), 3, 16), part.rig.start);

  for (const Vec2 node : part.hanging) part.figure.subject.include(node);
  part.figure.subject = part.figure.subject.grown(0.7 * part.figure.em, 0.7 * part.figure.em);
  const Rect& box = part.figure.subject;
  part.figure.hangs_low = may_grow(spec.cloth);
  const double swing = part.figure.hangs_low ? kFillingSwing * std::min(box.width(), box.height())
                                             : 0.1 * box.height();
  part.figure.extent = box.grown(swing, 0.02 * box.height());
  offer_handles(part, cloth, pins, pitch);
  return part;
}

}  // namespace letterstrings
