// Fills a shape with a list of words, as one-dimensional bin packing. Each run of a row that lies
// within the shape is a shelf. Shelves are filled from the narrowest up, which saves the wide ones
// for long entries. A shelf takes entries in a seeded order, and ends with the widest that still
// fits. The size starts where the entries' area equals the shape's, and falls in steps of 1.5%
// until all of them fit. Bisection would not do, since the shelves move with the size, and a size
// may fit where a smaller one does not. Further rounds of all the entries then fill the gaps.

#include "layout/word_fill.h"

#include <algorithm>
#include <climits>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "base/random.h"
#include "spec/stage.h"
#include "text/typesetter.h"

namespace letterstrings {
namespace {

// In ems.
constexpr Vec2 kWordPitch{0.56, 1.24};  ///< The grid of the blank cells; its rows are the entries'.
constexpr double kEntryGap = 0.8;
constexpr double kEntryMargin = 0.3;  ///< From an entry's end to the outline.
constexpr double kHalfInk = 0.52;     ///< From a row's middle to the top or bottom of its letters.
constexpr double kBaselineDrop = 0.34;

/// An entry as one line of text.
struct ShapedEntry {
  std::string text;
  TextLine line;
  double scale = 1;  ///< Under 1 for an entry so long that it would make all the others tiny.

  [[nodiscard]] double ems() const { return line.advance * scale; }
};

/// Beside the gaps between entries, a text face's own space is too narrow to be seen as one.
void widen_spaces(ShapedEntry& entry) {
  constexpr double kMoreEms = 0.14;
  double shift = 0;
  std::optional<int> before;
  for (GlyphShape& glyph : entry.line.glyphs) {
    const auto [from, to] = std::minmax({before.value_or(glyph.cluster), glyph.cluster});
    if (entry.text.find(' ', from) < static_cast<std::size_t>(to)) shift += kMoreEms;
    before = glyph.cluster;
    glyph = glyph.placed({1, 1}, {shift, 0});
  }
  entry.line.advance += shift;
}

/// Puts first a font that has all of the text, so that a name does not change its face for one
/// accent.
FontList fonts_for(const std::string& text, FontList list) {
  const std::string normal = composed(text);
  const auto has_all = [&](const std::shared_ptr<const Font>& font) {
    Segments graphemes(normal, Segments::Unit::kGrapheme);
    while (const std::optional<std::string_view> grapheme = graphemes.next()) {
      if (!is_blank(*grapheme) && !is_emoji(*grapheme) && !supplies(*font, *grapheme)) return false;
    }
    return true;
  };
  const auto whole = std::ranges::find_if(list.fonts, has_all);
  if (whole != list.fonts.end()) std::rotate(list.fonts.begin(), whole, whole + 1);
  return list;
}

std::vector<ShapedEntry> shape_entries(const WordList& list) {
  std::vector<ShapedEntry> entries;
  std::vector<double> widths;
  std::int64_t glyphs = 0;
  for (const auto& [text, place] : list.entries) {
    // An entry is one line.
    const Typesetter typesetter(replaced(with_plain_line_breaks(text), "\n", " "),
                                fonts_for(text, list.fonts), place);
    entries.push_back({typesetter.text(), typesetter.lines(1e9).front()});
    widen_spaces(entries.back());
    widths.push_back(entries.back().line.advance);
    if ((glyphs += std::ssize(entries.back().line.glyphs)) > limits::kCells / 2)
      refuse(place, "with this entry, the list is over the limit of {} letters; shorten it",
             limits::kCells / 2);
  }
  constexpr double kMostUsualWidths = 3;
  constexpr double kAlwaysFineEms = 20;
  std::ranges::nth_element(widths, widths.begin() + (std::ssize(widths) - 1) / 2);
  const double most = std::max(kAlwaysFineEms, kMostUsualWidths * widths[(widths.size() - 1) / 2]);
  for (ShapedEntry& entry : entries) entry.scale = most / std::max(entry.line.advance, most);
  return entries;
}

/// A run of one row that lies within the shape, and the entries that stand in it.
struct Shelf {
  Rect box;
  int row = 0;      ///< 0 is the row through the shape's middle.
  double free = 0;  ///< Ems, of which each entry takes its width and a gap.
  std::vector<int> entries;
};

/// The shape's shelves at this em, the narrowest first.
std::vector<Shelf> shelves_for(const Silhouette& silhouette, double em) {
  const Rect& box = silhouette.artwork()->box;
  const int most = static_cast<int>(box.height() / 2 / (kWordPitch.y * em));
  std::vector<Shelf> shelves;
  for (int row = -most; row <= most; ++row) {
    const double y = box.centre().y + row * kWordPitch.y * em;
    for (const Rect& run : silhouette.runs_in(y - kHalfInk * em, y + kHalfInk * em)) {
      const Rect inside = run.grown(-kEntryMargin * em, 0);
      if (!inside.empty()) shelves.push_back({inside, row, inside.width() / em + kEntryGap});
    }
  }
  std::ranges::stable_sort(shelves, {}, &Shelf::free);
  return shelves;
}

/// Puts entries on shelves, in an order that the seed shuffles.
class Shelver {
 public:
  Shelver(std::span<const ShapedEntry> entries, std::uint32_t seed) : order_(entries.size()) {
    for (const ShapedEntry& entry : entries) needs_.push_back(entry.ems() + kEntryGap);
    std::iota(order_.begin(), order_.end(), 0);
    Random(seed, "words").shuffle(order_);
  }

  /// Adds each entry at most once more. Returns how many did not fit.
  std::size_t add_round(std::vector<Shelf>& shelves) const {
    std::set<std::pair<double, int>> waiting;  // By the width that each needs.
    for (const int entry : order_) waiting.emplace(needs_[entry], entry);
    auto next = order_.begin();
    for (Shelf& shelf : shelves) {
      while (!waiting.empty() && waiting.begin()->first <= shelf.free) {
        while (!waiting.contains({needs_[*next], *next})) ++next;
        // The next in turn, unless that would leave a gap too small for any other.
        const bool in_turn = shelf.free - needs_[*next] >= waiting.begin()->first;
        const auto taken = in_turn ? waiting.find({needs_[*next], *next})
                                   : std::prev(waiting.upper_bound({shelf.free, INT_MAX}));
        shelf.free -= taken->first;
        shelf.entries.push_back(taken->second);
        waiting.erase(taken);
      }
    }
    return waiting.size();
  }

  /// Takes out each repeat that stands so near its entry that both are seen at a glance.
  void drop_near_repeats(std::vector<Shelf>& shelves) const {
    constexpr int kNearRows = 2;
    std::map<int, int> rows;  // By entry.
    for (Shelf& shelf : shelves) {
      std::erase_if(shelf.entries, [&](int entry) {
        const auto [known, fresh] = rows.try_emplace(entry, shelf.row);
        const bool is_near = !fresh && std::abs(known->second - shelf.row) <= kNearRows;
        if (is_near) shelf.free += needs_[entry];
        return is_near;
      });
    }
  }

 private:
  std::vector<int> order_;
  std::vector<double> needs_;
};

/// The largest em at which every entry fits.
double largest_em(const Shelver& shelver, std::span<const ShapedEntry> entries,
                  const LayoutInput& input) {
  constexpr double kStep = 0.985;
  double ems = 0;
  for (const ShapedEntry& entry : entries) ems += entry.ems() + kEntryGap;
  double em = std::min(std::sqrt(input.silhouette->area() / (ems * kWordPitch.y)), limits::kMostEm);
  em = std::min(em, input.spec.text.size.value_or(em));
  while (em >= limits::kLeastEm) {
    std::vector<Shelf> shelves = shelves_for(*input.silhouette, em);
    if (shelver.add_round(shelves) == 0) return em;
    em *= kStep;
  }
  refuse(input.spec.places.of("text.words"),
         "the shape is too thin to hold {} at any size; give a fuller shape, or a shorter list",
         entries.size() == 1 ? "this entry" : fmt::format("these {} entries", entries.size()));
}

/// Fills the shelves in rounds of all the entries. A round that leaves one out is the last, so none
/// appears twice more than another.
std::vector<Shelf> filled(std::vector<Shelf> shelves, const Shelver& shelver, std::size_t entries) {
  constexpr std::size_t kLongestShortList = 12;
  const std::vector<Shelf> bare = shelves;
  int rounds = 0;
  while (shelver.add_round(shelves) == 0) ++rounds;
  if (rounds == 1) shelver.drop_near_repeats(shelves);
  if (rounds > 1 || entries > kLongestShortList) return shelves;
  // In a short list a repeat would stand out, and so would a name alone in a narrow corner. So it
  // is set once, on as few of the widest shelves as hold it.
  for (auto narrowest = bare.end(); narrowest != bare.begin();) {
    shelves.assign(--narrowest, bare.end());
    if (shelver.add_round(shelves) == 0) break;
  }
  return shelves;
}

/// Turns filled shelves into a figure's cells.
class WordSetter {
 public:
  WordSetter(const LayoutInput& input, std::span<const ShapedEntry> entries, double em)
      : input_(&input),
        entries_(entries),
        em_(em),
        pitch_(kWordPitch * em),
        centre_(input.silhouette->artwork()->box.centre()) {}

  void set(const Shelf& shelf) {
    const auto count = static_cast<double>(shelf.entries.size());
    // Spare width goes between the entries, and half as much to each end.
    const double spare = shelf.free * em_ / count;
    double x = shelf.box.left + spare / 2;
    for (int place = shelf.row; const int entry : shelf.entries) {
      constexpr float kPaler = 0.78F;
      set_entry(entry, {x, shelf.box.centre().y}, shelf.row, place++ % 2 == 0 ? 1 : kPaler);
      x += (entries_[entry].ems() + kEntryGap) * em_ + spare;
    }
  }

  void finish(Part& part) {
    add_blanks();
    std::ranges::stable_sort(
        cells_, {}, [](const Cell& cell) { return std::tuple(cell.mark.row, cell.from_x); });
    const int top = cells_.front().mark.row;
    const int left =
        std::ranges::min(cells_, {}, [](const Cell& cell) { return cell.mark.column; }).mark.column;
    part.marks.clear();
    for (auto [mark, setting, from_x] : cells_) {
      if (setting >= 0 && settings_[setting].marks.count++ == 0)
        settings_[setting].marks.first = static_cast<int>(part.marks.size());
      mark.row -= top;
      mark.column -= left;
      part.marks.push_back(mark);
    }
    // Of an entry's settings, the one nearest the middle is the one to point at.
    std::ranges::stable_sort(
        settings_, {}, [&](const WordEntry& each) { return distance(each.box.centre(), centre_); });
    part.figure.entries = std::move(settings_);
    part.figure.em = em_;
    part.figure.pitch = pitch_;
    part.figure.density = stage::kShapePitch.x / pitch_.x;
  }

 private:
  struct Cell {
    Mark mark;
    int setting = -1;   ///< -1 for a blank.
    double from_x = 0;  ///< The same for all the letters of a setting, which so stay together.
  };

  [[nodiscard]] int column_at(double x) const { return round_to_int((x - centre_.x) / pitch_.x); }

  void set_entry(int index, Vec2 start, int row, float strength) {
    const ShapedEntry& entry = entries_[index];
    const double size = em_ * entry.scale;
    for (const GlyphShape& glyph : entry.line.glyphs) {
      const Vec2 centre = glyph.bounds().centre();
      const Vec2 home = start + (centre + Vec2{0, kBaselineDrop}) * size;
      const std::string_view rest = std::string_view(entry.text).substr(glyph.cluster);
      const int letter = input_->supply.alphabet().number_of(
          glyph.placed({1, 1}, centre * -1), rest.substr(0, first_character_size(rest)));
      cells_.push_back({{.letter = letter,
                         .size = size,
                         .picture_color = input_->silhouette->color_at({home.x, start.y}, pitch_),
                         .strength = strength,
                         .home = home,
                         .row = row,
                         .column = column_at(home.x)},
                        static_cast<int>(settings_.size()),
                        start.x});
      taken_.emplace(row, column_at(home.x));
    }
    settings_.push_back(
        {entry.text,
         {},
         {start.x, start.y - size / 2, start.x + entry.ems() * em_, start.y + size / 2}});
  }

  void add_blanks() {
    for (const Site& site : input_->silhouette->sites(pitch_, Sampling::kBrimming)) {
      const int row = round_to_int((site.centre.y - centre_.y) / pitch_.y);
      const int column = column_at(site.centre.x);
      if (taken_.contains({row, column})) continue;
      cells_.push_back({{.size = em_,
                         .picture_color = site.color,
                         .home = site.centre,
                         .row = row,
                         .column = column},
                        -1,
                        site.centre.x});
    }
  }

  const LayoutInput* input_;
  std::span<const ShapedEntry> entries_;
  double em_;
  Vec2 pitch_;
  Vec2 centre_;
  std::vector<Cell> cells_;
  std::vector<WordEntry> settings_;
  std::set<std::pair<int, int>> taken_;  ///< The rows and columns that hold letters.
};

}  // namespace

void fill_with_words(Part& part, const LayoutInput& input) {
  const std::vector<ShapedEntry> entries = shape_entries(input.supply.loaded().words);
  const Shelver shelver(entries, input.spec.seed);
  const double em = largest_em(shelver, entries, input);
  if (em < input.spec.text.size.value_or(0))
    input.diagnostics.note(input.spec.places.of("text.size"),
                           "the entries are set at {:.3g}, so that all of them fit", em);
  if (const double cells = input.silhouette->area() / (kWordPitch.x * kWordPitch.y * em * em);
      cells > limits::kCells)
    refuse(input.spec.places.of("text.words"),
           "the shape would have {:.0f} cells; the limit is {}, so shorten the list or raise "
           "text.size",
           cells, limits::kCells);
  const std::vector<Shelf> shelves =
      filled(shelves_for(*input.silhouette, em), shelver, entries.size());
  WordSetter setter(input, entries, em);
  for (const Shelf& shelf : shelves) {
    if (!shelf.entries.empty()) setter.set(shelf);
  }
  setter.finish(part);
  const PlacedText spotlight{input.spec.text.spotlight, input.spec.places.of("text.spotlight")};
  if (!trimmed(spotlight.text).empty()) part.figure.spotlit = part.figure.entry(spotlight);
}

}  // namespace letterstrings
