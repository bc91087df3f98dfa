#include "picture/view.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>

#include "picture/dye.h"
#include "picture/framing.h"
#include "picture/legibility.h"

namespace letterstrings {
namespace {

GlyphShape sized(const Letter& letter, double em, double max_advance) {
  const double narrowing = letter.narrowing(max_advance);
  // An outline far outside its box, as in a damaged font, is shrunk to a size that can be drawn.
  const Rect box = letter.shape.bounds();
  const double reach = std::max({-box.left, -box.top, box.right, box.bottom});
  const double size = reach > 2 ? 2 * em / reach : em;
  return letter.shape.placed({size * narrowing, letter.shape.picture ? size * narrowing : size},
                             {});
}

void add_letters(View& view, const Scene& scene) {
  constexpr double kMostGrowth = 3;  // The most that a moving letter grows, as a multiple.
  const auto [least, most] =
      std::minmax_element(view.glyph_scales.begin(), view.glyph_scales.end());
  double deepest = *most;
  for (const Camera& camera : view.camera.stops()) deepest = std::max(deepest, camera.scale);
  const double most_scale = (scene.changes ? kMostGrowth : 1) * deepest / *least;
  std::map<std::tuple<int, double, double>, int> known;
  for (const Mark& mark : scene.marks) {
    int& glyph = view.mark_glyphs.emplace_back(-1);
    if (mark.form != Mark::Form::kLetter || !scene.draws(mark)) continue;
    const auto [entry, fresh] = known.try_emplace({mark.letter, mark.size, mark.max_advance});
    if (fresh) {
      entry->second =
          view.atlas.add(sized(scene.letters[mark.letter],
                               mark.size * view.glyph_scales[mark.figure], mark.max_advance),
                         most_scale);
    }
    glyph = entry->second;
  }
}

/// The pictures are made when they are drawn, so they share a copy of the figures' specs.
void add_look(View& view, Look look, const std::shared_ptr<const std::vector<FigureSpec>>& specs,
              const Scene& scene) {
  for (std::size_t i = 0; i < scene.figures.size(); ++i) {
    const auto dye = [specs, i, colors = look.figures[i], strong = look.strong, &scene] {
      return Dye((*specs)[i], colors, scene, scene.figures[i], strong);
    };
    const auto add_tone = [&](Tone tone) {
      return view.atlas.add_picture([=] { return dye().tone_artwork(tone); });
    };
    FigurePictures& pictures = look.pictures.emplace_back();
    if (view.washes[i].patches.empty()) continue;
    pictures.artwork = view.atlas.add_picture([=] { return dye().color_artwork(); });
    if (scene.figures[i].solid)
      pictures = {pictures.artwork, add_tone(Tone::kGround), add_tone(Tone::kLetters)};
  }
  view.looks.push_back(std::move(look));
}

void add_elements(View& view, std::vector<DealtCard> cards, const Spec& spec, const Scene& scene,
                  const Framing& framing) {
  const bool has_plates = std::ranges::any_of(
      view.looks, [](const Look& look) { return look.words.plate().has_value(); });
  std::vector<Element>& veils = view.over_figures;
  std::vector<Element> plates;
  std::vector<Element> front;
  for (const PageItem& item : view.page.items) {
    if (item.reach.empty()) continue;
    const PlacedItem placed(view.page, item, view.size);
    if (const auto* words = std::get_if<PageItem::Words>(&item.what)) {
      veils.push_back(veil_element(*words, placed, view.size));
      front.push_back(words_element(*words, placed, view.atlas));
    }
    if (const auto* logo = std::get_if<PageItem::Logo>(&item.what))
      front.push_back(logo_element(*logo, placed, view.looks, view.atlas));
    if (std::holds_alternative<PageItem::Rule>(item.what))
      front.push_back(rule_element(placed, view.atlas));
    if (const auto* plate = std::get_if<PageItem::Plate>(&item.what);
        plate != nullptr && has_plates)
      (view.page.has_figure_on_plate ? view.under_figures : plates)
          .push_back(plate_element(*plate, placed, view.atlas));
  }
  for (DealtCard& card : cards) {
    view.cards.push_back(card.card);
    front.push_back(card_element(std::move(card), view.page, view.size, view.looks, view.atlas));
  }
  if (spec.cursor == CursorStyle::kRing) front.push_back(cursor_element(spec, scene, framing));
  for (std::vector<Element>* layer : {&plates, &front})
    std::ranges::move(*layer, std::back_inserter(view.over_figures));
}

}  // namespace

View make_view(const Spec& spec, const Scene& scene, Page page, std::vector<DealtCard> cards,
               const Framing& framing, Diagnostics& diagnostics) {
  View view{.size = framing.size,
            .page = std::move(page),
            .camera = framing.camera,
            .look_shares = spec.look_shares,
            .washes = washes_of(spec, scene),
            .spotlights = spotlights_of(scene),
            .glow = spec.glow};
  for (const Camera& camera : framing.cameras) view.glyph_scales.push_back(camera.scale);
  const auto specs = std::make_shared<const std::vector<FigureSpec>>(spec.figures);
  for (int look = 0; look < std::ssize(spec.looks); ++look)
    add_look(view, make_look(spec, look, scene, view.page, framing, diagnostics), specs, scene);
  check_letter_sizes(spec, scene, framing, diagnostics);
  add_letters(view, scene);
  add_elements(view, std::move(cards), spec, scene, framing);
  return view;
}

}  // namespace letterstrings
