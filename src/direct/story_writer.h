#pragma once

#include <functional>
#include <string>

#include "base/random.h"
#include "direct/gestures.h"
#include "script/compile.h"

namespace letterstrings {

struct StoryRequest {
  std::uint32_t seed = 0;
  StoryStyle style = StoryStyle::kUnravel;
  /// The shapes that arrive, one for each figure after the first.
  std::vector<ShapeRequest> shapes;
  double seconds = 0;
  bool loops = false;
  bool clears = false;  ///< The last change hurries what is left of the others out of the picture.
  std::vector<std::string> captions;  ///< From the first figure's on; the last of them stays.
  bool reveals = false;
  bool ends_on_card = false;  ///< The last of `shapes` is the end card, and no change of its own.
  bool moves_camera = false;
  std::optional<Beat> beat;
  /// Gestures on one figure, which end within so many seconds of their start.
  std::function<Gestures(int figure, double start, double seconds)> improvise;

  [[nodiscard]] StoryStyle style_of(int change) const;
  /// The beat that is nearest to a time, among those from `earliest` to `latest`; else that time.
  [[nodiscard]] double on_beat(double wanted, double earliest, double latest) const;
};

/// Writes the lines of an automatic story, and keeps its time. The storyteller builds on it.
class StoryWriter {
 public:
  /// Both must outlive the writer.
  StoryWriter(const Layout& layout, const StoryRequest& request);

  /// Shows the figure's caption, if it has one of its own.
  void show_caption(int index);

 protected:
  /// Turns to the change from this figure to the next, and draws its side.
  void begin_change(int index);

  [[nodiscard]] const StoryRequest& request() const { return *request_; }
  [[nodiscard]] const Figure& figure() const { return layout_->figures[index_]; }
  [[nodiscard]] const Figure& next_figure() const { return layout_->figures[index_ + 1]; }
  [[nodiscard]] double side() const { return side_; }  ///< -1 for the left, 1 for the right.
  Random& random() { return random_; }

  /// Seconds until all that is written so far is over.
  [[nodiscard]] double now() const { return time_.end; }
  /// When the next line will start.
  [[nodiscard]] double cursor() const { return time_.next_start; }
  static int ticks_in(double seconds) { return std::max(to_ticks(seconds), 0); }
  /// Rounded as a script writes it.
  static Vec2 as_written(Vec2 point);

  void write(const std::string& lines);
  void wait(double seconds);
  void move(Vec2 to, double seconds, Ease ease = Ease::kInOut);
  void let_go(Vec2 follow_through, double seconds);
  /// Starts a command that takes so long, and goes on meanwhile.
  void start(std::string_view command, double seconds, std::optional<Ease> ease = {});

  /// Whether this change must hurry the last letters out of the picture.
  [[nodiscard]] bool clears_now() const;
  /// Shows the next figure's caption, and returns the command that brings it in, without a time.
  std::string arrival(std::string_view effect, Side from);

  /// Takes a thread that hangs low, with space below its handle to pull it, `across` the shape's
  /// width to one side of its middle. With no threads, the pointer comes to the shape's lower edge.
  Tether take_hold(double seconds, double across);
  /// So far from the pin, as a share of the reach: sideways, and down.
  [[nodiscard]] Vec2 from_pin(const Tether& tether, double across, double down) const {
    return tether.pin + Vec2{side_ * across, down} * tether.reach;
  }

  /// The whole script, which lingers until the clip ends.
  [[nodiscard]] std::string lines_to_end() const;

 private:
  const Layout* layout_;
  const StoryRequest* request_;
  Random random_;
  std::string text_;
  Stopwatch stopwatch_ = start_stopwatch();
  ScriptTime time_;
  int index_ = 0;
  double side_ = 1;
};

}  // namespace letterstrings
