#include "script/script.h"

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "base/strings.h"
#include "base/typed.h"
#include "io/input_file.h"
#include "script/card_words.h"
#include "script/words.h"
#include "settings/css.h"
#include "settings/measures.h"
#include "settings/resolve.h"

namespace letterstrings {
namespace {

using command::Pick;
using command::Time;

// The seconds that a command takes unless it says otherwise.
constexpr double kMoveSeconds = 0.4;
constexpr double kUnravelSeconds = 3;
constexpr double kCrumbleSeconds = 1;
constexpr double kMorphSeconds = 1.5;
constexpr double kKnitSeconds = 2.5;
constexpr double kClearSeconds = 0.8;
constexpr double kCameraSeconds = 0.8;
constexpr double kRevealSeconds = 0.8;
constexpr double kCaptionSeconds = 0.65;  ///< If it has an ease and no time.

bool at_timing(const Words& words) {
  return words.at("in") || words.at("until") || words.at("ease");
}

/// "in" and a length, or "until" and a moment, or else `usual`; and then any ease.
Time read_timing(Words& words, Time usual) {
  Time time = words.accept("in")      ? words.take_length()
              : words.accept("until") ? words.take_moment()
                                      : usual;
  time.ease = words.accept("ease") ? words.take_row("ease", kEases).value : usual.ease;
  return time;
}

/// For a command that needs its time, and so has no "in".
Time read_time(Words& words) {
  return words.accept("until") ? words.take_moment() : words.take_length();
}

Vec2 read_point(Words& words) {
  const double x = words.take_coordinate("x");
  words.accept(",");
  return {x, words.take_coordinate("y")};
}

/// Between many points, a comma after x may be a decimal comma, so it is not passed over.
std::vector<Vec2> read_curve(Words& words) {
  std::vector<Vec2> points;
  do {
    points.push_back({words.take_coordinate("x"), words.take_coordinate("y")});
  } while (points.size() <= limits::kDragSteps && words.accept(","));
  return points;
}

std::optional<Pick> read_thread(Words& words) {
  return words.accept("thread") ? std::optional(words.take_pick("thread")) : std::nullopt;
}

Pick percent_along(double percent, const Words& words) {
  return {.value = percent, .is_percent = true, .column = words.place().column};
}

/// Yarn always runs along rows, from the bottom or into the top.
std::optional<Side> read_side(Words& words, bool is_yarn) {
  if (!words.accept("from")) return std::nullopt;
  const Side side = words.take_row("side", kSides).value;
  if (is_yarn && (side == Side::kTop || side == Side::kBottom))
    refuse(words.place(),
           "yarn always goes row by row; it can start from the left, right, center or edges");
  return side;
}

Command read_move(Words& words) {
  using Way = command::Move::Way;
  constexpr std::array<Named<Way>, 3> kWays = {
      {{"to", Way::kTo}, {"by", Way::kBy}, {"through", Way::kThrough}}};
  const Way way = words.take_row("move", kWays).value;
  return command::Move{way,
                       way == Way::kThrough ? read_curve(words) : std::vector{read_point(words)},
                       read_timing(words, {kMoveSeconds})};
}

Command read_grab(Words& words) {
  constexpr std::array<Named<std::optional<double>>, 3> kPercents = {
      {{"tip", 100}, {"middle", 50}, {"node", std::nullopt}}};
  // With no thread named, the middle one is meant: a rope has no other.
  const Pick thread = read_thread(words).value_or(Pick{.value = 50, .is_percent = true});
  const std::optional<double> percent = words.take_row("part of a thread", kPercents).value;
  return command::Grab{thread, percent ? percent_along(*percent, words) : words.take_pick("node"),
                       read_timing(words, {kMoveSeconds})};
}

Command read_release(Words& words) {
  if (words.done()) return command::LetGo{};
  return command::LetGo{words.take_row("release", kReleases).value};
}

ShapeRequest read_shape(Words& words) {
  using Source = ShapeRequest::Source;
  ShapeRequest shape{.source = words.take_row("source of a shape", kShapeSources).value};
  if (shape.source == Source::kName) shape.value = words.take_value("shape").text;
  if (shape.source == Source::kText) shape.value = words.take_text("the text").text;
  if (shape.source == Source::kFile) shape.value = words.take_text("the file's name").text;
  shape.place = words.place();
  return shape;
}

void read_own_keys(Words& words, ShapeRequest& shape) {
  for (bool more = words.accept("with"); more; more = words.accept(",")) {
    ShapeRequest::Override& set = shape.overrides.emplace_back();
    set.key = words.take("a key");
    set.place = words.place();
    set.value = words.take_value(set.key).text;
  }
}

Command read_start(Words& words) {
  if (!words.accept("on")) {
    words.take_choice("start", std::array<std::string, 2>{"empty", "on"});
    return command::StartEmpty{};
  }
  ShapeRequest shape = read_shape(words);
  read_own_keys(words, shape);
  return command::StartOn{std::move(shape)};
}

Command read_burst(Words& words) {
  command::Burst burst;
  if (words.accept("from")) burst.from = read_point(words);
  if (at_timing(words))
    refuse(words.place(),
           "a burst takes no time; follow it with a \"wait\" to watch the letters fly");
  return burst;
}

Command read_arrival(Words& words, bool is_knit) {
  ShapeRequest shape = read_shape(words);
  const std::optional<Side> from = read_side(words, is_knit);
  // The time may stand before the keys or after them.
  const Time time = read_timing(words, {is_knit ? kKnitSeconds : kMorphSeconds});
  read_own_keys(words, shape);
  return command::Arrive{is_knit, std::move(shape), from, read_timing(words, time)};
}

Command read_cut(Words& words) {
  constexpr std::array<Named<bool>, 2> kSlashes = {{{"thread", false}, {"through", true}}};
  if (words.take_row("cut", kSlashes).value) {
    std::vector<Vec2> points = read_curve(words);
    if (points.size() < 2)
      refuse(words.place(), "a cut needs two points or more, with commas between");
    return command::CutThrough{std::move(points), read_timing(words, {kMoveSeconds})};
  }
  command::CutThread cut{words.take_pick("thread")};
  if (words.accept("middle")) cut.node = percent_along(50, words);
  if (words.accept("node")) cut.node = words.take_pick("node");
  return cut;
}

Command read_tempo(Words& words) {
  if (words.accept("auto")) return command::Tempo{};
  Beat beat{words.take_number("the tempo", 1, 1000)};
  words.accept("bpm");
  if (words.accept("from")) beat.first = words.take_seconds();
  return command::Tempo{beat};
}

Command read_snap(Words& words) {
  if (!words.accept("to") || !words.accept("beat"))
    refuse(words.place(), "write this as \"snap to beat\"");
  return command::Snap{};
}

template <typename Table>
auto read_or_auto(Words& words, std::string_view what, const Table& table) {
  return words.accept("auto") ? std::nullopt : std::optional(words.take_row(what, table).value);
}

void read_style(Words& words, CaptionText& text) {
  static const std::vector<std::string> names = {"size",    "enter", "color",   "colour",
                                                 "eyebrow", "align", "position"};
  const std::string& name = names[words.take_choice("style of a caption", names)];
  CaptionStyle& style = text.style;
  if (name == "size") {
    style.size = words.take_number("the size", 0.2, 4);
  } else if (name == "enter") {
    style.entrance = words.take_row("entrance", kEntrances).value;
  } else if (name == "eyebrow") {
    text.eyebrow = words.take_text("the eyebrow");
  } else if (name == "align") {
    style.align.emplace(read_or_auto(words, "alignment", kAligns));
  } else if (name == "position") {
    style.position.emplace(read_or_auto(words, "position", kCaptionPositions));
  } else {
    const PlacedText color = words.take_value(name);
    style.color = read_color(color.text, color.place);
  }
}

void read_any_timing(Words& words, command::Caption& caption) {
  if (at_timing(words)) caption.time = read_timing(words, {words.at("ease") ? kCaptionSeconds : 0});
}

Command read_caption(Words& words) {
  command::Caption caption;
  if (!words.accept("none")) {
    caption.text.title = words.take_text("the caption");
    if (words.at_text()) caption.text.subtitle = words.take_text("the subtitle");
  }
  read_any_timing(words, caption);
  for (bool more = words.accept("with"); more; more = words.accept(","))
    read_style(words, caption.text);
  read_any_timing(words, caption);
  words.refuse_more(R"(a subtitle in quotes, "in TIME" or "with size 1.5" may follow a caption)");
  return caption;
}

Command read_header(Words& words) {
  command::Header header;
  if (!words.accept("none")) header.text.title = words.take_text("the header");
  read_any_timing(words, header);
  return header;
}

Command read_card(Words& words) {
  command::ShowCard shown;
  if (words.accept("none")) return shown;
  shown.card.heading = words.take_text("the heading");
  if (words.at_text()) shown.card.line = words.take_text("the line");
  const auto read_any_time = [&] {
    if (words.at("in") || words.at("until")) shown.time = read_timing(words, {});
  };
  read_any_time();
  if (words.accept("with")) read_card_styles(words, shown);
  read_any_time();
  words.refuse_more(
      R"(a line in quotes, "in TIME" or "with picture FILE" may follow a card's heading)");
  return shown;
}

void read_target(Words& words, command::AimCamera& aim) {
  using Entry = command::AimCamera::Entry;
  if (words.accept("spotlight")) {
    aim.entry = Entry::kSpotlit;
  } else if (!words.accept("word")) {
    aim.point = read_point(words);
  } else if (words.accept("any")) {
    aim.entry = Entry::kAny;
  } else {
    aim.word = words.take_text("the entry");
  }
}

Command read_camera(Words& words) {
  if (words.accept("back")) return command::CameraBack{read_timing(words, {kCameraSeconds})};
  command::AimCamera aim;
  if (words.accept("to")) {
    aim.thread = read_thread(words);
    if (!aim.thread) read_target(words, aim);
  }
  if (words.accept("zoom")) aim.zoom = words.take_number("the zoom", 0.1, 50);
  if (!aim.zoom && !aim.thread && !aim.point && !aim.word &&
      aim.entry == command::AimCamera::Entry::kNone)
    refuse(words.place(),
           R"(write "to X Y", "to thread T", "to word TEXT", "zoom Z" or "back" after "camera")");
  aim.time = read_timing(words, {kCameraSeconds});
  return aim;
}

Command read_set(Words& words) {
  const std::string_view name = words.take("a key");
  const Place place = words.place();
  if (!words.accept("=")) words.accept("to");
  return command::Set{&live_key(name, place), place.column, words.take_value(name),
                      read_timing(words, {})};
}

Command read_pulse(Words& words) {
  if (!words.accept("every")) return command::Pulse{.stops = words.accept("off")};
  return command::Pulse{.every = words.accept("beat") ? Time{.amount = 1, .in_beats = true}
                                                      : words.take_length()};
}

Command read_wait(Words& words) {
  if (!words.accept("to")) return command::Wait{read_time(words)};
  if (!words.accept("read")) refuse(words.place(), "write this as in wait to read \"TEXT\"");
  return command::WaitToRead{words.take_text("the text")};
}

Command read_for_each(Words& words) {
  if (!words.accept("each")) refuse(words.place(), "write this as in \"for each item\"");
  const PlacedText var = words.take_var();
  if (var.text != "part" || !words.accept("of")) return command::Repeat{.var = var};
  return command::Repeat{.var = words.take_var(), .by_parts = true};
}

Command read_if(Words& words) {
  const bool if_given = !words.accept("no");
  return command::Repeat{
      .var = words.take_var(),
      .if_given = if_given,
      .within = words.accept("in") ? std::optional(words.take_var()) : std::nullopt};
}

Command read_fit(Words& words) {
  if (!words.accept("to") || !words.accept("duration"))
    refuse(words.place(), "write this as \"fit to duration\"");
  return command::Fit{};
}

Command read_draw_in(Words& words) {
  if (!words.accept("in") || !words.accept("beside"))
    refuse(words.place(), "write this as \"draw in beside\"");
  return command::DrawIn{read_timing(words, {kKnitSeconds})};
}

Command read_cards(Words& words) {
  words.note_var("item");
  command::ShowCards shown;
  if (!words.accept("with")) return shown;
  if (!words.accept("enter"))
    refuse(words.place(), "write this as in \"cards with enter drop, knit\"");
  do {
    shown.entrances.push_back(words.take_row("entrance", kCardEntrances).value);
  } while (words.accept(","));
  return shown;
}

/// A command's first word, and what reads the rest of its line.
struct Keyword {
  std::string_view name;
  Command (*read)(Words&);
};

// Braces evaluate from left to right, so a command's fields are read in their order.
// clang-format off
constexpr auto kKeywords = std::to_array<Keyword>({
    {"wait", read_wait},
    {"grab", read_grab},
    {"press", [](Words&) -> Command { return command::Press{}; }},
    {"release", read_release},
    {"leave", [](Words&) -> Command { return command::Leave{}; }},
    {"stiffness", [](Words& w) -> Command {
       return command::Stiffness{w.take_whole("stiffness", 1, limits::kPasses)}; }},
    {"reset", [](Words&) -> Command { return command::Reset{}; }},
    {"linger", [](Words& w) -> Command { return command::Linger{read_time(w)}; }},
    {"repeat", [](Words& w) -> Command {
       return command::Repeat{w.take_whole("the number of repeats", 0, limits::kDragSteps)}; }},
    {"for", read_for_each},
    {"if", read_if},
    {"choose", [](Words&) -> Command { return command::Repeat{.is_choice = true}; }},
    {"else", nullptr},
    {"or", nullptr},
    {"end", nullptr},
    {"hold", [](Words& w) -> Command { return command::Wait{w.take_length(), /*is_hold=*/true}; }},
    {"fit", read_fit},
    {"draw", read_draw_in},
    {"move", read_move},
    {"start", read_start},
    {"unravel", [](Words& w) -> Command {
       return command::Unravel{read_thread(w), read_side(w, /*is_yarn=*/true),
                               read_timing(w, {kUnravelSeconds})}; }},
    {"crumble", [](Words& w) -> Command {
       return command::Crumble{read_side(w, /*is_yarn=*/false),
                               read_timing(w, {kCrumbleSeconds})}; }},
    {"burst", read_burst},
    {"morph", [](Words& w) { return read_arrival(w, /*is_knit=*/false); }},
    {"knit", [](Words& w) { return read_arrival(w, /*is_knit=*/true); }},
    {"cut", read_cut},
    {"clear", [](Words& w) -> Command { return command::Clear{read_timing(w, {kClearSeconds})}; }},
    {"at", [](Words& w) -> Command { return command::Wait{w.take_moment()}; }},
    {"tempo", read_tempo},
    {"snap", read_snap},
    {"caption", read_caption},
    {"header", read_header},
    {"card", read_card},
    {"cards", read_cards},
    {"camera", read_camera},
    {"set", read_set},
    {"reveal", [](Words& w) -> Command {
       return command::Reveal{read_timing(w, {kRevealSeconds})}; }},
    {"spotlight", [](Words& w) -> Command {
       return command::Spotlight{w.accept("none") ? PlacedText() : w.take_text("the entry")}; }},
    {"pulse", read_pulse},
    {"shake", [](Words& w) -> Command { return command::Shake{read_timing(w, {})}; }},
    {"improvise", [](Words& w) -> Command { return command::Improvise{read_time(w)}; }},
    {"play", [](Words& w) -> Command { return command::Play{w.take_text("the file's name")}; }},
});
// clang-format on

/// Builds a script a line at a time.
class Parser {
 public:
  explicit Parser(Script& script) : script_(&script) {}

  void read_line(Words words) {
    if (words.done()) return;
    const bool is_first = std::exchange(at_top_, false);
    if (words.accept("version")) {
      if (!is_first) refuse(words.place(), "\"version\" must come before every command");
      const std::string_view stated = words.take("the version");
      check_version(stated, {script_->source, words.place().line});
    } else {
      read_statement(words);
    }
    words.refuse_more("write one command a line, as in \"move by 40 0 in 0.5s\"");
  }

  void finish() {
    if (open_.size() > 1) {
      const Statement& open = open_.back().repeat;
      const auto& block = std::get<command::Repeat>(open.command);
      refuse(place_of(open), R"("{}" has no "end" after it)",
             block.is_choice  ? "choose"
             : block.if_given ? "if"
             : block.var      ? "for each"
                              : "repeat");
    }
    script_->statements = std::move(open_.back().body);
  }

 private:
  /// The script itself, or a block whose "end" has not come yet.
  struct Block {
    Statement repeat;
    std::vector<Statement> body;
    std::int64_t steps = 0;  ///< What the body unrolls to. Each point of a curve counts.
  };

  [[nodiscard]] Place place_of(const Statement& statement) const {
    return {script_->source, statement.line, statement.column};
  }

  void read_statement(Words& words) {
    static const std::vector<std::string> names = names_of(kKeywords);
    Statement statement{.meanwhile = words.accept("meanwhile")};
    const Keyword& keyword = kKeywords[words.take_choice(
        "command", names, "a colour or a force changes as in \"set background navy\"")];
    statement.line = words.place().line;
    statement.column = words.place().column;
    if (keyword.read != nullptr) statement.command = keyword.read(words);
    const command::Role role = statement.role();
    if (statement.meanwhile && role != command::Role::kEffect &&
        role != command::Role::kDirection) {
      refuse(place_of(statement),
             "the pointer does one thing at a time; put \"meanwhile\" before a change of shape, "
             "the camera or a key instead");
    }
    if (keyword.name == "end") return close_repeat(place_of(statement));
    if (keyword.read == nullptr) return start_branch(keyword.name == "or", place_of(statement));
    if (!std::holds_alternative<command::Repeat>(statement.command)) {
      const Place place = place_of(statement);
      const std::int64_t steps = steps_of(statement.command);
      return add(std::move(statement), steps, place);
    }
    if (open_.size() > limits::kRepeatDepth)
      refuse(place_of(statement), "repeats nest past the limit of {} deep", limits::kRepeatDepth);
    open_.push_back({std::move(statement)});
  }

  static std::int64_t steps_of(const Command& command) {
    return std::visit(
        [](const auto& each) -> std::int64_t {
          if constexpr (requires { each.points; }) return std::ssize(each.points);
          return 1;
        },
        command);
  }

  void start_branch(bool is_or, const Place& place) {
    auto& block = std::get<command::Repeat>(open_.back().repeat.command);
    if (is_or ? !block.is_choice : !block.if_given || !block.branch_starts.empty())
      refuse(place, R"("{}" has no "{}" of its own before it)", is_or ? "or" : "else",
             is_or ? "choose" : "if");
    block.branch_starts.push_back(open_.back().body.size());
  }

  void close_repeat(const Place& end) {
    if (open_.size() == 1) refuse(end, "\"end\" has no \"repeat\" before it");
    Block block = std::move(open_.back());
    open_.pop_back();
    auto& repeat = std::get<command::Repeat>(block.repeat.command);
    repeat.body = std::move(block.body);
    repeat.steps = block.steps;
    const std::int64_t steps = std::max<std::int64_t>(1, block.steps) * std::max(1, repeat.times);
    add(std::move(block.repeat), steps, end);
  }

  void add(Statement statement, std::int64_t steps, const Place& place) {
    open_.back().body.push_back(std::move(statement));
    if ((open_.back().steps += steps) > limits::kDragSteps) {
      refuse(place, "with its repeats unrolled, the script is over the limit of {} commands",
             limits::kDragSteps);
    }
  }

  Script* script_;
  std::vector<Block> open_{1};
  bool at_top_ = true;
};

}  // namespace

Script parse_script(std::string text, std::string source) {
  Script script{.source = std::move(source), .text = std::move(text)};
  std::string_view rest = script.text;
  // Fences are looked for first, since the prose round one would be refused as commands.
  for (int line = 1; !rest.empty(); ++line) refuse_fence(take_line(rest), {script.source, line});
  Parser parser(script);
  rest = script.text;
  for (int line = 1; !rest.empty(); ++line)
    parser.read_line({take_line(rest), {script.source, line}, script.placeholders});
  parser.finish();
  return script;
}

std::string quoted_for_script(const std::string& text) {
  const std::string escaped =
      replaced(replaced(replaced(escape_braces(text), "\\", "\\\\"), "\"", "\\\""), "\n", "\\n");
  return '"' + escaped + '"';
}

std::string tempo_line(const Beat& beat) {
  return fmt::format("tempo {} from {}s", beat.beats_a_minute, beat.first);
}

}  // namespace letterstrings
