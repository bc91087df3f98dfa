#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "script/script.h"
#include "settings/placeholders.h"

namespace letterstrings {

/// What a script's texts and names stand for.
struct ScriptContext {
  Placeholders placeholders;
  /// Reads the recording that a "play" names.
  std::function<std::shared_ptr<const Script>(const PlacedText& file)> read_recording;
  bool has_shape = true;  ///< False for a kind of scene that cannot unravel or become another.
  std::function<std::optional<Beat>()> find_beat;  ///< Null if there is no sound file.
  bool may_snap = false;
  std::uint32_t seed = 0;
  bool has_own_shape = true;  ///< False if the scene names none, and so has the blob.
  bool hangs_threads = true;  ///< False if the scene asks for none.
  bool loops = false;
  bool has_second_shape = false;
  /// After "fit to duration", the factor on every hold. When it is small, all else hurries too.
  double stretch = 1;
  /// What "cards" shows; null for the values of the var "item".
  std::shared_ptr<const std::vector<Card>> cards{};
  /// The file that a script means by a name. Null if the script is in no file.
  std::function<std::string(const std::string& name)> find_file{};
  std::function<std::string(const PlacedText& file)> read_code{};
  /// The length of a card's file in seconds; none if it is a still picture.
  std::function<std::optional<double>(const Card::Picture&)> measure_video{};
};

}  // namespace letterstrings
