#include "plan/story.h"

#include <algorithm>
#include <filesystem>

#include "base/random.h"
#include "base/timing.h"
#include "base/typed.h"
#include "script/compile.h"

namespace letterstrings {
namespace {

/// From the pointer's coming to the first letter's leaving. The shape is read meanwhile.
constexpr double kTriggerSeconds = 1.05;
/// From the first letter's leaving until the next shape is whole.
constexpr double kLeastChangeSeconds = 2.2;

/// Rounded as a script writes it.
Vec2 as_written(Vec2 point) {
  const auto rounded = [](double value) { return to_number(fmt::format("{:.1f}", value)).value(); };
  return {rounded(point.x), rounded(point.y)};
}

/// The shape as "morph" and "knit" name it.
std::string shape_words(const ShapeRequest& shape) {
  using Source = ShapeRequest::Source;
  const std::string source(row_of(kShapeSources, shape.source).name);
  switch (shape.source) {
    case Source::kText: return source + ' ' + quoted_for_script(shape.value);
    case Source::kFile:
      return source + ' ' + quoted_for_script(std::filesystem::absolute(shape.value));
    case Source::kName: return source + ' ' + shape.value;
    case Source::kFirst: break;
  }
  return std::string(source);
}

/// Writes a story, a change at a time. In each, the pointer is seen to set it off.
class Storyteller {
 public:
  Storyteller(const Layout& layout, const StoryRequest& request)
      : layout_(&layout), request_(&request), random_(request.seed, "story") {}

  /// Leaves the figure be until then, but for gestures if there is time for any.
  void hold(int figure, double until) {
    constexpr double kLeastForGestures = 1.9;
    if (const double seconds = until - now(); seconds >= kLeastForGestures) {
      write(request_->improvise(figure, now(), seconds - 0.1).lines + "leave\n");
    }
    wait(until - now());
  }

  /// Takes the figure apart, and forms the next in `seconds` from the trigger.
  void change(int figure, double seconds) {
    figure_ = &layout_->figures[figure];

    side_ = random_.sign();
    next_figure_ = figure + 1;
    const double end = now() + kTriggerSeconds + seconds;
    switch (request_->style) {
      case StoryStyle::kCrumble: crumble(seconds); break;
      case StoryStyle::kBurst: burst(seconds); break;
      case StoryStyle::kMorph: return sweep(layout_->figures[figure + 1], seconds);
      default: unravel(seconds);
    }
    arrive(request_->style == StoryStyle::kUnravel ? "knit" : "morph", end - now());
  }

  void show_caption(int figure) {
    const std::vector<std::string>& captions = request_->captions;
    const bool is_back =
        request_->loops && figure == std::ssize(request_->shapes) && figure >= std::ssize(captions);
    const int index = is_back ? 0 : figure;
    if (index < std::ssize(captions))
      write(fmt::format("caption {}\n", quoted_for_script(captions[index])));
  }

  std::string finish() {
    if (request_->reveals) {
      const double seconds = std::min(0.8, 0.8 * (request_->seconds - now()));
      write(fmt::format("reveal in {}\n", script_line::time(ticks_in(seconds))));
    }
    return script_.text + script_line::linger(std::max(request_->seconds - now(), 0.0));
  }

 private:
  void write(const std::string& lines) {
    script_.text += lines;
    for (Statement& statement : parse_script(lines, "").statements)
      script_.statements.push_back(std::move(statement));
  }

  [[nodiscard]] double now() const { return survey(script_).seconds; }
  static int ticks_in(double seconds) { return std::max(to_ticks(seconds), 0); }

  void wait(double seconds) {
    if (ticks_in(seconds) > 0) write(script_line::wait(ticks_in(seconds)));
  }

  void move(Vec2 to, double seconds, Ease ease = Ease::kInOut) {
    to = figure_->targets.bounds.grown(-8, -8).clamp(to);
    write(script_line::move({&to, 1}, ticks_in(seconds), ease));
  }

  void start(std::string_view effect, double seconds) {
    write(fmt::format("meanwhile {} in {}\n", effect, script_line::time(ticks_in(seconds))));
  }

  [[nodiscard]] bool clears_now() const {
    return request_->clears && next_figure_ == std::ssize(request_->shapes);
  }

  std::string arrival(std::string_view effect) {
    show_caption(next_figure_);
    return fmt::format("{} {}", effect, shape_words(request_->shapes[next_figure_ - 1]));
  }

  void arrive(std::string_view effect, double seconds) {
    const int ticks = ticks_in(seconds);
    if (!clears_now())
      return write(fmt::format("{} in {}\n", arrival(effect), script_line::time(ticks)));
    start(arrival(effect), seconds);
    write(script_line::wait(ticks / 2) +
          fmt::format("clear in {}\n", script_line::time(ticks - ticks / 2)));
  }

  void let_go(Vec2 follow_through, double seconds) {
    write(script_line::release(Release::kThrow));
    move(follow_through, seconds, Ease::kOut);
    write("leave\n");
  }

  /// Takes a thread that hangs low and near the middle, with room below its handle to pull it. With
  /// no threads, the pointer comes to the shape's lower edge.
  Tether take_hold(double seconds) {
    const Rect& shape = figure_->subject;
    const Vec2 foot{shape.centre().x + side_ * 0.08 * shape.width(), shape.bottom};
    const std::vector<Handle>& handles = figure_->targets.middles;
    const auto best =
        std::min_element(handles.begin(), handles.end(), [&](const Handle& a, const Handle& b) {
          const auto cost = [&](const Handle& handle) {
            const Vec2 off = handle.tethers.front().pin - foot;
            return std::abs(off.x) + 3 * std::abs(off.y) - 0.3 * handle.tethers.front().reach;
          };
          return cost(a) < cost(b);
        });
    if (best == handles.end()) {
      move(foot - Vec2{side_ * 0.3 * shape.width(), 0.25 * shape.height()}, 0);
      move(foot - Vec2{0, 0.1 * shape.height()}, seconds);
      return {foot - Vec2{0, 0.1 * shape.height()}, 0.1 * shape.height()};
    }
    write(script_line::grab(best->id, ticks_in(seconds)));
    return best->tethers.front();
  }

  /// So far from the pin, as a share of the reach: sideways, and down.
  [[nodiscard]] Vec2 from_pin(const Tether& tether, double across, double down) const {
    return tether.pin + Vec2{side_ * across, down} * tether.reach;
  }

  /// The pointer lifts a thread as if to test it, and then pulls until the shape gives way.
  void unravel(double seconds) {
    const Tether tether = take_hold(0.5);
    move(from_pin(tether, 0.12, 0.78), 0.3);
    move(from_pin(tether, random_.between(0.3, 0.45), 1.06), kTriggerSeconds - 0.8, Ease::kIn);
    const double undoing = 0.52 * seconds;
    start("unravel", undoing);
    move(from_pin(tether, random_.between(0.75, 0.95), 1.5), 0.3 * undoing, Ease::kOut);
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
    const Rect& shape = figure_->subject;
    const Vec2 size{shape.width(), shape.height()};
    const Vec2 target = as_written(
        shape.centre() + Vec2{0.16 * size.x * random_.centred(), 0.1 * size.y * random_.next()});
    move({target.x - side_ * 0.3 * size.x, shape.bottom + 0.15 * size.y}, 0);
    move({target.x + side_ * 0.1 * size.x, shape.bottom + 0.08 * size.y}, 0.5);
    move({target.x + side_ * 0.36 * size.x, shape.bottom + 0.4 * size.y}, 0.4, Ease::kOut);
    move(target, kTriggerSeconds - 0.9, Ease::kIn);
    write(fmt::format("burst from {}\nleave\n", script_line::point(target)));
    wait(0.28 * seconds);  // The last letters are called back before they land.
  }

  /// The pointer draws back through the threads, and sweeps across as the new shape is written.
  void sweep(const Figure& next, double seconds) {
    const Rect& shape = figure_->subject;
    const double end = now() + kTriggerSeconds + seconds;
    const double y = mix(shape.top, shape.bottom, random_.between(0.4, 0.6));
    move({mix(shape.left, shape.right, 0.7),
          shape.bottom + 0.3 * (figure_->extent.bottom - shape.bottom)},
         0);
    move({mix(shape.left, shape.right, 0.2),
          shape.bottom + 0.2 * (figure_->extent.bottom - shape.bottom)},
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

  const Layout* layout_;
  const StoryRequest* request_;
  Random random_;
  Script script_;
  const Figure* figure_ = nullptr;

  int next_figure_ = 0;
  double side_ = 1;
};

}  // namespace

double usual_story_seconds(int changes, bool loops) {
  return 5 * changes + (loops && changes > 1 ? 0 : 2);
}

std::string automatic_story(const Layout& layout, const StoryRequest& request) {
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
    teller.hold(figure, time);
    teller.change(figure, figure + 1 == changes ? last_seconds : seconds);
  }
  // The story ends at rest, since a player stops on the last frame.
  teller.hold(changes, request.seconds - (request.loops ? 0.3 : 1.5));
  return teller.finish();
}

}  // namespace letterstrings
