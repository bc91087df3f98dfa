#include "plan/scene_builder.h"

#include <algorithm>
#include <array>
#include <future>
#include <map>

#include "base/limits.h"
#include "base/strings.h"
#include "content/names.h"
#include "content/secrets.h"
#include "text/unicode.h"

namespace letterstrings {
namespace {

/// A clip's own words, as letters that can stand in a grid.
struct OwnWords {
  std::string text;
  bool is_unreadable = false;
};

/// Without emoji, and without what no font has. Letters in a grid neither join nor run from right
/// to left, so lines that do are taken only if there are no others. None if nothing is left.
std::optional<OwnWords> usable_words(const std::string& words, const FontList& fonts) {
  std::array<std::string, 2> kept;  // Those that can be read, and the rest.
  std::map<std::string, bool, std::less<>> is_drawn;
  for (const std::string& whole : split(without_terminal_codes(words), "\n")) {
    std::string line;
    bool runs_backwards = false;
    Segments graphemes(whole, Segments::Unit::kGrapheme);
    while (const std::optional<std::string_view> grapheme = graphemes.next()) {
      const auto [known, fresh] = is_drawn.try_emplace(std::string(*grapheme));
      if (fresh)
        known->second = !is_emoji(*grapheme) && fonts.font_for(composed(*grapheme)) != nullptr;
      if (known->second) line += *grapheme;
      runs_backwards =
          runs_backwards || (!is_ascii(grapheme->front()) && bidi_levels(*grapheme).base != 0);
    }
    if (!trimmed(line).empty()) (kept[int{runs_backwards}] += trimmed(line)) += '\n';
  }
  if (kept[0].empty() && kept[1].empty()) return std::nullopt;
  return OwnWords{kept[int{kept[0].empty()}], kept[0].empty()};
}

Part load_part(const FigureSpec& spec, const Workload& workload, Assets& assets,
               Diagnostics& diagnostics) {
  LayoutAssets loaded{.text_place = spec.places.of("text.offset"),
                      .fonts = assets.letter_fonts(spec)};
  const Encoding encoding{spec.text.encoding, spec.places.of("text.encoding")};
  std::shared_ptr<const std::string> file_text;
  std::string words = spec.own_words;
  if (spec.has_words()) {
    const std::string file = spec.text.words.string();
    const std::shared_ptr<const std::string> list =
        assets.table_text(file, "list of words", encoding);
    refuse_if_secret(file, *list);
    loaded.words = {read_names(*list, file, diagnostics),
                    assets.heading_fonts({}, spec, Face::kSemibold, Face::kBold)};
    // Its threads say some of the entries.
    constexpr std::size_t kMostEntries = 40;
    words.clear();
    for (std::size_t i = 0; i < std::min(loaded.words.entries.size(), kMostEntries); ++i)
      words += loaded.words.entries[i].text + '\n';
  }
  const std::optional<OwnWords> own_words = usable_words(words, loaded.fonts);
  if (const auto* content = std::get_if<TextContent>(&spec.text.source)) {
    loaded.text = content->value;
    loaded.text_place = spec.places.of("text.content");
  } else if (const auto* files = std::get_if<TextFiles>(&spec.text.source)) {
    file_text = assets.text(files->value, "text", encoding);
    loaded.text = *file_text;
    loaded.text_place = {files->value.front().string()};
  } else if (own_words && spec.text.offset.count == 0) {
    loaded.text = own_words->text;
    loaded.is_own_words = true;
    loaded.is_unreadable = own_words->is_unreadable;
  }
  if (needs_silhouette(spec)) loaded.silhouette = assets.silhouette(spec, diagnostics);
  return lay_out(spec, loaded, workload, diagnostics);
}

/// An error about a later shape's file starts with the place that asked for it.
Part load_figure(const FigureSpec& spec, std::future<void> shape_loaded, const Workload& workload,
                 Assets& assets, Diagnostics& diagnostics) {
  try {
    if (shape_loaded.valid()) shape_loaded.get();
    Part part = load_part(spec, workload, assets, diagnostics);
    if (spec.can_unravel) {
      add_yarn(part);
      check_work(part.rig, part.physics, workload, spec);
    }
    return part;
  } catch (const NoSuchEntry&) {
    throw;
  } catch (const Error& error) {
    const std::string message = error.what();
    const auto names = [&](const Place& place) { return message.starts_with(place.source + ':'); };
    const auto names_a_filling = [&](const auto& key) {
      return std::ranges::any_of(key.second.fillings, names, &PlacedText::place);
    };
    if (error.blame() != Error::Blame::kInput || names(spec.asked_at) ||
        std::ranges::any_of(spec.places, names_a_filling))
      throw;
    refuse(spec.asked_at, "{}", message);
  }
}

/// Loads the shape of the figure after this one on another thread, since loading a shape takes
/// longer than laying it out.
std::future<void> load_next_shape(const Spec& spec, const FigureSpec& figure, Assets& assets) {
  if (&figure == &spec.figures.back() || !needs_silhouette((&figure)[1])) return {};
  return std::async(std::launch::async, [&assets, &next = (&figure)[1]] {
    // Its messages come again when it is asked for in its turn.
    Diagnostics said_later;
    assets.silhouette(next, said_later);
  });
}

void check_bursts(const Pileup& bursts, std::int64_t letters) {
  const double throws = static_cast<double>(letters) * bursts.count;
  if (throws <= limits::kThrowsPerTick) return;
  refuse(bursts.place,
         "bursts x letters is {:.3g}; the limit is {:.3g} a tick, so wait between them", throws,
         limits::kThrowsPerTick);
}

}  // namespace

SceneBuilder::SceneBuilder(const Spec& spec, const Workload& workload, Assets& assets,
                           Diagnostics& diagnostics)
    : spec_(&spec) {
  std::int64_t cells = 0;
  std::int64_t nodes = 0;
  int substeps = 1;
  std::future<void> next;
  for (const FigureSpec& figure : spec.figures) {
    spec.motion.cancellation.check();
    // Nobody asked for the first shape by name, nor for its return in an automatic story.
    const Place place =
        !figure.asked_at.source.empty()
            ? figure.asked_at
            : spec.places.of(figure.shape.density || !figure.text.size ? "shape.density"
                                                                       : "text.size");
    std::future<void> loaded = std::exchange(next, load_next_shape(spec, figure, assets));
    const Part& part =
        parts_.emplace_back(load_figure(figure, std::move(loaded), workload, assets, diagnostics));
    substeps = std::max(substeps, part.physics.substeps);
    check_node_count(nodes += std::ssize(part.rig.start), place,
                     figure.can_unravel
                         ? "spare some yarn, which takes a node for each cell: lower "
                           "shape.density, have fewer shapes, or do not unravel"
                         : "have fewer shapes or threads");
    if ((cells += part.figure.cells.count) > limits::kCells)
      refuse(place,
             "the clip's shapes would have {} cells in all; the limit is {}, so lower "
             "shape.density, or have fewer shapes",
             cells, limits::kCells);
  }
  check_bursts(workload.demand.bursts, cells + nodes);
  // One solver serves them all, so it takes the sub-steps of the shape that needs most.
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    if (parts_[i].physics.substeps == substeps) continue;
    FigureSpec figure = spec.figures[i];
    figure.substeps = substeps;
    Diagnostics said_already;
    parts_[i] = load_figure(figure, {}, workload, assets, said_already);
  }
}

Layout SceneBuilder::whole() const {
  Layout layout;
  for (const Part& part : parts_) append(layout, part);
  return layout;
}

Scene SceneBuilder::alone(int figure) const {
  Layout layout;
  append(layout, parts_[figure]);
  if (figure > 0) layout.rig.start = layout.hanging;
  CellMotion cells = spec_->motion.cell_motion;
  for (Track<double>* track : {&cells.wobble, &cells.push}) *track = Track(track->stops().front());
  return {std::move(layout),
          {.seed = spec_->motion.seed,
           .cell_motion = cells,
           .cancellation = spec_->motion.cancellation}};
}

}  // namespace letterstrings
