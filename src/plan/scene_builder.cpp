#include "plan/scene_builder.h"

#include <algorithm>
#include <future>
#include <set>

#include "base/limits.h"
#include "content/names.h"
#include "content/secrets.h"
#include "text/unicode.h"

namespace letterstrings {
namespace {

/// The clip's own words without their emoji; none if they would not make a good fill. Letters in a
/// grid neither join nor run from right to left.
std::optional<std::string> usable_words(const std::string& words, const FontList& fonts) {
  constexpr std::size_t kLeastDifferentLetters = 8;
  std::string kept;
  std::set<std::string> letters;
  const std::string plain = without_terminal_codes(words);
  Segments graphemes(plain, Segments::Unit::kGrapheme);
  while (const std::optional<std::string_view> grapheme = graphemes.next()) {
    if (is_emoji(*grapheme)) continue;
    kept += *grapheme;
    if (is_blank(*grapheme) || !letters.emplace(*grapheme).second) continue;
    const auto has_it = [&](const auto& font) { return supplies(*font, composed(*grapheme)); };
    if (std::ranges::none_of(fonts.fonts, has_it) || bidi_levels(*grapheme).base != 0)
      return std::nullopt;
  }
  return letters.size() >= kLeastDifferentLetters ? std::optional(kept) : std::nullopt;
}

Part load_part(const FigureSpec& spec, const Workload& workload, Assets& assets,
               Diagnostics& diagnostics) {
  LayoutAssets loaded{.text_place = spec.places.of("text.offset"),
                      .fonts = assets.letter_fonts(spec)};
  const Encoding encoding{spec.text.encoding, spec.places.of("text.encoding")};
  std::shared_ptr<const std::string> file_text;
  const std::optional<std::string> own_words = usable_words(spec.own_words, loaded.fonts);
  if (const auto* content = std::get_if<TextContent>(&spec.text.source)) {
    loaded.text = content->value;
    loaded.text_place = spec.places.of("text.content");
  } else if (const auto* files = std::get_if<TextFiles>(&spec.text.source)) {
    file_text = assets.text(files->value, "text", encoding);
    loaded.text = *file_text;
    loaded.text_place = {files->value.front().string()};
  } else if (own_words && spec.text.offset.count == 0) {
    loaded.text = *own_words;
    loaded.is_own_words = true;
  }
  if (spec.has_words()) {
    const std::string file = spec.text.words.string();
    const std::shared_ptr<const std::string> list =
        assets.table_text(file, "list of words", encoding);
    refuse_if_secret(file, *list);
    loaded.words = {read_names(*list, file, diagnostics),
                    assets.heading_fonts({}, spec, Face::kSemibold, Face::kBold)};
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

/// Has the assets load the shape after this one, which costs more than laying it out.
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
