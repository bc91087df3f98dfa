#pragma once

#include <memory>
#include <string>
#include <vector>

#include "assets/assets.h"
#include "script/compile.h"
#include "settings/settings.h"

namespace letterstrings {

/// Files, each with the key that names it, and whatever chooses a part of it.
using InputFiles = std::vector<std::pair<std::string, std::filesystem::path>>;

/// All that the user asked of one clip: its settings and its drag file, read and checked. Nothing
/// is laid out yet.
struct Brief {
  Settings settings;
  /// The drag file; an empty script if there is none.
  std::shared_ptr<const Script> script = std::make_shared<const Script>();
  Synopsis synopsis;
  std::optional<Beat> beat;  ///< That of the music, if the clip follows it.
  /// Planning has found that the automatic story leaves letters in the air.
  bool clears_story = false;

  /// The shapes that arrive, in turn: the script's, or else the automatic story's.
  [[nodiscard]] std::vector<ShapeRequest> later_shapes() const;
  /// The shape on which an automatic story ends if it reveals one: the first, labelled with the
  /// last word. It is the last of `later_shapes`.
  [[nodiscard]] std::optional<ShapeRequest> end_card() const;

  /// The settings of each figure of the clip, from the first.
  [[nodiscard]] std::vector<Settings> figures() const;
  /// The clip's length in seconds.
  [[nodiscard]] double duration() const;
  /// Every file that the clip reads.
  [[nodiscard]] InputFiles inputs() const;
  /// Whatever decides the clip besides the contents of those files, the same on any machine.
  [[nodiscard]] std::string identity() const;
};

/// Reads the drag file, and drops the keys that have no effect.
Brief read_brief(Settings settings, Assets& assets, Diagnostics& diagnostics);

/// `assets` and `diagnostics` must outlive the result.
ScriptContext script_context(const Settings& settings, Assets& assets, Diagnostics& diagnostics);

Encoding encoding_of(const Settings& settings);
/// The encoding of settings that name none.
inline Encoding usual_encoding() { return {TextSpec().encoding, {"text.encoding"}}; }

}  // namespace letterstrings
