#include "plan/specify.h"

#include <algorithm>

#include "base/code_colors.h"
#include "base/color.h"
#include "picture/page_inks.h"
#include "plan/drag_check.h"
#include "raster/blend.h"
#include "settings/bundles.h"
#include "text/line_breaks.h"
#include "text/markup.h"
#include "text/unicode.h"

namespace letterstrings {
namespace {

/// The WCAG contrast below which a theme's colour for a detail gives way to a background of the
/// user's.
constexpr double kLeastForDetails = 2;

/// Whether the script ever asks for something that only a fill of letters has.
bool sets_letters_look(Settings settings, std::span<const KeyChange> changes) {
  return std::ranges::any_of(changes, [&](const KeyChange& change) {
    if (change.key->live == Live::kWash) return true;
    set_live(settings, *change.key, change.value.text, change.value.place);
    return settings.look.ink.style == Paint::Style::kPalette;
  });
}

Fill fill_of(const Settings& settings, std::span<const KeyChange> changes) {
  const ShapeSettings& shape = settings.shape;
  if (settings.kind != Kind::kStrings) return Fill::kLetters;
  if (shape.fill) return *shape.fill;
  const bool needs_letters = settings.original() >= Original::kManner || shape.wash ||
                             shape.shading || settings.look.ink.style == Paint::Style::kPalette ||
                             sets_letters_look(settings, changes);
  return needs_letters ? Fill::kLetters : Fill::kSolid;
}

double usual_wash(const FigureSpec& figure) { return figure.is_original() ? 0 : 0.32; }

FigureSpec figure_spec(const Settings& settings, Fill fill) {
  constexpr double kUsualShading = 0.8;
  FigureSpec figure{.kind = settings.kind,
                    .seed = settings.seed,
                    .original = settings.original(),
                    .text = settings.text,
                    .shape = settings.shape,
                    .fill = fill,
                    .shading = settings.shape.shading.value_or(kUsualShading),
                    .cells = settings.cells,
                    .threads = settings.threads,
                    .rope = settings.rope,
                    .cloth = settings.cloth,
                    .physics = settings.physics,
                    .substeps = settings.substeps,
                    .cord_width = settings.look.cord_width,
                    .floor = settings.story.floor,
                    .places = settings.given};
  const bool is_strings = settings.kind == Kind::kStrings;
  const bool is_blob = is_strings && figure.is_original();
  figure.pose =
      settings.pose.value_or(is_strings && !is_blob ? StartPose::kSettled : StartPose::kBuilt);
  figure.weight = settings.text.weight.value_or(is_blob ? LetterWeight() : kBoldLetters);
  figure.room_aspect = settings.shape.room_aspect;
  figure.wash = Track(settings.shape.wash.value_or(usual_wash(figure)));
  return figure;
}

/// The colours of `settings` with the ink of `inker`. Those that come from the theme change if they
/// would be lost on a background of the user's own.
Colors legible_colors(const Settings& settings, const Settings& inker,
                      std::optional<Color> backdrop_mean, double dim) {
  Colors colors = settings.look;
  colors.ink = inker.look.ink;
  if (backdrop_mean) {
    const Color page = colors.background.at(kBehindShape);
    colors.background = {.colors = {overlaid(page, *backdrop_mean, round_to_int(255 * (1 - dim)))}};
  }
  const Color background = colors.background.at(kBehindShape);
  if (colors.ink.is_syntax) colors.ink = CodeColors(background).as_ink();
  if (!backdrop_mean && !settings.chosen.background) return colors;
  for (Color& color : colors.ink.colors) {
    if (!inker.chosen.ink) color = standing_out(color, background, kLeastWordContrast);
  }
  const auto fit = [&](bool is_chosen, Color& color) {
    if (!is_chosen) color = standing_out(color, background, kLeastForDetails);
  };
  if (colors.accent) fit(settings.chosen.accent, *colors.accent);
  if (colors.node) fit(settings.chosen.node, *colors.node);
  fit(settings.chosen.pin, colors.pin);
  fit(settings.chosen.held, colors.held);
  return colors;
}

/// Makes a spec, following the script's changes to the settings one by one.
class Specifier {
 public:
  Specifier(const Brief& brief, int loop_ticks, BackdropPicture backdrop, Diagnostics& diagnostics)
      : figures_(brief.figures),
        opening_(figures_.front()),
        now_(opening_),
        diagnostics_(&diagnostics) {
    spec.badge = {opening_.look.badge, opening_.look.badge_position};
    add_words(brief);
    spec.has_cards = !brief.synopsis.cards.empty();
    if (backdrop.pixels) add_backdrop(std::move(backdrop));
    add_figures(brief);
    add_clip(brief, loop_ticks);
    spec.looks = {look()};
    for (const KeyChange& change : brief.synopsis.key_changes) follow(change);

    for (const LookSpec& each : spec.looks) {
      for (std::size_t i = 0; i < spec.figures.size(); ++i)
        spec.figures[i].is_highlighted |= each.figures[i].ink.is_syntax;
    }

    spec.look_shares.close_loop(loop_ticks);
    for (FigureSpec& figure : spec.figures) figure.wash.close_loop(loop_ticks);
    for (ChangingForce& force : spec.motion.forces) force.value.close_loop(loop_ticks);
    spec.motion.cell_motion.push.close_loop(loop_ticks);
    spec.motion.cell_motion.wobble.close_loop(loop_ticks);
  }

  Spec spec;

 private:
  void add_backdrop(BackdropPicture backdrop) {
    constexpr double kUsualDim = 0.5;
    backdrop_mean_ = resized(*backdrop.pixels, backdrop.pixels->box(), {1, 1}).row(0)[0];
    spec.has_scrim =
        !opening_.look.dim && (!spec.captions.empty() || !spec.headers.empty() || spec.has_cards);
    backdrop.dim = spec.has_scrim
                       ? scrim_for_words(backdrop, under_scrim(opening_).look.background.at(0.5))
                       : opening_.look.dim.value_or(kUsualDim);
    spec.backdrop = std::move(backdrop);
  }

  /// A pale scrim turns a photograph milky, so one that is not pale itself gets a dark scrim. All
  /// inks must then give way to that, as a theme's do.
  [[nodiscard]] Settings under_scrim(Settings settings) const {
    constexpr int kLeastPaleLuma = 175;
    Paint& background = settings.look.background;
    if (!spec.has_scrim || luma(background.at(0.5)) < 128 ||
        luma(overlaid(background.at(0.5), backdrop_mean_.value_or(Color{}), 255)) >= kLeastPaleLuma)
      return settings;
    background = {.colors = {Color::from_hex(0x08080a)}};
    for (Color& color : settings.look.ink.colors)
      color = standing_out(color, background.at(0.5), kLeastWordContrast);
    return settings;
  }

  void add_words(const Brief& brief) {
    const Settings& settings = figures_.front();
    spec.opening_caption = {{settings.caption.text, settings.place_of("caption.text")},
                            {settings.caption.subtitle, settings.place_of("caption.subtitle")},
                            {settings.caption.eyebrow, settings.place_of("caption.eyebrow")}};
    add_caption_text(spec.captions, spec.opening_caption);
    for (const std::string& title : settings.story.captions)
      add_caption_text(spec.captions, {{title, settings.place_of("story.captions")}, {}});
    for (const CaptionText& text : brief.synopsis.captions) add_caption_text(spec.captions, text);
    spec.headers = brief.synopsis.headers;
    Settings logo = brief.settings;
    logo.shape.label.clear();
    const auto* wordmark = logo.shape.from<ShapeText>();
    const auto says_it = [&](const CaptionText& header) {
      return wordmark != nullptr &&
             caseless(header.title.text + ' ').starts_with(caseless(wordmark->value + ' '));
    };
    if (!std::ranges::all_of(spec.headers, says_it) && logo.kind == Kind::kStrings &&
        logo.original() == Original::kNo)
      spec.header_shape = figure_spec(logo, Fill::kSolid);
  }

  [[nodiscard]] std::string own_words(std::span<const Card> cards) const {
    std::vector<std::string> lines;
    const auto add = [&](const std::string& text) {
      std::vector<std::string> words = split(with_plain_line_breaks(without_markup(text)), " \n");
      std::erase_if(words, is_divider);
      // A comma would hang from a thread by itself.
      for (std::string& word : words)
        word.erase(std::min(word.find_last_not_of(",;:") + 1, word.size()));
      const std::string line = joined(words, " ");
      if (!line.empty() && std::ranges::find(lines, line) == lines.end()) lines.push_back(line);
    };
    for (const Settings& figure : figures_) {
      if (const auto* word = figure.shape.from<ShapeText>()) add(word->value);
      add(figure.shape.label);
      if (const std::optional<ShapeRequest>& beside = figure.shape.beside_request;
          beside && beside->source == ShapeRequest::Source::kText)
        add(beside->value);
    }
    for (const CaptionText& caption : spec.captions) {
      add(caption.title.text);
      add(caption.subtitle.text);
      add(caption.eyebrow.text);
    }
    for (const CaptionText& header : spec.headers) add(header.title.text);
    for (const Card& card : cards)
      add(trimmed(card.heading.text).empty() ? card.line.text : card.heading.text);
    return joined(lines, "\n");
  }

  void add_figures(const Brief& brief) {
    const std::vector<ShapeRequest>& later = brief.later_shapes();
    const std::string words = own_words(brief.synopsis.cards);
    for (int i = 0; i < std::ssize(figures_); ++i) {
      const Settings& settings = figures_[i];
      const Fill fill = fill_of(settings, brief.synopsis.key_changes);
      FigureSpec& figure = spec.figures.emplace_back(figure_spec(settings, fill));
      figure.can_unravel = settings.pull_unravels ||
                           settings.story.chosen_style() == StoryStyle::kUnravel ||
                           settings.story.chosen_style() == StoryStyle::kAny ||
                           brief.synopsis.unravelled_figures.contains(i);
      if (settings.kind == Kind::kStrings && !figure.is_original()) figure.own_words = words;
      if (const std::optional<ShapeRequest>& beside = settings.shape.beside_request)
        figure.shape.beside = settings_for(*beside, settings, {}).shape.source;
      if (i > 0) figure.asked_at = later[i - 1].place;
    }
  }

  [[nodiscard]] double usual_wobble() const {
    const FigureSpec& first = spec.figures.front();
    // Letters that drift on a still background would only look loose.
    if (first.fill == Fill::kSolid || first.has_words()) return 0;
    return first.is_original() ? 0.4 : is_for_a_gif(figures_.front()) ? 0 : 0.3;
  }

  void add_clip(const Brief& brief, int loop_ticks) {
    const Settings& settings = figures_.front();
    const CellSettings& cells = settings.cells;
    spec.motion = {.seed = settings.seed,
                   .loop_ticks = loop_ticks,
                   .cell_motion = {.wobble = Track(cells.wobble.value_or(usual_wobble())),
                                   .push = Track(cells.push),
                                   .push_radius = cells.push_radius},
                   .changes = figures_.size() > 1 || brief.synopsis.changes ||
                              settings.pull_unravels || settings.tear,
                   .pull_unravels = settings.pull_unravels,
                   .tear = settings.tear,
                   .rips = settings.kind == Kind::kCloth,
                   .give = settings.kind != Kind::kStrings ||
                                   std::ranges::all_of(spec.figures, &FigureSpec::is_original)
                               ? 0
                               : settings.shape.give.value_or(is_for_a_gif(settings) ? 0 : 1),
                   .reveal = settings.shape.reveal};
    spec.cursor = settings.look.cursor;
    spec.bold_ring = spec.motion.changes;
    spec.glow = settings.look.glow;
    // A GIF has too few colours for the shades of a blur.
    spec.blur = settings.look.blur.value_or(
        is_for_a_gif(settings) || settings.output.format == Format::kGif ||
                std::ranges::all_of(spec.figures, &FigureSpec::is_original)
            ? 0
            : 0.5);
    spec.caption = settings.caption;
    spec.camera = settings.camera;
    // In a GIF, every pixel that moves costs bytes.
    spec.camera.is_lively = !settings.camera.view && !is_for_a_gif(settings);
    spec.output = settings.output;
    spec.audio = settings.audio;
    if (const Preset* preset = find_preset(settings.output.preset))
      spec.site = {preset->name, preset->limits};
    spec.places = settings.given;
  }

  /// The colours as the script has left them so far.
  [[nodiscard]] LookSpec look() const {
    const Settings now = under_scrim(now_);
    LookSpec made{.page = now.look.background,
                  .caption = now_.caption.color,
                  .has_chosen_ink = now_.chosen.ink,
                  .has_chosen_accent = now_.chosen.accent};
    for (int i = 0; i < std::ssize(figures_); ++i) {
      // A figure keeps an ink of its own until the script sets another while it is there.
      const bool own = i > inked_figure_ &&
                       figures_[i].place_of("look.ink") != figures_.front().place_of("look.ink");
      const Settings& inker = own ? figures_[i] : now;
      // A brand's or a template's ink is for words, so a logo keeps its own colours under it.
      const bool inks_logos = inker.chosen.ink && !inker.shared.contains("look.ink");
      const bool keeps =
          figures_[i].shape.own_colors.value_or(!spec.figures[i].is_original() && !inks_logos);
      made.figures.push_back({legible_colors(now, inker, backdrop_mean_, spec.backdrop.dim),
                              !keeps             ? OwnColors::kNo
                              : inker.chosen.ink ? OwnColors::kYes
                                                 : OwnColors::kUnlessPlain,
                              !inker.chosen.ink || inker.look.ink.style == Paint::Style::kImage});
    }
    return made;
  }

  void follow(const KeyChange& change) {
    const Key& key = *change.key;
    const Place& place = change.value.place;
    set_live(now_, key, change.value.text, place);
    if (change.span.end == 0) set_live(opening_, key, change.value.text, place);
    if (key.toml(now_) != key.toml(opening_))
      warn_if_late(change.span, spec.motion.loop_ticks, place, *diagnostics_);
    const bool applies =
        std::ranges::any_of(figures_, [&](const Settings& each) { return key.applies_to(each); });
    if (!applies)
      key.warn_of_no_effect({place.source, place.line, change.key_column}, *diagnostics_);
    CellMotion& cells = spec.motion.cell_motion;
    switch (key.live) {
      case Live::kColor:
      case Live::kTheme: return recolor(change);
      case Live::kPush: return cells.push.change(change.span, now_.cells.push, change.ease);
      case Live::kWobble:
        return cells.wobble.change(change.span, now_.cells.wobble.value_or(usual_wobble()),
                                   change.ease);
      case Live::kWash:
        for (FigureSpec& figure : spec.figures)
          figure.wash.change(change.span, now_.shape.wash.value_or(usual_wash(figure)),
                             change.ease);
        return;
      case Live::kForce:
        if (applies)
          force_track(key.force).change(change.span, now_.physics.*key.force, change.ease);
        return;
      case Live::kNo: return;
    }
  }

  Track<double>& force_track(double Physics::*field) {
    std::vector<ChangingForce>& forces = spec.motion.forces;
    const auto known = std::ranges::find(forces, field, &ChangingForce::field);
    if (known != forces.end()) return known->value;
    forces.push_back({field, Track(figures_.front().physics.*field)});
    return forces.back().value;
  }

  void recolor(const KeyChange& change) {
    const Place& place = change.value.place;
    if (spec.opening_colors().background.opaque() && !now_.look.background.opaque())
      refuse(place, "a clip that opens opaque stays so; start it with --background transparent");
    if (change.key->live == Live::kTheme || change.key == &key_named("look.ink"))
      inked_figure_ = std::max(inked_figure_, change.figure);
    LookSpec wanted = look();
    const auto index =
        static_cast<std::size_t>(std::ranges::find(spec.looks, wanted) - spec.looks.begin());
    if (index == limits::kLooks || (index + 1) * figures_.size() > limits::kShapesTimesLooks) {
      refuse(
          place,
          "the clip is over the limit of {} sets of colours, or of {} for those times its shapes",
          limits::kLooks, limits::kShapesTimesLooks);
    }
    if (index == spec.looks.size()) spec.looks.push_back(std::move(wanted));
    LookShares alone;
    alone.of.fill(0);
    alone.of[index] = 1;
    spec.look_shares.change(change.span, alone, change.ease);
  }

  std::span<const Settings> figures_;
  Settings opening_;      ///< The first figure's, with the script's changes at tick 0.
  Settings now_;          ///< The first figure's, with the script's changes so far.
  int inked_figure_ = 0;  ///< The latest figure that was there when the script set the ink.
  std::optional<Color> backdrop_mean_;  ///< Premultiplied.
  Diagnostics* diagnostics_;
};

}  // namespace

Spec specify(const Brief& brief, int loop_ticks, BackdropPicture backdrop,
             Diagnostics& diagnostics) {
  return Specifier(brief, loop_ticks, std::move(backdrop), diagnostics).spec;
}

void give_room(Spec& spec, const Typography& type) {
  const double aspect = type.room_aspect();
  const bool is_lower_third = type.grid().is_strip && !spec.captions.empty();
  for (FigureSpec& figure : spec.figures) {
    // The blob has its own proportions, whatever the picture's.
    const bool is_blob = figure.kind == Kind::kStrings && figure.is_original();
    if (is_blob || figure.room_aspect) continue;
    figure.room_aspect = aspect;
    figure.shares_room = !spec.captions.empty();
    // In a lower third, the letters of a thread would be too small to read.
    ThreadSpec& threads = figure.threads;
    if (is_lower_third && threads.anchors.empty() && threads.phrases.empty())
      threads.count = threads.count.value_or(0);
  }
}

}  // namespace letterstrings
