#include "picture/view.h"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "base/limits.h"
#include "picture/badge.h"
#include "picture/dye.h"
#include "picture/framing.h"

namespace letterstrings {
namespace {

/// The middle of the ink in an area, or if not `exact` of the area itself; none if it has no ink.
std::optional<Vec2> ink_centre(const Artwork& artwork, const Rect& area, bool exact) {
  const Image& image = artwork.pixels;
  const Vec2 step{artwork.box.width() / image.width(), artwork.box.height() / image.height()};
  const auto x_of = [&](double x) {
    return round_to_int((x - artwork.box.left) / artwork.box.width() * image.width());
  };
  const auto y_of = [&](double y) {
    return round_to_int((y - artwork.box.top) / artwork.box.height() * image.height());
  };
  const PixelBox box =
      PixelBox{x_of(area.left), y_of(area.top), x_of(area.right), y_of(area.bottom)}
          .grown(2)
          .clipped(image.box());
  Vec2 sum;
  double count = 0;
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) {
      if (image.row(y)[x].a == 0) continue;
      if (!exact) return area.centre();
      sum += {artwork.box.left + x * step.x, artwork.box.top + y * step.y};
      ++count;
    }
  }
  return count > 0 ? std::optional(sum * (1 / count)) : std::nullopt;
}

/// Of the owners round a place, the one whose home is nearest to a point.
int nearest_owner(const Scene& scene, const Plane<int>& owners, int column, int row, Vec2 point) {
  const PixelBox near = PixelBox{column, row, column + 1, row + 1}.grown(1).clipped(owners.box());
  int best = owners.row(row)[column];
  for (int y = near.top; y < near.bottom; ++y) {
    for (const int cell : std::span(owners.row(y) + near.left, near.width())) {
      if (distance(scene.marks[cell].home, point) < distance(scene.marks[best].home, point))
        best = cell;
    }
  }
  return best;
}

/// Gives each place that has no owner that of the nearest which has.
void spread_owners(Plane<int>& owners) {
  std::vector<std::pair<int, int>> reached;
  for (int row = 0; row < owners.height(); ++row) {
    for (int column = 0; column < owners.width(); ++column) {
      if (owners.row(row)[column] >= 0) reached.emplace_back(column, row);
    }
  }
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const auto [column, row] = reached[next];
    for (const auto& [x, y] :
         {std::pair{column - 1, row}, {column + 1, row}, {column, row - 1}, {column, row + 1}}) {
      if (!owners.box().contains(x, y) || owners.row(y)[x] >= 0) continue;
      owners.row(y)[x] = owners.row(row)[column];
      reached.emplace_back(x, y);
    }
  }
}

}  // namespace

std::vector<WashPatch> wash_patches(const Scene& scene, const Figure& figure) {
  const Artwork& artwork = *figure.artwork;
  // A very fine grid shares patches, which would otherwise be smaller than pixels.
  const Vec2 pitch = figure.pitch * std::ceil(figure.density / 4);
  Vec2 corner;  // The grid's top left corner; the cells' jitter averages out.
  for (const int i : figure.cells.each()) {
    const Mark& cell = scene.marks[i];
    corner += (cell.home -
               Vec2{(cell.column + 0.5) * figure.pitch.x, (cell.row + 0.5) * figure.pitch.y}) *
              (1.0 / figure.cells.count);
  }
  corner -= {pitch.x * std::ceil((corner.x - artwork.box.left) / pitch.x),
             pitch.y * std::ceil((corner.y - artwork.box.top) / pitch.y)};
  Plane<int> owners({static_cast<int>((artwork.box.right - corner.x) / pitch.x) + 1,
                     static_cast<int>((artwork.box.bottom - corner.y) / pitch.y) + 1},
                    -1);
  for (const int i : figure.cells.each()) {
    const Vec2 from_corner = scene.marks[i].home - corner;
    owners.row(std::clamp(
        static_cast<int>(from_corner.y / pitch.y), 0,
        owners.height() -
            1))[std::clamp(static_cast<int>(from_corner.x / pitch.x), 0, owners.width() - 1)] = i;
  }
  spread_owners(owners);
  std::vector<WashPatch> patches;
  for (int row = 0; row < owners.height(); ++row) {
    for (int column = 0; column < owners.width(); ++column) {
      // Neighbours work their shared edge out alike, so they leave no seam.
      const Rect area{corner.x + column * pitch.x, corner.y + row * pitch.y,
                      corner.x + (column + 1) * pitch.x, corner.y + (row + 1) * pitch.y};
      const int owner = owners.row(row)[column];
      // A sliver of ground goes with the letter that it touches, or it would be left in the air.
      const bool is_sliver = figure.solid && !area.contains(scene.marks[owner].home);
      if (const std::optional<Vec2> ink = ink_centre(artwork, area, is_sliver))
        patches.push_back(
            {area, is_sliver ? nearest_owner(scene, owners, column, row, *ink) : owner});
    }
  }
  return patches;
}

namespace {

constexpr double kLeastReadablePixels = 4.5;

void refuse_huge_letters(const Spec& spec, const Scene& scene, const Framing& framing) {
  const Place place = spec.places.of(spec.camera.view ? "camera.view" : "text.size");
  double largest = 0;
  double area = 0;
  for (const Mark& mark : scene.marks) {
    if (mark.form != Mark::Form::kLetter) continue;
    const Camera& camera = framing.cameras[mark.figure];
    const double em = mark.size * camera.scale;
    largest = std::max(largest, em);
    if (picture_rect(framing.size).grown(em, em).contains(camera.to_pixels(mark.home)))
      area += em * em;
  }
  if (largest > limits::kLetterPixels) {
    refuse(place, "letters would be {:.0f} pixels tall; the limit is {}", largest,
           limits::kLetterPixels);
  }
  if (area > limits::kLetterPixelsPerFrame) {
    refuse(place,
           "the letters would cover {:.0f} megapixels a frame; the limit is {:.0f}, so make them "
           "smaller or fewer",
           area / 1e6, limits::kLetterPixelsPerFrame / 1e6);
  }
}

/// Whether phrases hang so far that they, and not the shape, decide how much the camera shows.
bool has_long_phrases(const FigureSpec& spec, const Figure& figure) {
  constexpr double kMostShapesTall = 3;
  return !spec.threads.phrases.empty() && figure.cells.count > 0 &&
         figure.extent.height() >
             kMostShapesTall * std::max(figure.subject.width(), figure.subject.height());
}

/// The mean height of the letters on a figure's threads, in stage units; none if it has no such
/// letters. A letter counts as its em, or as the height of its ink if `by_ink`.
std::optional<double> thread_letter_height(const Scene& scene, const Figure& figure, bool by_ink) {
  constexpr double kLowerCaseEms = 0.55;  // Dots and dashes count as this tall.
  double sum = 0;
  int count = 0;
  for (const int index : figure.thread_marks.each()) {
    const Mark& mark = scene.marks[index];
    if (mark.form != Mark::Form::kLetter || !scene.draws(mark)) continue;
    sum += mark.size * (by_ink ? std::clamp(scene.letters[mark.letter].shape.bounds().height(),
                                            kLowerCaseEms, 1.0)
                               : 1);
    ++count;
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

/// Each shape of a story has its own camera, so each is judged. Cells are only a texture.
void warn_of_tiny_letters(const Spec& spec, const Scene& scene, const Framing& framing,
                          Diagnostics& diagnostics) {
  // A scaled clip is a draft of the one that will be read.
  const double draft = std::min(spec.output.scale, 1.0);
  double least = kLeastReadablePixels;
  std::string_view remedy;
  for (std::size_t i = 0; i < scene.figures.size(); ++i) {
    const Figure& figure = scene.figures[i];
    const bool long_phrases = !spec.camera.view && has_long_phrases(spec.figures[i], figure);
    const std::optional<double> height = thread_letter_height(scene, figure, long_phrases);
    if (!height) continue;
    const double pixels = *height * framing.cameras[i].scale / draft;
    if (pixels >= least) continue;
    least = pixels;
    remedy = long_phrases             ? "shorten threads.phrases, or raise --size"
             : figure.cells.count > 0 ? "raise --size or threads.size"
                                      : "raise --size or text.size";
  }
  if (!remedy.empty())
    diagnostics.warn({}, "letters are {:.1f} pixels tall, too small to read; {}", least, remedy);
}

/// Entries are judged at the deepest zoom that the script gives their shape.
void warn_of_tiny_entries(const Spec& spec, const Scene& scene, const Framing& framing,
                          Diagnostics& diagnostics) {
  constexpr double kLeastPixels = 8;
  for (int i = 0; i < std::ssize(scene.figures); ++i) {
    const Figure& figure = scene.figures[i];
    if (figure.entries.empty()) continue;
    double zoom = 1;
    for (const CameraMove& move : scene.timeline.camera)
      zoom = std::max(zoom, move.figure == i ? move.zoom : 1);
    const double scale = zoom * framing.cameras[i].scale / std::min(spec.output.scale, 1.0);
    const WordEntry& least = *std::ranges::min_element(
        figure.entries, {}, [](const WordEntry& each) { return each.box.height(); });
    const Place place = spec.figures[i].places.of("text.words");
    if (figure.em * scale < kLeastPixels) {
      diagnostics.warn(place,
                       "the entries are {:.1f} pixels tall, too small to read; raise --size, zoom "
                       "in, or give fewer entries or a fuller shape",
                       figure.em * scale);
    } else if (least.box.height() * scale < kLeastPixels) {
      diagnostics.warn(place, "the entry {} is {:.1f} pixels tall, too small to read; shorten it",
                       in_quotes(least.text), least.box.height() * scale);
    }
  }
}

GlyphShape sized(const Letter& letter, double em, double room) {
  // A proportional font's widest letters are condensed, or they would overlap their neighbours.
  const double narrowing = letter.advance > room ? room / letter.advance : 1;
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
    const auto [entry, fresh] = known.try_emplace({mark.letter, mark.size, mark.room});
    if (fresh) {
      entry->second = view.glyphs.add(
          sized(scene.letters[mark.letter], mark.size * view.glyph_scales[mark.figure], mark.room),
          most_scale);
    }
    glyph = entry->second;
  }
}

std::vector<Wash> washes_of(const Spec& spec, const Scene& scene) {
  std::vector<Wash> washes;
  for (std::size_t i = 0; i < scene.figures.size(); ++i) {
    Wash& wash = washes.emplace_back(Wash{spec.figures[i].wash});
    if (i < scene.timeline.revealed.size()) wash.revealed = scene.timeline.revealed[i];
    wash.revealed.close_loop(scene.loop_ticks);
    const bool shows =
        scene.figures[i].solid ||
        std::ranges::max(wash.opacity.stops()) + std::ranges::max(wash.revealed.stops()) > 0;
    if (shows && scene.figures[i].artwork) wash.patches = wash_patches(scene, scene.figures[i]);
  }
  return washes;
}

/// The pictures are made when they are drawn, so they share a copy of the figures' specs.
void add_look(View& view, Look look, const std::shared_ptr<const std::vector<FigureSpec>>& specs,
              const Scene& scene) {
  for (std::size_t i = 0; i < scene.figures.size(); ++i) {
    const auto dye = [specs, i, colors = look.figures[i], strong = look.strong, &scene](auto use) {
      Dye made((*specs)[i], colors, scene, scene.figures[i], strong);
      return use(made);
    };
    const auto add_tone = [&](Tone tone) {
      return view.glyphs.add_picture(
          [=] { return dye([=](Dye& made) { return made.tone_artwork(tone); }); });
    };
    FigurePictures& pictures = look.pictures.emplace_back();
    if (view.washes[i].patches.empty()) continue;
    pictures.artwork =
        view.glyphs.add_picture([=] { return dye(std::mem_fn(&Dye::color_artwork)); });
    if (scene.figures[i].solid)
      pictures = {pictures.artwork, add_tone(Tone::kGround), add_tone(Tone::kLetters)};
  }
  view.looks.push_back(std::move(look));
}

std::vector<Spotlight> spotlights_of(const Scene& scene) {
  constexpr int kFadeTicks = 12;
  std::vector<Spotlight> spotlights;
  for (int figure = 0; figure < std::ssize(scene.figures); ++figure) {
    std::map<int, Track<double>> presences;  // By entry.
    int lit = -1;
    const auto light = [&](int entry, int tick) {
      const Span span{tick, tick == 0 ? 0 : tick + kFadeTicks};
      if (lit >= 0) presences[lit].change(span, 0);
      if (entry >= 0) presences[entry].change(span, 1);
      lit = entry;
    };
    light(scene.figures[figure].spotlit, 0);
    for (const auto& [tick, entries] : scene.timeline.spotlights) light(entries[figure], tick);
    for (auto& [entry, presence] : presences) {
      presence.close_loop(scene.loop_ticks);
      spotlights.push_back({figure, entry, presence});
    }
  }
  return spotlights;
}

/// Wide enough for the largest letter that can be held.
double ring_hole(const FigureSpec& spec, const Scene& scene, const Figure& figure) {
  if (spec.is_original()) return 0;
  double size = 1e-3;
  for (const int i : figure.thread_marks.each()) size = std::max(size, scene.marks[i].size);
  return 0.64 * size;
}

void follow_ring(View& view, std::span<const FigureSpec> figures, const Scene& scene) {
  const auto hole = [&](int figure) {
    return ring_hole(figures[figure], scene, scene.figures[figure]);
  };
  view.ring_hole = Track(hole(0));
  for (const CameraMove& move : scene.timeline.camera) {
    if (figures.size() == 1 || move.to != CameraMove::To::kArrival) continue;
    const bool closes_in = view.glyph_scales[move.figure] > view.camera.at(move.span.start).scale;
    view.ring_hole.change(glide_ticks(move.span, closes_in), hole(move.figure));
  }
}

}  // namespace

View make_view(const Spec& spec, const Scene& scene, const Framing& framing, const Image* badge,
               Diagnostics& diagnostics) {
  const bool is_clear = spec.opening_colors().background.at(0.5).a < 128;
  View view{.size = framing.size,
            .camera = camera_work(scene, scene.timeline, scene.loop_ticks, framing),
            .look_shares = spec.look_shares,
            .washes = washes_of(spec, scene),
            .spotlights = spotlights_of(scene),
            .shows_ring = spec.cursor == CursorStyle::kRing,
            .bold_ring = spec.bold_ring,
            .glow = spec.glow,
            .outlined = is_clear,
            .shields_captions = scene.timeline.aims_camera || scene.changes,
            .has_solids = std::ranges::any_of(scene.figures, &Figure::solid)};
  for (const Camera& camera : framing.cameras) view.glyph_scales.push_back(camera.scale);
  const auto specs = std::make_shared<const std::vector<FigureSpec>>(spec.figures);
  for (int look = 0; look < std::ssize(spec.looks); ++look)
    add_look(view, make_look(spec, look, scene, framing, diagnostics), specs, scene);
  for (Look& look : view.looks) {
    if (badge != nullptr)
      look.badge = place_badge(*badge, spec, view.size, look.colors().background.at(kBehindShape),
                               view.glyphs);
  }
  follow_ring(view, spec.figures, scene);
  refuse_huge_letters(spec, scene, framing);
  warn_of_tiny_letters(spec, scene, framing, diagnostics);
  warn_of_tiny_entries(spec, scene, framing, diagnostics);
  add_letters(view, scene);
  view.captions = shown_captions(spec, scene, framing, view.outlined, view.glyphs);
  return view;
}

}  // namespace letterstrings
