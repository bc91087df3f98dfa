#include "direct/story_writer.h"

#include <algorithm>
#include <array>
#include <filesystem>

namespace letterstrings {
namespace {

/// The shape as "morph" and "knit" name it.
std::string shape_words(const ShapeRequest& shape) {
  using Source = ShapeRequest::Source;
  const std::string source(row_of(kShapeSources, shape.source).name);
  switch (shape.source) {
    case Source::kText: return source + ' ' + quoted_for_script(shape.value);
    case Source::kFile:
      return source + ' ' + quoted_for_script(std::filesystem::absolute(shape.value));
    case Source::kName: return source + ' ' + shape.value;
    case Source::kFirst:
    case Source::kBeside: break;
  }
  return std::string(source);
}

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

Vec2 StoryWriter::as_written(Vec2 point) {
  const auto rounded = [](double value) { return to_number(fmt::format("{:.1f}", value)).value(); };
  return {rounded(point.x), rounded(point.y)};
}

StoryWriter::StoryWriter(const Layout& layout, const StoryRequest& request)
    : layout_(&layout), request_(&request), random_(request.seed, "story") {
  if (request.beat) write(tempo_line(*request.beat) + '\n');
}

void StoryWriter::show_caption(int index) {
  const std::vector<std::string>& captions = request_->captions;
  const bool is_back =
      request_->loops && index == std::ssize(request_->shapes) && index >= std::ssize(captions);
  if (is_back) index = 0;
  if (index < std::ssize(captions))
    write(fmt::format("caption {}\n", quoted_for_script(captions[index])));
}

void StoryWriter::begin_change(int index) {
  index_ = index;
  side_ = random_.sign();
}

void StoryWriter::write(const std::string& lines) {
  text_ += lines;
  time_ = stopwatch_(lines);
}

void StoryWriter::wait(double seconds) {
  if (ticks_in(seconds) > 0) write(script_line::wait(ticks_in(seconds)));
}

void StoryWriter::move(Vec2 to, double seconds, Ease ease) {
  to = figure().targets.bounds.grown(-8, -8).clamp(to);
  write(script_line::move({&to, 1}, ticks_in(seconds), ease));
}

void StoryWriter::let_go(Vec2 follow_through, double seconds) {
  write(script_line::release(Release::kThrow));
  move(follow_through, seconds, Ease::kOut);
  write("leave\n");
}

void StoryWriter::start(std::string_view command, double seconds, std::optional<Ease> ease) {
  write(fmt::format("meanwhile {} in {}{}\n", command, script_line::time(ticks_in(seconds)),
                    ease ? fmt::format(" ease {}", row_of(kEases, *ease).name) : ""));
}

bool StoryWriter::clears_now() const {
  return request_->clears && index_ + 1 == std::ssize(request_->shapes);
}

std::string StoryWriter::arrival(std::string_view effect, Side from) {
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

Tether StoryWriter::take_hold(double seconds, double across) {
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

std::string StoryWriter::lines_to_end() const {
  return text_ + script_line::linger(std::max(request_->seconds - now(), 0.0));
}

}  // namespace letterstrings
