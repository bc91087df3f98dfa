#include "preview/take.h"

#include <algorithm>

#include "io/output_file.h"
#include "motion/step.h"
#include "render/trace.h"
#include "script/recording.h"

namespace letterstrings::preview {

namespace fs = std::filesystem;

namespace {

/// The scene as it opens, in which nothing happens but these samples.
Scene opening_for(Samples samples, Scene scene) {
  const int end = to_ticks(Take::kMostSeconds);
  scene.timeline = {.pointer = {{PointerMove::Replay{std::move(samples)}, {0, end}}},
                    .pointer_end = end};
  for (ChangingForce& force : scene.forces) force.value = Track(force.value.at(0));
  for (Track<double>* track : {&scene.cell_motion.wobble, &scene.cell_motion.push})
    *track = Track(track->at(0));
  scene.in_picture = Track(scene.in_picture.at(0));
  return scene;
}

}  // namespace

Take::Take(std::shared_ptr<const Plan> plan, Setup setup)
    : setup_(std::move(setup)),
      samples_(std::make_shared<std::vector<Sample>>(1, sample_for(0, std::nullopt, false))),
      scene_(opening_for(samples_, *plan->scene)),
      world_(scene_),
      screen_(std::move(plan)) {
  open_round(scene_, world_);
}

Snapshot Take::advance(int from, std::span<const Touch> touches) {
  const std::lock_guard lock(mutex_);
  if (from != world_.tick + 1)
    refuse({}, "the take goes on at tick {}, not {}", world_.tick + 1, from);
  if (world_.tick + std::ssize(touches) > to_ticks(kMostSeconds))
    refuse({}, "the take is over the limit of {} s", kMostSeconds);
  for (const Touch& touch : touches) {
    samples_->push_back(sample_for(world_.tick + 1, touch.position, touch.down));
    step(scene_, world_);
    const std::optional<NodeId> held = samples_->back().held = world_.solver.held();
    if (held) {
      const int last = scene_.rig.threads[held->thread].count - 1;
      samples_->back().held_share = double(held->node) / std::max(last, 1);
    }
  }
  Pose pose = live_pose(scene_, world_);
  pose.tick = 0;  // The camera, the words and the colours stay those of the opening.
  return screen_.draw(pose);
}

bool Take::is_performed() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(*samples_,
                             [](const Sample& each) { return each.position.has_value(); });
}

std::string Take::command(const fs::path& file) const {
  const std::lock_guard lock(mutex_);
  RenderCommand whole = setup_.command;
  // The last frame of a clip comes before its end.
  if (const double seconds = to_seconds(world_.tick);
      setup_.duration && *setup_.duration <= seconds)
    whole.set("duration", fmt::format("{}", std::ceil(seconds) + 1));
  whole.set("drag", file.string());
  return whole.text(output_named(file.stem().string(), setup_.format));
}

std::string Take::recording(char separator) const {
  const std::lock_guard lock(mutex_);
  return recording_text(*samples_, scene_.physics.substeps, separator);
}

std::string Take::trace() const {
  const std::lock_guard lock(mutex_);
  return trace_line(scene_, live_pose(scene_, world_));
}

namespace {

fs::path with_suffix(fs::path file, const std::string& suffix) {
  return file.replace_filename(file.stem().string() + suffix + file.extension().string());
}

/// The file, or else the first numbered copy of it that does not exist.
fs::path unused_name(const fs::path& wanted) {
  fs::path file = wanted;
  std::error_code reported_on_writing;
  for (int copy = 2; fs::exists(file, reported_on_writing); ++copy)
    file = with_suffix(wanted, fmt::format("-{}", copy));
  return file;
}

void write_take(const Take& take, const fs::path& file) {
  write_file(file, take.recording(lower_case(file.string()).ends_with(".tsv") ? '\t' : ','));
}

}  // namespace

int TakeShelf::add(std::shared_ptr<Take> take) {
  constexpr std::size_t kMostTakes = 8;
  const std::lock_guard lock(mutex_);
  std::erase_if(takes_, [](const Entry& each) { return each.saved_as.has_value(); });
  if (takes_.size() == kMostTakes) {
    rescue(takes_.front());
    takes_.erase(takes_.begin());
  }
  return takes_.emplace_back(Entry{++count_, std::move(take), std::nullopt}).number;
}

TakeShelf::Entry& TakeShelf::entry(int number) {
  const auto found = std::ranges::find(takes_, number, &Entry::number);
  if (found == takes_.end())
    refuse({},
           "this take has made way for those of other tabs; the terminal says where it was saved");
  std::rotate(found, found + 1, takes_.end());
  return takes_.back();
}

std::shared_ptr<Take> TakeShelf::find(int number) {
  const std::lock_guard lock(mutex_);
  return entry(number).take;
}

std::optional<fs::path> TakeShelf::save(int number, Clash clash) {
  const std::lock_guard lock(mutex_);
  Entry& found = entry(number);
  if (found.saved_as) return found.saved_as;
  const fs::path file = clash == Clash::kReplace ? file_ : unused_name(file_);
  if (clash == Clash::kAsk && file != file_) return std::nullopt;
  write_take(*found.take, file);
  return found.saved_as = file;
}

void TakeShelf::discard(int number) {
  const std::lock_guard lock(mutex_);
  std::erase_if(takes_, [&](const Entry& each) { return each.number == number; });
}

void TakeShelf::rescue(Entry& entry) {
  if (entry.saved_as || !entry.take->is_performed()) return;
  const fs::path file = unused_name(with_suffix(file_, "-unsaved"));
  write_take(*entry.take, file);
  entry.saved_as = file;
  say_(fmt::format("a take that was not saved is now in {}; to replay it: {}", file.string(),
                   entry.take->command(file)));
}

void TakeShelf::rescue_all() {
  const std::lock_guard lock(mutex_);
  for (Entry& each : takes_) {
    try {
      rescue(each);
    } catch (const Error& error) {
      say_(fmt::format("a take that was not saved is lost: {}", error.what()));
    }
  }
}

}  // namespace letterstrings::preview
