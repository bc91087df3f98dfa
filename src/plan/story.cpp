#include "plan/story.h"

#include <algorithm>
#include <filesystem>

#include "base/random.h"
#include "base/timing.h"
#include "base/typed.h"
#include "plan/lively_story.h"
#include "plan/story_writer.h"
#include "script/compile.h"

namespace letterstrings {
namespace {

/// From the pointer's coming to the first letter's leaving. The shape is read meanwhile.
constexpr double kTriggerSeconds = 1.05;
/// From the first letter's leaving until the next shape is whole.
constexpr double kLeastChangeSeconds = 2.2;

/// Writes a story, a change at a time. In each, the pointer is seen to set it off.
class Storyteller : public StoryWriter {
 public:
  using StoryWriter::StoryWriter;

  /// Leaves the figure be until then, but for gestures if there is time for any.
  void hold(int index, double until) {
    constexpr double kLeastForGestures = 1.9;
    if (const double seconds = until - now(); seconds >= kLeastForGestures) {
      write(request().improvise(index, now(), seconds - 0.1).lines + "leave\n");
    }
    wait(until - now());
  }

  /// Takes the figure apart, and forms the next in `seconds` from the trigger.
  void change(int index, double seconds) {
    begin_change(index);
    const StoryStyle style = request().style_of(index);
    const double end = now() + kTriggerSeconds + seconds;
    switch (style) {
      case StoryStyle::kCrumble: crumble(seconds); break;
      case StoryStyle::kBurst: burst(seconds); break;
      case StoryStyle::kMorph: return sweep(next_figure(), seconds);
      default: unravel(seconds);
    }
    arrive(style == StoryStyle::kUnravel ? "knit" : "morph", end - now());
  }

  std::string finish() {
    if (request().reveals) {
      const double seconds = std::min(0.8, 0.8 * (request().seconds - now()));
      write(fmt::format("reveal in {}\n", script_line::time(ticks_in(seconds))));
    }
    return lines_to_end();
  }

 private:
  /// The pointer lifts a thread as if to test it, and then pulls until the shape gives way.
  void unravel(double seconds) {
    const Tether tether = take_hold(0.5);
    move(from_pin(tether, 0.12, 0.78), 0.3);
    move(from_pin(tether, random().between(0.3, 0.45), 1.06), kTriggerSeconds - 0.8, Ease::kIn);
    const double undoing = 0.52 * seconds;
    start("unravel", undoing);
    move(from_pin(tether, random().between(0.75, 0.95), 1.5), 0.3 * undoing, Ease::kOut);
    let_go(from_pin(tether, 1.1, 1.4), 0.15 * undoing);
    wait(0.55 * undoing);
  }

  /// The shape survives one tug, and crumbles at a harder one.
  void crumble(double seconds) {
    const Tether tether = take_hold(0.45);
    move(from_pin(tether, 0.05, 1.08), 0.12, Ease::kIn);
    move(from_pin(tether, 0.15, 0.62), 0.34);
    move(from_pin(tether, 0.1, 1.25), kTriggerSeconds - 0.91, Ease::kIn);
    start("crumble", 0.28 * seconds);
    let_go(from_pin(tether, 0.7, 1.1), 0.1 * seconds);
    wait(0.46 * seconds);
  }

  /// The pointer winds up, and strikes the shape.
  void burst(double seconds) {
    const Rect& shape = figure().subject;
    const Vec2 size{shape.width(), shape.height()};
    const Vec2 target = as_written(
        shape.centre() + Vec2{0.16 * size.x * random().centred(), 0.1 * size.y * random().next()});
    move({target.x - side() * 0.3 * size.x, shape.bottom + 0.15 * size.y}, 0);
    move({target.x + side() * 0.1 * size.x, shape.bottom + 0.08 * size.y}, 0.5);
    move({target.x + side() * 0.36 * size.x, shape.bottom + 0.4 * size.y}, 0.4, Ease::kOut);
    move(target, kTriggerSeconds - 0.9, Ease::kIn);
    write(fmt::format("burst from {}\nleave\n", script_line::point(target)));
    wait(0.28 * seconds);  // The last letters are called back before they land.
  }

  /// The pointer draws back through the threads, and sweeps across as the new shape is written.
  void sweep(const Figure& next, double seconds) {
    const Rect& shape = figure().subject;
    const double end = now() + kTriggerSeconds + seconds;
    const double y = mix(shape.top, shape.bottom, random().between(0.4, 0.6));
    move({mix(shape.left, shape.right, 0.7),
          shape.bottom + 0.3 * (figure().extent.bottom - shape.bottom)},
         0);
    move({mix(shape.left, shape.right, 0.2),
          shape.bottom + 0.2 * (figure().extent.bottom - shape.bottom)},
         0.55);
    move({shape.left, y}, kTriggerSeconds - 0.55);
    const double writing = std::min(0.8 * seconds, 2.4);
    start(arrival("morph"), writing);
    move({std::max(shape.right, next.subject.right), mix(y, next.subject.centre().y, 0.5)},
         0.42 * writing, Ease::kLinear);
    write("leave\n");
    if (clears_now()) start("clear", to_seconds(ticks_in(writing) - ticks_in(0.42 * writing)));
    wait(end - (now() - 0.58 * writing));
  }
};

}  // namespace

StoryStyle StoryRequest::style_of(int change) const {
  if (style != StoryStyle::kAny) return style;
  // Dealt from a shuffled deck, so that no style comes twice running, in a clip or from one seed to
  // the next.
  std::array deck = {StoryStyle::kUnravel, StoryStyle::kCrumble, StoryStyle::kBurst,
                     StoryStyle::kMorph};
  Random(seed / deck.size(), "styles").shuffle(deck);
  return deck[(seed % deck.size() + change) % deck.size()];
}

double StoryRequest::on_beat(double wanted, double earliest, double latest) const {
  if (!beat) return wanted;
  const double period = 60 / beat->beats_a_minute;
  const double first = std::max(std::ceil((earliest - beat->first) / period), 0.0);
  const double last = std::floor((latest - beat->first) / period);
  return first > last
             ? wanted
             : beat->first +
                   period * std::clamp(std::round((wanted - beat->first) / period), first, last);
}

double usual_story_seconds(int changes, bool loops) {
  return 5 * changes + (loops && changes > 1 ? 0 : 2);
}

std::string automatic_story(const Layout& layout, const StoryRequest& request) {
  if (request.editing == Editing::kLively) return lively_story(layout, request);
  const int changes = static_cast<int>(request.shapes.size());
  const double per_change = (request.seconds - (request.loops ? 0 : 1.5)) / changes;
  const double seconds = std::clamp(0.64 * per_change, kLeastChangeSeconds, 3.6);
  // The way back shows nothing new, so it is brisker.
  const double last_seconds =
      request.loops && changes > 1 ? std::max(0.75 * seconds, kLeastChangeSeconds) : seconds;
  // What is left over is for reading. In a loop the first shape has both ends of the clip.
  const double opening = request.loops ? 0.15 : 0.4;
  const double spare =
      request.seconds - changes * (kTriggerSeconds + seconds) + (seconds - last_seconds) - opening;
  const double last = request.loops ? 0.35 : 1.3;
  const double pause = spare / (changes - 1 + last + (spare > 4 * changes ? 1 : 0));
  Storyteller teller(layout, request);
  teller.show_caption(0);
  double time = opening + (spare > 4 * changes ? pause : 0);
  for (int figure = 0; figure < changes; ++figure, time += kTriggerSeconds + seconds + pause) {
    // A change may come early, or take half of the pause after it.
    const double leaves = time + kTriggerSeconds;
    const double early = request.on_beat(leaves, std::max(leaves - pause, kTriggerSeconds),
                                         leaves + pause * last / 2) -
                         leaves;
    teller.hold(figure, time + early);
    teller.change(figure, figure + 1 == changes ? last_seconds : seconds);
  }
  // The story ends at rest, since a player stops on the last frame.
  teller.hold(changes, request.seconds - (request.loops ? 0.3 : 1.5));
  return teller.finish();
}

}  // namespace letterstrings
