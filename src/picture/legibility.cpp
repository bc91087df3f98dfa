#include "picture/legibility.h"

#include <algorithm>

#include "base/limits.h"

namespace letterstrings {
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
    refuse(place, "letters would be {:.0f} pixels tall; the limit is {}, so make them smaller",
           largest, limits::kLetterPixels);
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
  // Cards alone, with a shape that never comes.
  if (scene.timeline.starts_empty && scene.timeline.effects.empty()) return;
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

}  // namespace

void check_letter_sizes(const Spec& spec, const Scene& scene, const Framing& framing,
                        Diagnostics& diagnostics) {
  refuse_huge_letters(spec, scene, framing);
  warn_of_tiny_letters(spec, scene, framing, diagnostics);
  warn_of_tiny_entries(spec, scene, framing, diagnostics);
}

}  // namespace letterstrings
