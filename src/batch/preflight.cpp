#include "batch/preflight.h"

#include <algorithm>
#include <mutex>

#include "base/parallel.h"
#include "base/strings.h"
#include "base/version.h"
#include "codec/sha256.h"
#include "encode/formats.h"
#include "io/files.h"
#include "plan/make_plan.h"

namespace letterstrings {
namespace {

constexpr char kNumber = '\0';  // No name has one.

/// The path with each stretch of digits in its name in turn taken for the frame's number.
std::vector<std::string> readings_of(const std::filesystem::path& file) {
  const std::string path = file.string();
  std::vector<std::string> readings;
  for (std::size_t from = path.rfind('/') + 1; from < path.size(); ++from) {
    const std::size_t end = std::min(path.find_first_not_of(kDigits, from), path.size());
    for (std::size_t to = from + 1; to <= end; ++to)
      readings.push_back(path.substr(0, from) + kNumber + path.substr(to));
  }
  return readings;
}

/// Refuses sequences, given by their clips' indices, of which two would write one file.
void refuse_shared_frames(const std::map<int, std::filesystem::path>& sequences,
                          const ClipList& clip_list, Assets& assets) {
  std::multimap<std::string, std::pair<int, FramePattern>> patterns;
  for (const auto& [clip, path] : sequences) {
    if (const auto pattern = FramePattern::parse(in_real_folder(path)))
      patterns.emplace(pattern->around(kNumber), std::pair(clip, *pattern));
  }
  // Only clips whose names could meet are laid out to count their frames.
  std::map<int, int> frames;
  const auto has_frame = [&](int clip, int number) {
    if (!frames.contains(clip)) {
      ListedClip listed = clip_list.at(clip);
      frames[clip] =
          make_plan(listed.brief, clip_list.purpose(), assets, listed.diagnostics).frames;
    }
    return number < frames[clip];
  };
  for (const auto& [key, sequence] : patterns) {
    const auto& [clip, pattern] = sequence;
    // Where one name extends another by digits, they first meet at the least number of some length.
    for (const int number : {0, 1, 10, 100, 1000, 10'000, 100'000}) {
      const std::filesystem::path file = pattern.file(number);
      for (const std::string& reading : readings_of(file)) {
        for (auto [at, end] = patterns.equal_range(reading); at != end; ++at) {
          const auto& [other, other_pattern] = at->second;
          const std::optional<int> other_number = other_pattern.number_of(file.filename().string());
          if (other != clip && other_number && has_frame(other, *other_number) &&
              has_frame(clip, number)) {
            refuse({"--output"},
                   "the frames of {} and {} could collide, as both write {}; put a - between the "
                   "frame's number and a placeholder",
                   sequences.at(clip).string(), sequences.at(other).string(),
                   file.filename().string());
          }
        }
      }
    }
  }
}

namespace fs = std::filesystem;

/// What is wrong with a batch: the first fault of each design.
class Faults {
 public:
  explicit Faults(const ClipList& clip_list) : clip_list_(&clip_list) {}

  /// Runs a check of one clip, unless its design has failed one already.
  void guard(int clip, const std::function<void()>& check) {
    const int design = clip / clip_list_->seeds_per_design();
    if (const std::lock_guard lock(mutex_); by_design_.contains(design)) return;
    try {
      check();
    } catch (const NoSuchEntry&) {
      return;  // That clip fails by itself, when its turn comes.
    } catch (const Error& error) {
      if (error.blame() != Error::Blame::kInput) throw;
      const Place place = clip_list_->place_of(clip);
      const std::string message = clip_list_->explained(clip, error.what());
      const bool placed = clip_list_->table()
                              ? message.starts_with(fmt::format("{}:{}:", place.source, place.line))
                              : clip_list_->designs() == 1;
      const std::lock_guard lock(mutex_);
      by_design_.emplace(design, Fault{placed ? Place{} : place, message});
    }
  }

  void refuse_any() const {
    if (by_design_.empty()) return;
    // A fault that every design has is not about any one.
    const std::string& first = by_design_.begin()->second.message;
    if (std::ssize(by_design_) == clip_list_->designs() &&
        (by_design_.size() > 1 || !clip_list_->table()) &&
        std::all_of(by_design_.begin(), by_design_.end(),
                    [&](const auto& fault) { return fault.second.message == first; })) {
      refuse({}, "{}", first);
    }
    std::vector<std::string> items;
    items.reserve(by_design_.size());
    for (const auto& [design, fault] : by_design_)
      items.push_back(fault.place.prefixed(fault.message));
    throw Error(Error::Blame::kInput,
                fmt::format("nothing was rendered, because of {}:",
                            counted(std::ssize(by_design_),
                                    clip_list_->table() ? "bad row" : "bad preset")),
                std::move(items));
  }

 private:
  struct Fault {
    Place place;
    std::string message;
  };

  const ClipList* clip_list_;
  std::mutex mutex_;
  std::map<int, Fault> by_design_;
};

/// Makes sure that no two outputs are one file, and that none is another's folder.
class NameBook {
 public:
  void claim(const fs::path& path, const std::string& owner, std::string_view remedy) {
    const fs::path real = resolved_path(path);
    const auto [entry, fresh] = owners_.emplace(real, owner);
    if (!fresh) {
      refuse({path.string()}, "{} and {} would both write this; {}", entry->second, owner, remedy);
    }
    // In path order, what lies inside a folder follows it directly.
    const auto holds = [](const fs::path& file, const fs::path& other) {
      return other.string().starts_with(file.string() + "/");
    };
    if ((entry != owners_.begin() && holds(std::prev(entry)->first, real)) ||
        (std::next(entry) != owners_.end() && holds(real, std::next(entry)->first))) {
      refuse({path.string()}, "one output is the folder of another; {}", remedy);
    }
  }

 private:
  std::map<fs::path, std::string> owners_;
};

void refuse_among_frames(const fs::path& report, const fs::path& sequence) {
  const std::optional<FramePattern> pattern = FramePattern::parse(sequence);
  const std::optional<int> frame = pattern->number_of(report.filename().string());
  if (frame && resolved_path(pattern->file(*frame)) == resolved_path(report)) {
    refuse({report.string()},
           "a clip's frames and a sheet could both write this; choose another name");
  }
}

/// Tells of the first name of each kind that works here, but would not survive a download.
void note_unportable_names(const std::vector<std::pair<fs::path, bool>>& outputs,
                           const fs::path& folder, Diagnostics& diagnostics) {
  std::map<std::string, const fs::path*> by_folded_name;
  for (const auto& [path, is_sequence] : outputs) {
    const auto [twin, fresh] = by_folded_name.emplace(folded_name(path), &path);
    if (fresh) continue;
    diagnostics.note({path.string()},
                     "on macOS and Windows this would collide with {}; put {{row}} in the name",
                     twin->second->string());
    break;
  }
  const auto is_unfit = [&](const auto& output) {
    return !suits_windows(output.first.lexically_proximate(folder));
  };
  const auto unfit = std::ranges::find_if(outputs, is_unfit);
  if (unfit == outputs.end()) return;
  diagnostics.note({unfit->first.string()},
                   "Windows cannot hold this name, and GitHub's upload-artifact refuses names with "
                   "any of \":<>|*? ({} in all); name the clips by {{row}}, or by another column",
                   counted(std::ranges::count_if(outputs, is_unfit), "such name"));
}

std::string describe_clip(const ClipRecord& record) {
  const std::string rest =
      fmt::format("seed {}{}{}", record.seed, record.preset.empty() ? "" : ", ", record.preset);
  return record.row > 0 ? fmt::format("row {} ({})", record.row, rest) : rest;
}

/// Loads and lays out each design that has a clip still to be made, with that clip's seed.
void check_designs(const BatchOrder& order, const ClipList& clip_list,
                   const std::vector<ClipRecord>& clips, Assets& assets, int jobs, Faults& faults,
                   Diagnostics& diagnostics) {
  const auto design_of = [&](int clip) { return clip / clip_list.seeds_per_design(); };
  std::vector<int> samples;
  for (const ClipRecord& clip : clips) {
    if (clip.is_whole()) {
      diagnostics.append({.warnings = clip.warnings});
    } else if (samples.empty() || design_of(samples.back()) != design_of(clip.index)) {
      samples.push_back(clip.index);
    }
  }
  std::vector<Diagnostics> by_design(samples.size());
  for_each_index(static_cast<int>(samples.size()), jobs, [&](int design) {
    faults.guard(samples[design], [&] {
      ListedClip listed = clip_list.at(samples[design]);
      const Plan plan = make_plan(listed.brief, clip_list.purpose(), assets, listed.diagnostics);
      if (order.still) still_frame(plan, *order.still);
      if (order.poster) still_frame(plan, *order.poster);
      by_design[design] = listed.diagnostics;
    });
  });
  for (const Diagnostics& design : by_design) diagnostics.append(design);
}

}  // namespace

Manifest check_batch(const BatchOrder& order, const ClipList& clip_list, Assets& assets,
                     const Paths& other_outputs, int jobs,
                     const std::function<void(ClipRecord&)>& recall, Diagnostics& diagnostics) {
  Manifest manifest{.program = fmt::format("letterstrings {}", program_version()),
                    .total = clip_list.size(),
                    .shard = order.shard};
  Faults faults(clip_list);
  NameBook names;
  ProtectedFiles inputs;
  const auto add_input = [&](const fs::path& file) {
    if (file.empty() || manifest.inputs.contains(file)) return;
    manifest.inputs[file] = assets.digest(file);
    inputs.add(file);
  };
  add_input(order.scene_file);
  add_input(order.table_file);

  const std::string naming_advice = clip_list.naming_advice();
  Sha256 identity;
  std::map<Format, fs::path> sound_by_format;
  std::vector<std::pair<fs::path, bool>> outputs;
  std::map<int, fs::path> sequences;
  for (int clip = 0; clip < clip_list.size(); ++clip) {
    faults.guard(clip, [&] {
      ListedClip listed = clip_list.at(clip);
      const fs::path path = outputs.emplace_back(listed.record.path, listed.is_sequence()).first;
      if (listed.is_sequence()) sequences[clip] = path;
      const std::string owner = describe_clip(listed.record);
      names.claim(path, owner, naming_advice);
      if (const std::optional<Poster>& poster = listed.record.poster) {
        names.claim(poster->path, "the poster of " + owner,
                    "name the clips apart by more than their extensions");
        outputs.emplace_back(poster->path, false);
        identity.add(fmt::format("poster {}\n", poster->at));
      }
      for (const auto& [key, file] : listed.brief.inputs()) add_input(file);
      listed.record.fingerprint = clip_list.fingerprint(listed.brief);
      identity.add(listed.record.fingerprint);
      // Not the folder before the placeholders, which may differ from machine to machine.
      identity.add(fmt::format("{}\n", path.lexically_relative(clip_list.folder()).string()));
      for (const auto& [heading, cell] : listed.record.cells)
        identity.add(fmt::format("{} {} {}{}", heading.size(), cell.size(), heading, cell));
      if (order.shard.owner_of(clip) != order.shard.index) return;
      const Settings& settings = listed.brief.settings;
      fs::path& sound = sound_by_format[settings.output.format];
      if (sound.empty()) sound = settings.audio.file;
      manifest.clips.push_back(std::move(listed.record));
    });
  }
  for_each_index(static_cast<int>(manifest.clips.size()), jobs,
                 [&](int i) { recall(manifest.clips[i]); });
  check_designs(order, clip_list, manifest.clips, assets, jobs, faults, diagnostics);
  faults.refuse_any();
  refuse_shared_frames(sequences, clip_list, assets);
  note_unportable_names(outputs, clip_list.folder(), diagnostics);
  for (const auto& [format, sound] : sound_by_format) try_format(format, sound);

  for (const fs::path& path : other_outputs) {
    names.claim(path, "a manifest, sheet or gallery", "choose another name");
    for (const auto& [clip, sequence] : sequences) refuse_among_frames(path, sequence);
    outputs.emplace_back(path, false);
  }
  for (const auto& [path, is_sequence] : outputs) inputs.refuse_overwriting(path, is_sequence);
  manifest.batch = identity.finish();
  return manifest;
}

}  // namespace letterstrings
