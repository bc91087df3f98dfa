#include "script/compile.h"

#include <algorithm>
#include <deque>
#include <limits>
#include <map>
#include <utility>

#include "base/limits.h"
#include "base/random.h"
#include "base/strings.h"
#include "base/timing.h"
#include "script/card_content.h"
#include "script/card_words.h"
#include "script/entry_aim.h"
#include "script/script_clock.h"
#include "script/script_vars.h"
#include "script/thread_finder.h"

namespace letterstrings {
namespace {

using Action = PointerAction::Type;
using command::Pick;
using command::Role;
using command::Time;

/// Ticks in which revealed artwork gives way to its letters again, and in which the camera makes
/// room for the threads.
constexpr int kLettersReturnTicks = 15;
constexpr int kLeaveEndCardTicks = 20;
constexpr double kForever = std::numeric_limits<double>::max();

/// Goes through a script in the order in which it runs. There is a `perform` for each command.
class Compiler {
 public:
  /// With no `layout`, only the synopsis is of use.
  Compiler(const Script& script, const ScriptContext& context, const Layout* layout,
           Improviser improviser)
      : context_(&context),
        layout_(layout),
        improviser_(std::move(improviser)),
        vars_(context),
        place_{script.source} {
    timeline.source = script.source;
    run(script.statements);
    timeline.pointer_end = now_;
    timeline.end = to_ticks(synopsis.seconds);
    synopsis.captions = timeline.captions.texts;
    synopsis.headers = timeline.headers.texts;
    if (has_card()) synopsis.changed_since = card_line_;
    warn_of_held_caption(CardCue::kNever);
    if (timeline.revealed[figure_].stops().back() > 0) synopsis.changed_since = revealed_since_;
    if (linger_counts_from_)
      synopsis.linger = std::max(0.0, synopsis.linger - (synopsis.seconds - *linger_counts_from_));
  }

  /// The statements must outlive the compiler.
  void run(std::span<const Statement> statements) {
    for (const Statement& statement : statements) {
      place_.line = statement.line;
      place_.column = statement.column;
      const Role role = statement.role();
      if (role != Role::kFlow)
        synopsis.cues.push_back({now_, statement.line, role != Role::kInTurn});
      perform(statement);
      has_acted_ =
          has_acted_ || role == Role::kInTurn || role == Role::kEffect || synopsis.seconds > 0;
    }
  }

  /// The tick at which a further line would start.
  [[nodiscard]] int now() const { return now_; }

  Synopsis synopsis;
  Timeline timeline;

 private:
  // The flow of the script, and of time.

  void perform(const Statement& statement) {
    meanwhile_ = statement.meanwhile;
    ease_.reset();
    std::visit([this](const auto& each) { this->perform(each); }, statement.command);
  }

  /// Under "fit to duration", the factor on holds.
  [[nodiscard]] double stretch() const { return synopsis.is_fitted ? context_->stretch : 1; }
  /// The factor on all other times. It falls below 1 only once holds are cut to 60%.
  [[nodiscard]] double haste() const { return std::min(1.0, std::sqrt(stretch() / 0.6)); }

  /// Beats and moments stay as they are.
  static Time scaled(Time time, double factor) {
    if (!time.in_beats && !time.is_moment) time.amount *= factor;
    return time;
  }

  void perform(const command::Fit& /*fit*/) { synopsis.is_fitted = true; }

  /// Gives the command its ticks, and moves on to its end unless the script goes on meanwhile.
  Span take(const Time& time, int least_ticks = 0) {
    ease_ = time.ease;
    return take_until(clock_.end_of(scaled(time, haste()), now_, least_ticks, meanwhile_, place_));
  }

  /// For a command whose end is the event. Snapping may take up to half of its time.
  Span take_landing(const Time& time, int least_ticks) {
    if (!snaps_ || time.in_beats || time.is_moment) return take(time, least_ticks);
    const int ticks = std::max(to_ticks(time.amount * haste()), least_ticks);
    ease_ = time.ease;
    return take_until(clock_.beat_near(now_ + ticks, now_ + (ticks + 1) / 2));
  }

  /// For a command whose start is the event. The first frame stays as it is.
  void wait_for_beat() {
    if (snaps_ && now_ > 0 && !meanwhile_)
      synopsis.cues.back().tick = take_until(clock_.beat_near(now_, now_)).end;
  }

  [[nodiscard]] Ease ease() const { return ease_.value_or(Ease::kInOut); }

  Span take_until(int end) {
    const Span span{now_, end};
    synopsis.seconds = std::max(synopsis.seconds, to_seconds(end));
    if (synopsis.seconds > limits::kSeconds)
      refuse(place_, "the script runs past the limit of one hour");
    if (!meanwhile_ && end > now_) {
      now_ = end;
      visits_ = bursts_ = 0;
    }
    return span;
  }

  /// Counts one more costly command in this tick, and keeps the place of the most in any tick.
  void count(int& in_this_tick, Pileup& most) const {
    if (++in_this_tick > most.count) most = {in_this_tick, {place_.source, place_.line}};
  }

  /// For a command that makes the solver visit every node.
  void count_visit() { count(visits_, synopsis.demand.visits); }

  /// Any `count` seeds in a row get every branch of a script's first choice. Later choices fall out
  /// of step with it as the seed counts up, so that their mixes differ too.
  std::size_t choose_among(std::size_t count) {
    const std::uint32_t seed = context_->seed;
    const int choice = choices_++;
    return (seed + (choice == 0 ? 0
                                : Random(seed / static_cast<std::uint32_t>(count), "choose", choice)
                                      .below(static_cast<int>(count)))) %
           count;
  }

  /// A branch past the last has no lines.
  void run_branch(const command::Repeat& block, std::size_t branch) {
    const std::vector<std::size_t>& starts = block.branch_starts;
    if (branch > starts.size()) return;
    run(std::span(block.body)
            .first(branch < starts.size() ? starts[branch] : block.body.size())
            .subspan(branch == 0 ? 0 : starts[branch - 1]));
  }

  void perform(const command::Repeat& repeat) {
    if (repeat.is_choice) return run_branch(repeat, choose_among(repeat.branch_starts.size() + 1));
    if (repeat.var && repeat.if_given)
      return run_branch(repeat,
                        vars_.holds(repeat, repeat.var->text, place_) == *repeat.if_given ? 0 : 1);
    if (repeat.var) {
      return vars_.for_each(*repeat.var, repeat, [&] {
        caption_numbers_.clear();
        run(repeat.body);
      });
    }
    for (int round = 0; round < repeat.times; ++round) run(repeat.body);
    if (repeat.times == 0) pass_over(repeat);
  }

  /// Lines that never run still shape the picture, so that switching them off moves nothing else.
  void pass_over(const command::Repeat& repeat) {
    for (const Statement& statement : repeat.body) {
      const Command& each = statement.command;
      if (const auto* inner = std::get_if<command::Repeat>(&each); inner != nullptr && !inner->var)
        pass_over(*inner);
      if (const auto* caption = std::get_if<command::Caption>(&each))
        text_number(*caption, timeline.captions);
      synopsis.changes |= std::holds_alternative<command::CutThrough>(each);
    }
  }

  void perform(const command::Linger& linger) {
    const int from = linger.time.is_moment ? to_ticks(synopsis.seconds) : now_;
    synopsis.linger = clock_.seconds_of(scaled(linger.time, haste()), from, place_);
    linger_counts_from_ = linger.time.is_moment ? std::optional(synopsis.seconds) : std::nullopt;
  }

  void perform(const command::Wait& wait) {
    take(wait.is_hold ? scaled(wait.time, stretch() / haste()) : wait.time);
  }

  void perform(const command::WaitToRead& wait) {
    const std::vector<CaptionChange>& changes = timeline.captions.changes;
    const int shown = changes.empty() ? 0 : changes.back().span.start;
    const double seconds = stretch() * seconds_to_read(vars_.filled(wait.text).text.size());
    take_until(std::max(now_, shown + to_ticks(std::min<double>(seconds, limits::kSeconds))));
  }

  void perform(const command::Tempo& tempo) {
    if (tempo.beat) return clock_.set_tempo(*tempo.beat);
    if (!context_->find_beat)
      refuse(place_, "\"tempo auto\" listens to the clip's music; give a file with --audio");
    const std::optional<Beat> beat = context_->find_beat();
    if (!beat)
      refuse(place_,
             "the sound has no steady beat that can be found; give the tempo, as in \"tempo 120 "
             "from 0.4s\"");
    follow(*beat);
  }

  void perform(const command::Snap& /*snap*/) {
    const std::optional<Beat> beat =
        context_->may_snap && context_->find_beat ? context_->find_beat() : std::nullopt;
    snaps_ = beat.has_value();
    if (beat) follow(*beat);
  }

  void follow(const Beat& found) {
    synopsis.cues.back().found_beat = synopsis.found_beat = found;
    clock_.set_tempo(found);
  }

  // The pointer.

  /// A tick has one position, so a jump waits for the next if the button has just used this one. A
  /// shape, too, is only there to be taken a tick after it has arrived.
  Span take_motion(const Time& time) {
    is_present_ = true;
    return take(time, button_tick_ == now_ || (arrival_ && arrival_->end == now_) ? 1 : 0);
  }

  void refuse_if_away() const {
    if (!is_present_)
      refuse(place_, "the pointer is away here; bring it in with \"move to\" or \"grab\" first");
  }

  void use_button(bool holds) {
    synopsis.holding_since = holds ? place_.line : 0;
    button_tick_ = now_;
  }

  void add_move(decltype(PointerMove::what) what, Span span) {
    if (layout_ != nullptr)
      timeline.pointer.push_back({std::move(what), span, ease(), place_.line});
  }

  void add_action(PointerAction action) {
    action.line = place_.line;
    add_move(action, {now_, now_});
  }

  void perform(const command::Move& move) {
    using Way = command::Move::Way;
    if (move.way == Way::kBy) refuse_if_away();
    is_idle_ = is_idle_ && (move.way == Way::kBy || synopsis.holding_since > 0);
    const Span span = take_motion(move.time);
    if (is_idle_) return;
    const auto add = [&](auto what) { add_move(std::move(what), span); };
    switch (move.way) {
      case Way::kTo: return add(PointerMove::To{move.points.front()});
      case Way::kBy: return add(PointerMove::By{move.points.front()});
      case Way::kThrough: return add(PointerMove::Through{move.points});
    }
  }

  void perform(const command::Grab& grab) {
    const Span span = take_motion(grab.time);
    refuse_unless_whole(span.end, /*spare_ticks=*/1);
    is_idle_ = !has_threads();
    if (has_threads()) {
      ThreadFinder find = finder();
      const ThreadNode node = find.node(find.thread(grab.thread), grab.node, /*to_grab=*/true);
      refuse_if_cut_off(node.id, find);
      add_move(PointerMove::Grab{node}, span);
    }
    bring_letters_back(span.start);
    use_button(true);
  }

  void perform(const command::Press& /*press*/) {
    refuse_if_away();
    add_action({.type = Action::kPress});
    bring_letters_back(now_);
    use_button(true);
    count_visit();
  }

  void perform(const command::LetGo& let_go) {
    add_action({.type = Action::kRelease, .release = let_go.mode});
    use_button(false);
  }

  void perform(const command::Leave& /*leave*/) {
    add_move(PointerMove::Leave{}, {now_, now_});
    is_present_ = is_idle_ = false;
    use_button(false);
  }

  void perform(const command::Stiffness& stiffness) {
    add_action({.type = Action::kStiffness, .stiffness = stiffness.passes});
    int& greatest = synopsis.demand.greatest_stiffness;
    greatest = std::max(greatest, stiffness.passes);
  }

  void perform(const command::CutThrough& cut) {
    const Span span = take(cut.time, 1);
    add_move(PointerMove::Slash{cut.points}, span);
    bring_letters_back(span.start);
    is_present_ = synopsis.changes = true;
    is_idle_ = false;
    synopsis.holding_since = 0;
  }

  void replay(const command::Recording& recording, const std::string& file = "") {
    const Samples& samples = recording.samples;
    if (!synopsis.recorded_substeps) synopsis.recorded_substeps = recording.substeps;
    if (const auto press = std::ranges::find_if(*samples, &Sample::down); press != samples->end())
      bring_letters_back(now_ + to_ticks(press->time));
    const Range threads = layout_ == nullptr ? Range{} : layout_->figures[figure_].threads;
    add_move(PointerMove::Replay{samples, file, threads},
             take_until(now_ + last_tick_of(*samples)));
    is_present_ = samples->back().position.has_value();
    is_idle_ = false;
    use_button(samples->back().down);
  }

  void perform(const command::Play& play) {
    if (!context_->read_recording) refuse(place_, "only a script in a file can play a recording");
    const PlacedText file = vars_.filled(play.file, Placeholders::Use::kFileName);
    synopsis.recordings.insert(file.text);
    const std::shared_ptr<const Script> read = context_->read_recording(file);
    replay(std::get<command::Recording>(read->statements.front().command), read->source);
  }

  void perform(const command::Recording& recording) {
    const std::vector<Sample>& samples = *recording.samples;
    replay(recording);
    synopsis.seconds = samples.back().time;
    for (auto sample = samples.rbegin(); sample != samples.rend() && sample->down; ++sample)
      synopsis.holding_since = sample->line;
  }

  void perform(const command::Improvise& improvise) {
    const Span span = take(improvise.time);
    refuse_unless_whole(span.start);
    now_ = span.start;
    perform(command::Leave{});
    if (improviser_) {
      timeline.improvised_lines.insert(place_.line);
      for (const Statement& gesture : improviser_(figure_, span, timeline, place_).statements)
        perform(gesture);
      perform(command::Leave{});
    } else {
      bring_letters_back(span.start);  // As its first grab will.
    }
    button_tick_ = now_ = std::max(now_, span.end);
  }

  // The shape.

  /// False too while there is no layout.
  [[nodiscard]] bool has_threads() const {
    return layout_ != nullptr && layout_->figures[figure_].threads.count > 0;
  }

  ThreadFinder finder() { return {*layout_, figure_, place_, timeline.diagnostics}; }

  void refuse_unless_whole(int tick, int spare_ticks = 0) const {
    if (gone_since_ > 0) {
      refuse(place_,
             "the shape and its threads are gone since line {}; bring one in with morph, knit or "
             "reset",
             gone_since_);
    }
    if (arrival_ && arrival_->line > 0 && tick < arrival_->end + spare_ticks) {
      refuse(place_, "the shape of line {} is still arriving; wait {:.2f} s more", arrival_->line,
             to_seconds(std::max(1, arrival_->end - tick)));
    }
  }

  void refuse_if_cut_off(NodeId id, const ThreadFinder& find) const {
    const auto cut = cuts_.find(id.thread);
    if (!find.is_exact() || cut == cuts_.end() || id.node < cut->second.node) return;
    refuse(place_, "that part of thread {} is gone, since line {} cut it",
           find.number_of(id.thread), cut->second.line);
  }

  void refuse_without_shape() const {
    if (context_->has_shape) return;
    refuse(place_,
           "only the strings kind has a shape to unravel, knit or morph; any kind can be cut, "
           "crumble or burst");
  }

  void add_effect(decltype(TimedEffect::what) what, Span span, std::optional<Side> from = {}) {
    timeline.effects.push_back({what, span, figure_, ease_, from});
    synopsis.changes = true;
    synopsis.changed_since = place_.line;
    bring_letters_back(span.start);
    count_visit();
  }

  /// For an effect that takes the shape away.
  void take_apart(decltype(TimedEffect::what) what, Span span, std::optional<Side> from = {}) {
    add_effect(what, span, from);
    gone_since_ = place_.line;
    if (timeline.starts_empty) synopsis.changed_since = 0;
  }

  void perform(const command::StartEmpty& /*start*/) {
    if (has_acted_) refuse(place_, "\"start empty\" must come before any other action");
    timeline.starts_empty = synopsis.changes = true;
    gone_since_ = place_.line;
  }

  void perform(const command::StartOn& start) {
    refuse_without_shape();
    if (has_acted_ || synopsis.opening)
      refuse(place_, "\"start on\" must come before any other action, and only once");
    synopsis.opening = vars_.filled(start.shape);
  }

  void perform(const command::Unravel& unravel) {
    refuse_without_shape();
    const Span span = take(unravel.time, 1);
    refuse_unless_whole(span.start);
    TimedEffect::Unravel effect;
    if (unravel.thread && has_threads()) {
      ThreadFinder find = finder();
      effect.thread = find.thread(*unravel.thread);
      refuse_if_cut_off({*effect.thread, 0}, find);
    }
    synopsis.unravelled_figures.insert(figure_);
    take_apart(effect, span, unravel.from);
  }

  void perform(const command::Crumble& crumble) {
    const Span span = take(crumble.time, 1);
    refuse_unless_whole(span.start);
    take_apart(TimedEffect::Crumble{}, span, crumble.from);
  }

  /// Like an arrival, a burst takes over whatever letters there are, unless they are on their way
  /// into a shape.
  void perform(const command::Burst& burst) {
    wait_for_beat();
    if (gone_since_ == 0) refuse_unless_whole(now_);
    take_apart(TimedEffect::Burst{burst.from}, {now_, now_});
    count(bursts_, synopsis.demand.bursts);
  }

  void perform(const command::Arrive& arrive) {
    refuse_without_shape();
    dismiss_card();
    const Span span = take_landing(arrive.time, 1);
    if (gone_since_ == 0) refuse_unless_whole(span.start);
    if (std::ssize(synopsis.shapes) + 1 == limits::kShapes)
      refuse(place_, "the clip is over the limit of {} shapes", limits::kShapes);
    synopsis.shapes.push_back(vars_.filled(arrive.shape));
    show_figure(static_cast<int>(synopsis.shapes.size()), span);
    if (arrive.is_knit) timeline.camera.back().knits_from = arrive.from.value_or(Side::kCentre);
    timeline.revealed.emplace_back();
    arrive.is_knit ? add_effect(TimedEffect::Knit{}, span, arrive.from)
                   : add_effect(TimedEffect::Morph{}, span, arrive.from);
    arrival_ = {span.end, place_.line};
    if (!timeline.starts_empty &&
        synopsis.shapes.back().is_like(synopsis.opening.value_or(ShapeRequest())))
      synopsis.changed_since = 0;
  }

  void perform(const command::DrawIn& draw) {
    if (!context_->has_second_shape)
      refuse(place_, "there is no second shape to draw in; give one with --beside");
    perform(command::Arrive{.shape = {.place = place_}, .time = draw.time});
    timeline.effects.back().what = TimedEffect::DrawIn{};
    // The camera goes with the first shape, which is soon in its place.
    Span& glide = timeline.camera.back().span;
    glide.end = glide.start + (glide.end - glide.start) * 2 / 5;
  }

  void perform(const command::Clear& clear) {
    const Span span = take(clear.time, 1);
    if (gone_since_ > 0) refuse_unless_whole(span.start);
    if (figure_ > 0) timeline.effects.push_back({TimedEffect::Clear{}, span, figure_, ease_});
  }

  void perform(const command::CutThread& cut) {
    refuse_unless_whole(now_);
    if (layout_ != nullptr && !has_threads()) return;
    ThreadNode node;
    if (has_threads()) {
      ThreadFinder find = finder();
      node = find.node(find.thread(cut.thread), cut.node, /*to_grab=*/false);
      const auto known = cuts_.find(node.id.thread);
      if (find.is_exact() && find.falls_if_cut(node.id.thread) &&
          (known == cuts_.end() || node.id.node < known->second.node))
        cuts_[node.id.thread] = {node.id.node, place_.line};
    }
    add_effect(TimedEffect::Cut{node}, {now_, now_});
  }

  void perform(const command::Reset& /*reset*/) {
    // Effects start on the tick after their cue, so a reset on the same tick cancels them.
    while (!timeline.effects.empty() && timeline.effects.back().span.start == now_)
      timeline.effects.pop_back();
    dismiss_card();
    add_action({.type = Action::kReset});
    show_figure(0, {now_, now_});
    bring_letters_back(now_, 0);
    if (arrival_) arrival_->line = 0;
    cuts_.clear();
    synopsis.changed_since = timeline.starts_empty ? place_.line : 0;
    use_button(false);
    count_visit();
  }

  void show_figure(int figure, Span span) {
    figure_ = figure;
    gone_since_ = 0;
    move_camera(CameraMove::To::kArrival, span);
  }

  // Directing.

  int text_number(const command::Caption& caption, ChangingWords& words) {
    const auto [entry, fresh] = caption_numbers_.try_emplace(&caption);
    if (fresh) {
      const auto& [title, subtitle, eyebrow, style] = caption.text;
      entry->second = add_caption_text(
          words.texts,
          {vars_.marked_up(title), vars_.marked_up(subtitle), vars_.marked_up(eyebrow), style});
    }
    return entry->second;
  }

  void change_words(const command::Caption& caption, ChangingWords& words) {
    words.changes.push_back({text_number(caption, words), take(caption.time.value_or(Time{})),
                             caption.time.has_value(), place_.line, ease()});
  }

  void perform(const command::Caption& caption) {
    wait_for_beat();
    synopsis.opens_with_caption |= now_ == 0;
    change_words(caption, timeline.captions);
    if (!has_card()) return;
    held_caption_ = timeline.captions.changes.back();
    timeline.captions.changes.pop_back();
  }

  void perform(const command::Header& header) { change_words(header, timeline.headers); }

  /// Any move but an aim forgets the point and the zoom.
  CameraMove& move_camera(CameraMove::To to, Span span) {
    return timeline.camera.emplace_back(
        CameraMove{to, span, figure_, {}, 1, place_.line, place_.column});
  }

  [[nodiscard]] CameraMove last_camera_move() const {
    return timeline.camera.empty() ? CameraMove{} : timeline.camera.back();
  }

  void perform(const command::AimCamera& aim) {
    const CameraMove last = last_camera_move();
    CameraMove& move = move_camera(CameraMove::To::kAim, take(aim.time));
    move.ease = ease();
    move.is_end_card = last.is_end_card;
    move.point = aim.point ? aim.point : last.point;
    move.zoom = aim.zoom.value_or(last.zoom);
    if (!aim.zoom) move.width = last.width;
    if (aim.thread && has_threads()) {
      const auto [first, count] = layout_->rig.threads[finder().thread(*aim.thread)];
      const std::vector<Vec2>& nodes = layout_->hanging;
      move.point = mix(nodes[first + (count - 1) / 2], nodes[first + count / 2], 0.5);
    }
    if ((aim.word || aim.entry != command::AimCamera::Entry::kNone) && layout_ != nullptr)
      aim_at_entry(move, figure_with_words(), entry_of(aim),
                   aim.entry == command::AimCamera::Entry::kAny ? 3 : 1.7,
                   /*keeps_zoom=*/aim.zoom || last.zoom != 1 || last.width);
    if (aim.entry == command::AimCamera::Entry::kAny && layout_ != nullptr)
      keep_over_figure(move, figure_with_words());
  }

  [[nodiscard]] const Figure& figure_with_words() const {
    const Figure& figure = layout_->figures[figure_];
    if (figure.entries.empty())
      refuse(place_, "this shape is not filled with a list; give one with --words");
    return figure;
  }

  int entry_of(const command::AimCamera& aim) {
    const Figure& figure = figure_with_words();
    if (aim.word) return figure.entry(vars_.filled(*aim.word));
    const int spotlit =
        timeline.spotlights.empty() ? figure.spotlit : timeline.spotlights.back().entries[figure_];
    if (aim.entry == command::AimCamera::Entry::kSpotlit && spotlit >= 0) return spotlit;
    return any_entry(figure, timeline.camera.back().point,
                     Random(context_->seed, "any entry", now_));
  }

  void perform(const command::Spotlight& spotlight) {
    if (layout_ == nullptr) return;
    const PlacedText text = vars_.filled(spotlight.text);
    const bool clears = trimmed(text.text).empty();
    SpotlightChange& change = timeline.spotlights.emplace_back(SpotlightChange{now_});
    for (const Figure& figure : layout_->figures)
      change.entries.push_back(clears ? -1 : figure.find_entry(text.text));
    if (!clears) change.entries[figure_] = figure_with_words().entry(text);
  }

  void perform(const command::CameraBack& back) {
    CameraMove& move = move_camera(CameraMove::To::kFitted, take(back.time));
    move.ease = ease();
    move.is_end_card = timeline.revealed[figure_].at(kForever) > 0;
  }

  void perform(const command::Pulse& pulse) {
    std::vector<Pulses>& runs = timeline.pulse_runs;
    if (!pulse.stops && !pulse.every) {
      timeline.pulse_ticks.insert(snaps_ ? clock_.beat_near(now_, 0) : now_);
      return;
    }
    if (!runs.empty()) runs.back().end = std::min(runs.back().end, now_);
    if (pulse.every)
      runs.push_back(
          clock_.pulses(snaps_ ? clock_.in_whole_beats(*pulse.every) : *pulse.every, now_, place_));
  }

  void perform(const command::Shake& shake) {
    constexpr int kUsualTicks = 22;
    const Span span = take(shake.time);
    timeline.shakes.push_back(
        {span.start, span.end > span.start ? span.end : span.start + kUsualTicks});
  }

  void perform(const command::Set& set) {
    synopsis.key_changes.push_back(
        {set.key, set.key_column, vars_.filled(set.value), take(set.time), figure_, ease()});
    timeline.recolorings.push_back(synopsis.key_changes.back().span);
  }

  void perform(const command::Reveal& reveal) {
    const Span span = take_landing(reveal.time, 0);
    refuse_unless_whole(span.start);
    if (layout_ != nullptr && !layout_->figures[figure_].artwork) {
      refuse(place_,
             "there is no artwork to reveal; give --shape-file, --shape-text or a --shape other "
             "than the blob");
    }
    timeline.revealed[figure_].change(span, 1, ease());
    timeline.reveals.push_back(span);
    timeline.recolorings.push_back(span);
    arrive_as_end_card(span);
    // A camera that the script has aimed stays where it is.
    if (const CameraMove last = last_camera_move(); !last.point && last.zoom == 1)
      move_camera(CameraMove::To::kFitted, span).is_end_card = true;
    revealed_since_ = place_.line;
  }

  /// A shape that is revealed soon after it has come, and untouched, never shows its threads.
  void arrive_as_end_card(Span reveal) {
    constexpr int kMostWaitTicks = 75;
    if (!arrival_ || arrival_->line == 0 || reveal.start > arrival_->end + kMostWaitTicks) return;
    const bool is_touched = std::ranges::any_of(timeline.pointer, [&](const PointerMove& move) {
      return move.span.end >= arrival_->end &&
             !std::holds_alternative<PointerMove::Leave>(move.what);
    });
    if (is_touched) return;
    timeline.threadless[figure_] = reveal.end;
    for (CameraMove& move : timeline.camera) move.is_end_card |= move.figure == figure_;
  }

  /// For a command that needs the letters and the threads, and so ends a reveal.
  void bring_letters_back(int tick, int ticks = kLettersReturnTicks) {
    for (Track<double>& revealed : timeline.revealed) {
      if (revealed.at(tick) > 0) revealed.change({tick, tick + ticks}, 0);
    }
    if (CameraMove move = last_camera_move(); std::exchange(move.is_end_card, false)) {
      move.span = {tick, tick + kLeaveEndCardTicks};
      move.ease = Ease::kInOut;
      timeline.camera.push_back(move);
    }
  }

  // Cards.

  [[nodiscard]] bool has_card() const {
    return !timeline.cards.empty() && timeline.cards.back().leaves == CardCue::kNever;
  }

  /// A card has the page to itself, so a caption waits for it to leave.
  void warn_of_held_caption(int until) {
    if (held_caption_ && held_caption_->text >= 0 && held_caption_->span.start < until) {
      timeline.diagnostics.warn(
          {place_.source, held_caption_->line},
          "this caption does not show while the card of line {} does; put \"card none\" before it",
          card_line_);
    }
  }

  void dismiss_card() {
    if (!has_card()) return;
    timeline.cards.back().leaves = now_;
    warn_of_held_caption(now_);
    if (std::optional<CaptionChange> held = std::exchange(held_caption_, {})) {
      held->span = {now_, now_ + held->span.end - held->span.start};
      timeline.captions.changes.push_back(*held);
    }
  }

  /// The shape crumbles, and its letters hurry out of the picture.
  void make_way_for_cards() {
    constexpr int kCrumbleTicks = 14;
    constexpr int kClearTicks = 34;
    if (!context_->has_own_shape && !synopsis.opening) {
      if (!has_acted_ && now_ == 0) perform(command::StartEmpty{});
      timeline.opens_on_card |= timeline.starts_empty && timeline.effects.empty();
    }
    perform(command::Leave{});
    if (gone_since_ == 0) {
      refuse_unless_whole(now_);
      take_apart(TimedEffect::Crumble{}, {now_, now_ + kCrumbleTicks});
    }
    if (!timeline.effects.empty())
      timeline.effects.push_back({TimedEffect::Clear{}, {now_, now_ + kClearTicks}, figure_ + 1});
    synopsis.opens_with_caption |= now_ == 0;
    timeline.captions.changes.push_back(
        {-1, {now_, now_ == 0 ? 0 : now_ + kCrumbleTicks}, /*is_timed=*/true, place_.line});
  }

  void show_card(const Card& card, const std::optional<Time>& time) {
    check_card(card);
    card_pictures_ += static_cast<int>(std::holds_alternative<Card::Picture>(card.body));
    if (std::ssize(timeline.cards) == limits::kCards || card_pictures_ > limits::kCardPictures)
      refuse(card.heading.place,
             "the clip is over the limit of {} cards, or of {} pictures and videos on them",
             limits::kCards, limits::kCardPictures);
    if (snaps_ && now_ > 0 && !meanwhile_) take_until(clock_.beat_near(now_, now_));
    if (has_card()) {
      timeline.cards.back().leaves = now_;
    } else {
      make_way_for_cards();
    }
    constexpr int kEarlyTicks = 3;  // A beat that comes so much too soon will do for the catch.
    const int soonest = now_ + round_to_int(std::min(1.0, 4 * stretch()) * CardCue::kTicksToCatch);
    const int caught = snaps_ ? clock_.beat_near(soonest, soonest - kEarlyTicks) : soonest;
    timeline.cards.push_back({card, caught});
    card_line_ = place_.line;
    const double watching = std::min(card.playing_seconds().value_or(0), Card::kMostVideoSeconds);
    const int needed =
        std::max(to_ticks(card.seconds()) - CardCue::kTicksToCatch, to_ticks(watching));
    time ? take(*time)
         : take_until(caught + round_to_int(std::min<double>(stretch() * needed,
                                                             to_ticks(2 * limits::kSeconds))));
  }

  /// The cards that show this one, in turn; none if it is empty.
  std::vector<Card> parts_of(Card card) {
    examine_body(card, *context_);
    std::vector<Card> parts = in_parts(card);
    std::erase_if(parts, std::mem_fn(&Card::empty));
    if (!parts.empty()) synopsis.cards.push_back(std::move(card));
    return parts;
  }

  void perform(const command::ShowCard& shown) {
    const std::vector<Card> parts =
        parts_of(card_of(shown, vars_, *context_, place_, synopsis.code_files));
    if (parts.empty()) {
      if (!has_card()) return;
      wait_for_beat();
      dismiss_card();
      take_until(now_ + CardCue::kTicksToLeave);
      return;
    }
    // The script can only go on beside the last of them.
    const bool meanwhile = std::exchange(meanwhile_, false);
    for (const Card& part : std::span(parts).first(parts.size() - 1)) show_card(part, {});
    meanwhile_ = meanwhile;
    show_card(parts.back(), shown.time);
    if (parts.size() == 1)
      synopsis.cues.back().tick = std::max(synopsis.cues.back().tick,
                                           timeline.cards.back().caught - CardCue::kTicksToCatch);
  }

  void perform(const command::ShowCards& shown) {
    const std::vector<Card> cards = scene_cards(vars_, *context_, place_);
    const std::vector<CardEntrance> dealt = entrances_to_deal(shown, cards);
    for (std::size_t turn = 0; const Card& card : cards) {
      for (Card& part : parts_of(card)) {
        if (!part.has_own_entrance && !dealt.empty()) part.entrance = dealt[turn % dealt.size()];
        show_card(part, {});
      }
      ++turn;
    }
  }

  struct Arrival {
    int end = 0;
    int line = 0;  ///< 0 once a reset has cut it short.
  };
  struct Cut {
    int node = 0;
    int line = 0;
  };

  const ScriptContext* context_;
  const Layout* layout_;
  Improviser improviser_;
  ScriptVars vars_;

  Place place_;  ///< This, `meanwhile_` and `ease_` describe the statement at hand.
  bool meanwhile_ = false;
  std::optional<Ease> ease_;
  ScriptClock clock_;
  bool snaps_ = false;
  int now_ = 0;
  int visits_ = 0;  ///< In this tick, as are `bursts_`.
  int bursts_ = 0;
  bool has_acted_ = false;
  int choices_ = 0;  ///< How many "choose" blocks have run.
  /// The length of the script, in seconds, when a "linger until" was read.
  std::optional<double> linger_counts_from_;

  bool is_present_ = false;  ///< The pointer is on the stage.
  /// The gesture began with a grab where there are no threads, so its moves only take their time.
  bool is_idle_ = false;
  int button_tick_ = -1;  ///< When the button was last used.

  int figure_ = 0;
  int gone_since_ = 0;              ///< The line that took the shape away; 0 while it is there.
  int revealed_since_ = 0;          ///< The line of the latest reveal.
  std::optional<Arrival> arrival_;  ///< The latest.
  std::map<int, Cut> cuts_;         ///< The highest on each thread whose end has fallen.
  /// The index of each caption's text, so that a repeat fills it in only once.
  std::map<const command::Caption*, int> caption_numbers_;

  int card_line_ = 0;  ///< That of the latest card.
  int card_pictures_ = 0;
  std::optional<CaptionChange> held_caption_;  ///< It waits for the card to leave.
};

}  // namespace

Synopsis survey(const Script& script, const ScriptContext& context) {
  return Compiler(script, context, nullptr, {}).synopsis;
}

Stopwatch start_stopwatch() {
  struct State {
    ScriptContext context;
    std::deque<Script> parts;
    Compiler compiler{{}, context, nullptr, {}};
  };
  return [state = std::make_shared<State>()](std::string lines) {
    Compiler& compiler = state->compiler;
    compiler.run(state->parts.emplace_back(parse_script(std::move(lines), "")).statements);
    return ScriptTime{to_seconds(compiler.now()), compiler.synopsis.seconds};
  };
}

Timeline compile(const Script& script, const Layout& layout, const ScriptContext& context,
                 const Improviser& improviser) {
  return Compiler(script, context, &layout, improviser).timeline;
}

std::vector<ListedCue> list_cues(std::span<const Cue> cues, const Script& script) {
  const std::vector<std::string_view> lines = lines_of(script.text);
  std::vector<ListedCue> listed;
  for (const Cue& cue : cues) {
    const std::string line(trimmed(lines.at(cue.line - 1)));
    listed.push_back({cue, cue.found_beat ? tempo_line(*cue.found_beat)
                                          : escape_controls(replaced(line, "\t", " "))});
  }
  return listed;
}

}  // namespace letterstrings
