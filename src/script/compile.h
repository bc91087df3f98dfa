#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "scene/scene.h"
#include "scene/timeline.h"
#include "script/context.h"
#include "script/script.h"
#include "settings/resolve.h"

/// Works out what commands mean. The compiler runs through a script before the layout, to
/// learn what must be laid out, and after it, when threads and nodes can be found.
namespace letterstrings {

/// A line of a script at the tick when it starts.
struct Cue {
  int tick = 0;
  int line = 0;
  bool shows = false;  ///< The command changes the shape or directs; it is no motion or wait.
  std::optional<Beat> found_beat{};  ///< For "tempo auto".
};

/// A cue with its line as the author wrote it.
struct ListedCue : Cue {
  std::string text;
};

/// What a script asks for, as far as can be told with no layout.
struct Synopsis {
  std::vector<ShapeRequest> shapes;  ///< Each one that arrives is a figure, after the scene's own.
  std::optional<ShapeRequest> opening;  ///< The first figure, if it is not the scene's own.
  std::set<int> unravelled_figures;
  std::vector<KeyChange> key_changes;
  std::vector<CaptionText> captions;  ///< Each different one.
  std::vector<CaptionText> headers;
  std::vector<Card> cards;               ///< Whole, even those that are shown in parts.
  std::set<std::string> code_files;      ///< Those that cards have been read from.
  bool opens_with_caption = false;       ///< It replaces the scene's own before that can be seen.
  std::set<std::string> recordings;      ///< The files that it plays.
  std::optional<int> recorded_substeps;  ///< From the first recording that states them.
  std::vector<Cue> cues;
  double seconds = 0;  ///< Until all is over.
  std::optional<Beat> found_beat;
  double linger = 3;      ///< Seconds that a clip of no stated duration runs on after that.
  bool changes = false;   ///< Something is cut, comes loose or arrives.
  int changed_since = 0;  ///< The line after which the picture is not as it began; else 0.
  int holding_since = 0;  ///< The line of a press that is never released; else 0.
  SolverDemand demand;
  bool is_fitted = false;  ///< It says "fit to duration".
};

/// Refuses whatever is impossible in any scene.
Synopsis survey(const Script& script, const ScriptContext& context = {});

/// How a script that says "fit to duration" comes to last so many seconds.
struct Fitting {
  double stretch = 1;
  std::optional<double> seconds_needed{};  ///< Set if its words then pass too quickly to be read.
};

Fitting fit_to(double seconds, const Script& script, ScriptContext context);

/// How far a script has come, in seconds.
struct ScriptTime {
  double next_start = 0;  ///< When a further line would start.
  double end = 0;         ///< When all that is written so far is over.
};

/// Keeps the time of a script that is written a few lines at a time. Call it with those lines.
using Stopwatch = std::function<ScriptTime(std::string lines)>;
Stopwatch start_stopwatch();

/// Makes up the script for an "improvise" on a figure.
using Improviser =
    std::function<Script(int figure, Span span, const Timeline& so_far, const Place& place)>;

/// A thread or a node past the last takes the last, with a warning. With no `improviser`,
/// "improvise" only waits.
Timeline compile(const Script& script, const Layout& layout, const ScriptContext& context = {},
                 const Improviser& improviser = {});

std::vector<ListedCue> list_cues(std::span<const Cue> cues, const Script& script);

}  // namespace letterstrings
