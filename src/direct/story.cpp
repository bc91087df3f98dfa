// Writes the script of an automatic story. Time is shared from the top down: the ending comes off
// first, and each shape gets a change and then a hold in which to read it. A change is one choice
// each of a gesture, two camera moves and the sides to leave and form from. A choice goes round its
// list as the seed counts up, so a few seeds show every one. The key moments move to a nearby beat,
// if there is one, and are written as absolute times, so that rounding cannot add up.

#include "direct/story.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/random.h"
#include "script/compile.h"

namespace letterstrings {
namespace {

/// The gesture that sets a change off.
enum class Trigger { kYank, kPluck, kSlash, kStrike };

/// What the camera does during that gesture. The shape can still be read, so all of it stays in
/// view.
enum class Approach { kAside, kToThread, kToMiddle, kDrawBack };

/// What the camera does while the next shape gathers. It follows a knit by itself.
enum class Landing { kSteady, kFromClose, kFromHigh, kFromLow };

/// The idea of one change.
struct Idea {
  StoryStyle style = StoryStyle::kUnravel;
  Trigger trigger = Trigger::kYank;
  Approach approach = Approach::kToThread;
  Landing landing = Landing::kSteady;
  Side leaves_from = Side::kLeft;
  Side forms_from = Side::kLeft;
  double lead = 0;  ///< Seconds from the pointer's coming to the first letter's leaving.
};

StoryStyle style_of(const StoryRequest& request, int change) {
  if (request.style != StoryStyle::kAny) return request.style;
  // Dealt from a shuffled deck, so that no style comes twice running, in a clip or from one seed to
  // the next.
  std::array deck = {StoryStyle::kUnravel, StoryStyle::kCrumble, StoryStyle::kBurst,
                     StoryStyle::kMorph};
  Random(request.seed / deck.size(), "styles").shuffle(deck);
  return deck[(request.seed % deck.size() + change) % deck.size()];
}

/// The beat that is nearest to a time, among those from `earliest` to `latest`; else that time.
double on_beat(const std::optional<Beat>& beat, double wanted, double earliest, double latest) {
  if (!beat) return wanted;
  const double period = 60 / beat->beats_a_minute;
  const double first = std::max(std::ceil((earliest - beat->first) / period), 0.0);
  const double last = std::floor((latest - beat->first) / period);
  return first > last
             ? wanted
             : beat->first +
                   period * std::clamp(std::round((wanted - beat->first) / period), first, last);
}

/// The shape as "morph" and "knit" name it.
std::string shape_words(const ShapeRequest& shape) {
  using Source = ShapeRequest::Source;
  std::string source(row_of(kShapeSources, shape.source).name);
  switch (shape.source) {
    case Source::kText: return source + ' ' + quoted_for_script(shape.value);
    case Source::kFile:
      return source + ' ' + quoted_for_script(std::filesystem::absolute(shape.value));
    case Source::kName: return source + ' ' + shape.value;
    case Source::kFirst:
    case Source::kBeside: break;
  }
  return source;
}

/// Writes the lines of a story, and keeps its time.
class Storyteller {
 public:
  /// Both must outlive it.
  Storyteller(const Layout& layout, const StoryRequest& request)
      : layout_(&layout), request_(&request), random_(request.seed, "story") {
    if (request.beat) write(tempo_line(*request.beat) + '\n');
    show_caption(0);
  }

  /// Sets the change off and forms the next figure, in about `seconds` from now, and by `latest`.
  void change(int index, double seconds, double latest) {
    constexpr double kRoundingSeconds = 0.05;  // Each line of a gesture is rounded to whole ticks.
    constexpr double kMostDriftSeconds = 2.4;
    begin_change(index);
    // The first change sets the pace, and leaves time to read what it forms.
    constexpr double kLeastHoldSeconds = 0.9;
    if (index == 0) {
      const double pace = dealt(std::array{0.8, 1.35, 1.0, 1.2, 0.9}, "pace", index);
      seconds = std::min(pace * seconds, std::max(seconds, latest - now() - kLeastHoldSeconds));
    }
    Idea idea = draw_idea(index, seconds);
    const double begin = now();
    const double end = on_beat(request_->beat, begin + seconds, begin + 0.8 * seconds,
                               std::min(begin + 1.15 * seconds, latest));
    const double leaves =
        on_beat(request_->beat, begin + idea.lead, begin + 0.3, mix(begin, end, 0.42));
    idea.lead = leaves - begin - kRoundingSeconds;
    approach(idea);
    set_off(idea);
    wait_until(leaves);
    take_apart(idea, end - leaves);
    form(idea, end - time_.next_start,
         std::clamp(latest - end - kRoundingSeconds, 0.0, kMostDriftSeconds));
    wait_until(end);
  }

  /// Keeps a figure that has arrived moving, up to `until` seconds into the clip.
  void hold(int index, double until) {
    constexpr double kLeastForGestures = 2.6;
    constexpr double kPluckSeconds = 0.95;
    constexpr double kMostStill = 0.55;
    begin_change(index);
    if (const double seconds = until - now(); seconds >= kLeastForGestures)
      write(request_->improvise(index, now(), seconds - 0.1).lines + "leave\n");
    for (double way = 1; until - now() > kMostStill;) {
      if (until - now() >= kPluckSeconds && !figure().targets.middles.empty()) {
        pluck(kPluckSeconds, way = -way);
      } else {
        wait(std::min((until - now()) / 2, kMostStill));
        write("pulse\n");
        wait(std::min(until - now(), kMostStill));
      }
    }
    wait_until(until);
  }

  /// Brings in the first shape with the last word beside it.
  void bring_end_card(int index, double seconds) {
    begin_change(index);
    write(fmt::format("{} in {}\n", arrival("morph", Side::kCentre),
                      script_line::time(ticks_in(seconds))));
  }

  void reveal(double seconds) {
    write(fmt::format("reveal in {}\n", script_line::time(ticks_in(seconds))));
  }

  /// The whole script, which lingers until the clip ends.
  [[nodiscard]] std::string lines_to_end() const {
    return text_ + script_line::linger(std::max(request_->seconds - now(), 0.0));
  }

 private:
  /// Seconds until all that is written so far is over.
  [[nodiscard]] double now() const { return time_.end; }
  [[nodiscard]] const Figure& figure() const { return layout_->figures[index_]; }
  [[nodiscard]] const Figure& next_figure() const { return layout_->figures[index_ + 1]; }
  static int ticks_in(double seconds) { return std::max(to_ticks(seconds), 0); }
  /// Rounded as a script writes it.
  static Vec2 as_written(Vec2 point) {
    const auto rounded = [](double value) {
      return to_number(fmt::format("{:.1f}", value)).value();
    };
    return {rounded(point.x), rounded(point.y)};
  }

  void write(const std::string& lines) {
    text_ += lines;
    time_ = stopwatch_(lines);
  }

  void wait(double seconds) {
    if (ticks_in(seconds) > 0) write(script_line::wait(ticks_in(seconds)));
  }

  void move(Vec2 to, double seconds, Ease ease = Ease::kInOut) {
    to = figure().targets.bounds.grown(-8, -8).clamp(to);
    write(script_line::move({&to, 1}, ticks_in(seconds), ease));
  }

  void let_go(Vec2 follow_through, double seconds) {
    write(script_line::release(Release::kThrow));
    move(follow_through, seconds, Ease::kOut);
    write("leave\n");
  }

  /// Starts a command that takes so long, and goes on meanwhile.
  void start(std::string_view command, double seconds, std::optional<Ease> ease = {}) {
    write(fmt::format("meanwhile {} in {}{}\n", command, script_line::time(ticks_in(seconds)),
                      ease ? fmt::format(" ease {}", row_of(kEases, *ease).name) : ""));
  }

  /// Whether this change must hurry the last letters out of the picture.
  [[nodiscard]] bool clears_now() const {
    return request_->clears && index_ + 1 == std::ssize(request_->shapes);
  }

  /// Shows the next figure's caption, and returns the command that brings it in, without a time.
  std::string arrival(std::string_view effect, Side from) {
    show_caption(index_ + 1);
    const ShapeRequest& shape = request_->shapes[index_];
    std::string command =
        fmt::format("{} {} from {}", effect, shape_words(shape), row_of(kSides, from).name);
    // A key's value is stored with its braces escaped, as it would be typed.
    for (std::string_view joint = " with"; const ShapeRequest::Override& set : shape.overrides) {
      command += fmt::format(
          "{} {} {}", std::exchange(joint, ","), set.key,
          quoted_for_script(Placeholders().expand(set.value, Placeholders::Use::kText, {})));
    }
    return command;
  }

  /// Takes a thread that hangs low, with space below its handle to pull it, `across` the shape's
  /// width to one side of its middle. With no threads, the pointer comes to the shape's lower edge.
  Tether take_hold(double seconds, double across) {
    const Rect& shape = figure().subject;
    const Vec2 foot{shape.centre().x + side_ * across * shape.width(), shape.bottom};
    const std::vector<Handle>& handles = figure().targets.middles;
    const auto best = std::ranges::min_element(handles, {}, [&](const Handle& handle) {
      const Vec2 off = handle.tethers.front().pin - foot;
      return std::abs(off.x) + 3 * std::abs(off.y) - 0.3 * handle.tethers.front().reach;
    });
    if (best == handles.end()) {
      move(foot - Vec2{side_ * 0.3 * shape.width(), 0.25 * shape.height()}, 0);
      move(foot - Vec2{0, 0.1 * shape.height()}, seconds);
      return {foot - Vec2{0, 0.1 * shape.height()}, 0.1 * shape.height()};
    }
    write(script_line::grab(best->id, ticks_in(seconds)));
    return best->tethers.front();
  }

  /// The point that is `across` and `down` from the pin, both in shares of the reach.
  [[nodiscard]] Vec2 from_pin(const Tether& tether, double across, double down) const {
    return tether.pin + Vec2{side_ * across, down} * tether.reach;
  }

  /// Shows the figure's caption, if it has one of its own.
  void show_caption(int index) {
    const std::vector<std::string>& captions = request_->captions;
    const bool is_back =
        request_->loops && index == std::ssize(request_->shapes) && index >= std::ssize(captions);
    if (is_back) index = 0;
    if (index < std::ssize(captions))
      write(fmt::format("caption {}\n", quoted_for_script(captions[index])));
  }

  /// Turns to the change from this figure to the next, and draws its side.
  void begin_change(int index) {
    index_ = index;
    side_ = random_.sign();
  }

  /// Waits until this time, or until whatever goes on meanwhile is over, if that is later.
  void wait_until(double seconds) {
    write(fmt::format("at {}\n", script_line::time(ticks_in(std::max(seconds, now())))));
  }

  /// One of the choices. Neighbouring seeds get different ones, so a few seeds show every idea.
  template <typename T, std::size_t kCount>
  T dealt(const std::array<T, kCount>& choices, std::string_view purpose, int change) const {
    const std::uint32_t round = request_->seed / kCount;
    const std::uint32_t offset = Random(round, purpose, change).below(kCount);
    return choices[(request_->seed % kCount + offset) % kCount];
  }

  Idea draw_idea(int index, double seconds) {
    const Side near = side_ < 0 ? Side::kLeft : Side::kRight;
    const Side far = side_ < 0 ? Side::kRight : Side::kLeft;
    Idea idea{.style = style_of(*request_, index)};
    const bool is_yarn = idea.style == StoryStyle::kUnravel;
    idea.trigger = idea.style == StoryStyle::kBurst
                       ? dealt(std::array{Trigger::kStrike, Trigger::kPluck}, "trigger", index)
                       : dealt(std::array{Trigger::kYank, Trigger::kPluck,
                                          is_yarn ? Trigger::kYank : Trigger::kSlash},
                               "trigger", index);
    if (figure().targets.middles.empty()) idea.trigger = Trigger::kStrike;
    idea.approach = dealt(
        std::array{Approach::kToThread, Approach::kAside, Approach::kToMiddle, Approach::kDrawBack},
        "approach", index);
    idea.landing = dealt(
        std::array{Landing::kSteady, Landing::kFromHigh, Landing::kFromClose, Landing::kFromLow},
        "landing", index);
    if (is_yarn) idea.landing = Landing::kSteady;
    idea.leaves_from =
        dealt(std::array{near, Side::kCentre, near, is_yarn ? Side::kEdges : Side::kTop}, "leaves",
              index);
    idea.forms_from =
        dealt(std::array{far, Side::kCentre, near, is_yarn ? Side::kEdges : Side::kBottom, far},
              "forms", index);
    // Only the first change may tease; later ones have had a hold before them.
    idea.lead = index > 0 ? 0.5 : dealt(std::array{0.45, 0.85, 1.3}, "lead", index);
    idea.lead = std::min(idea.lead, 0.36 * seconds);
    return idea;
  }

  void aim(const Rect& shape, Vec2 share, double zoom, double seconds, Ease ease) {
    if (!request_->moves_camera) return;
    const Vec2 point{mix(shape.left, shape.right, share.x), mix(shape.top, shape.bottom, share.y)};
    start(fmt::format("camera to {} zoom {:.2f}", script_line::point(point), zoom), seconds, ease);
  }

  void fit_camera(double seconds, Ease ease) {
    if (request_->moves_camera) start("camera back", seconds, ease);
  }

  void approach(const Idea& idea) {
    const double seconds = std::min(idea.lead, 0.6);
    switch (idea.approach) {
      case Approach::kAside:
        return aim(figure().extent, {0.5 - 0.1 * side_, 0.5}, 0.78, seconds, Ease::kInOut);
      case Approach::kToThread:
        return aim(figure().extent, {0.5 + 0.08 * side_, 0.6}, 0.8, seconds, Ease::kInOut);
      case Approach::kToMiddle:
        return aim(figure().extent, {0.5, 0.42}, 0.82, seconds, Ease::kBack);
      case Approach::kDrawBack:
        return aim(figure().extent, {0.5, 0.56}, 0.68, seconds, Ease::kBack);
    }
  }

  /// Takes exactly the idea's lead, and ends with the pointer still there.
  void set_off(const Idea& idea) {
    const double lead = idea.lead;
    const Rect& shape = figure().subject;
    const double grabbing = std::min(0.4 * lead, 0.22);
    const auto at = [&](double across, double down) {
      return Vec2{shape.centre().x + side_ * across * shape.width(),
                  mix(shape.top, shape.bottom, down)};
    };
    const double below = 1 + 0.3 * (figure().extent.bottom - shape.bottom) / shape.height();
    switch (idea.trigger) {
      case Trigger::kYank: return yank(take_hold(grabbing, 0.25), lead - grabbing);
      case Trigger::kPluck: {
        const Tether tether = take_hold(grabbing, 0.15);
        move(from_pin(tether, -0.75, 0.75), 0.7 * (lead - grabbing), Ease::kOut);
        return move(from_pin(tether, -0.8, 0.95), 0.3 * (lead - grabbing), Ease::kIn);
      }
      case Trigger::kSlash:
        move(at(0.2, below), 0);
        move(at(-0.48, below + 0.04), lead - grabbing, Ease::kOut);
        return write(fmt::format(
            "cut through {}, {} in {} ease in\n", script_line::point(at(-0.48, below + 0.04)),
            script_line::point(at(0.5, below - 0.04)), script_line::time(ticks_in(grabbing))));
      case Trigger::kStrike:
        move(at(-0.25, below), 0);
        move(at(0.4, below + 0.1), lead - 0.6 * grabbing, Ease::kOut);
        return move(blow(), 0.6 * grabbing, Ease::kIn);
    }
  }

  /// Tugs for as long as there is time, and harder at the end.
  void yank(const Tether& tether, double seconds) {
    constexpr double kTugSeconds = 0.42;
    const int tugs = std::max(1, round_to_int(seconds / kTugSeconds));
    for (int tug = 1; tug <= tugs; ++tug) {
      move(from_pin(tether, 0.15, 0.66), 0.6 * seconds / tugs, Ease::kOut);
      move(from_pin(tether, 0.3, tug == tugs ? 1.2 : 1.05), 0.4 * seconds / tugs, Ease::kIn);
      if (tug < tugs) write("pulse\n");
    }
  }

  /// Where a strike lands, and a burst starts.
  [[nodiscard]] Vec2 blow() const {
    const Rect& shape = figure().subject;
    return as_written(shape.centre() + Vec2{0.2 * side_ * shape.width(), 0.12 * shape.height()});
  }

  /// Goes on until the next shape is to form. That is before this one is gone, so that the picture
  /// stays full.
  void take_apart(const Idea& idea, double seconds) {
    const std::string from(row_of(kSides, idea.leaves_from).name);
    const Rect& extent = figure().extent;
    const Vec2 away{extent.centre().x + side_ * 0.45 * extent.width(), extent.bottom};
    double apart = 0;
    switch (idea.style) {
      case StoryStyle::kBurst:
        write(fmt::format("burst from {}\nshake\n", script_line::point(blow())));
        fit_camera(0.35, Ease::kOut);
        apart = 0.24 * seconds;
        break;
      case StoryStyle::kCrumble:
        write("shake\n");
        start("crumble from " + from, 0.36 * seconds);
        fit_camera(0.5, Ease::kInOut);
        apart = 0.42 * seconds;
        break;
      case StoryStyle::kMorph: write("pulse\n"); break;
      default:
        start("unravel from " + from, 0.54 * seconds, Ease::kLinear);
        aim(figure().subject, {0.5 + 0.15 * side_, 0.7}, random_.between(1.3, 1.6), 0.4 * seconds,
            Ease::kInOut);
        apart = 0.4 * seconds;
    }
    const double leaving = std::min(apart, 0.3);
    const bool holds = idea.trigger == Trigger::kYank && leaving > 0;
    holds ? let_go(away, leaving) : write("leave\n");
    wait(idea.trigger == Trigger::kYank ? apart - leaving : apart);
  }

  /// A camera that has drawn back may go on closing in for `drift` seconds more.
  void form(const Idea& idea, double seconds, double drift) {
    const bool is_yarn = idea.style == StoryStyle::kUnravel;
    start(arrival(is_yarn ? "knit" : "morph", idea.forms_from), seconds);
    const Rect& shape = next_figure().subject;
    const double across = idea.forms_from == Side::kLeft    ? 0.35
                          : idea.forms_from == Side::kRight ? 0.65
                                                            : 0.5;
    const bool is_afar = idea.landing == Landing::kFromHigh || idea.landing == Landing::kFromLow;
    if (is_afar)
      aim(next_figure().extent, {0.5, idea.landing == Landing::kFromHigh ? 0.62 : 0.12}, 0.72,
          0.5 * seconds, Ease::kInOut);
    if (idea.landing == Landing::kFromClose)
      aim(shape, {across, 0.8}, 1.35, 0.25 * seconds, Ease::kInOut);
    wait(0.27 * seconds);
    // The whole shape is in view again before it can be read.
    if (idea.landing == Landing::kFromClose) fit_camera(0.3 * seconds, Ease::kInOut);
    wait(0.43 * seconds);
    if (is_afar) fit_camera(0.3 * seconds + drift, Ease::kInOut);
    if (clears_now()) start("clear", 0.3 * seconds - 0.02);
  }

  /// Draws a thread from one side of the shape across the others, and drops it. `way` is 1 or -1.
  void pluck(double seconds, double way) {
    const Tether tether = take_hold(0.3 * seconds, way * random_.between(0.15, 0.35));
    move(from_pin(tether, -0.75 * way, 0.72), 0.4 * seconds, Ease::kOut);
    write(script_line::release(Release::kDrop) + "pulse\n");
    move(from_pin(tether, -0.9 * way, 0.6), 0.3 * seconds, Ease::kOut);
    write("leave\n");
  }

  const Layout* layout_;
  const StoryRequest* request_;
  Random random_;
  std::string text_;
  Stopwatch stopwatch_ = start_stopwatch();
  ScriptTime time_;
  int index_ = 0;
  double side_ = 1;  ///< -1 for the left, 1 for the right.
};

/// The seconds of a story's ending, after its last change and that shape's hold.
struct Ending {
  double end_card = 0;
  double reveal = 0;
  double rest = 0;

  [[nodiscard]] double seconds() const { return end_card + reveal + rest; }
};

Ending ending_of(const StoryRequest& request) {
  // A player stops on the last frame, so the story ends at rest; a loop leads straight on.
  if (!request.reveals) return {.rest = request.loops ? 0.5 : 1.2};
  constexpr double kRevealHold = 1.6;
  const double haste = std::min(request.seconds / 7, 1.0);
  return {request.ends_on_card ? 1.05 * haste * haste : 0, 0.4 * haste, kRevealHold};
}

}  // namespace

double usual_story_seconds(int changes, bool loops) {
  return 5 * changes + (loops && changes > 1 ? 0 : 2);
}

std::string automatic_story(const Layout& layout, const StoryRequest& request) {
  constexpr double kMostChangeSeconds = 3.7;
  constexpr double kChangeShare = 0.7;    // Of each shape's time; the rest is for reading it.
  constexpr double kWayBackShare = 0.78;  // The way back shows nothing new, so it is brisker.
  const int changes =
      static_cast<int>(request.shapes.size()) - static_cast<int>(request.ends_on_card);
  const Ending ending = ending_of(request);
  // A reveal lands on a beat, where there is one in time.
  const double lands = request.seconds - ending.rest;
  const double whole =
      request.seconds - ending.seconds() -
      (request.reveals ? lands - on_beat(request.beat, lands, 0.88 * lands, lands) : 0);
  const double seconds = std::min(kChangeShare * whole / changes, kMostChangeSeconds);
  const bool goes_back = request.loops && changes > 1;
  const double last_seconds = goes_back ? kWayBackShare * seconds : seconds;
  // The first shape of a loop is read at its end, and needs less time than a new one.
  const double holds = changes - (goes_back ? 0.6 : 0);
  const double hold = (whole - (changes - 1) * seconds - last_seconds) / holds;

  Storyteller teller(layout, request);
  for (int figure = 0; figure < changes; ++figure) {
    const bool is_last = figure + 1 == changes;
    const double until = is_last ? whole : (figure + 1) * (seconds + hold);
    teller.change(figure, is_last ? last_seconds : seconds, until);
    teller.hold(figure + 1, until);
  }
  if (request.ends_on_card) teller.bring_end_card(changes, ending.end_card);
  if (request.reveals) teller.reveal(ending.reveal);
  return teller.lines_to_end();
}

}  // namespace letterstrings
