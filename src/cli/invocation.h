#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "batch/reports.h"
#include "preview/render_command.h"
#include "render/still.h"
#include "settings/layer.h"

namespace letterstrings {

/// A command line, read and checked.
struct Invocation {
  std::string command;  ///< Empty if only `message` is wanted.
  std::string message;  ///< The help, or the version.
  std::vector<std::filesystem::path> operands;
  Layer flags;
  std::vector<preview::TypedFlag> typed_flags;  ///< The words that `flags` were read from.
  std::optional<std::string> output;
  int jobs = 1;
  bool json = false;
  bool quiet = false;
  bool strict = false;

  std::optional<FrameRange> frames;
  StillJob still;
  int every = 1;
  bool resolved = false;
  bool script = false;
  bool cues = false;
  bool cards = false;
  std::string starter_template = "none";

  int port = 0;  ///< 0 is any free one.
  bool opens_browser = true;
  std::optional<std::filesystem::path> recording;

  std::vector<std::uint32_t> seeds;
  std::filesystem::path table;
  std::vector<std::string> plain_columns;
  std::vector<std::string> presets;
  std::optional<StillJob> poster;
  bool stills = false;
  Shard shard;
  bool resume = false;
  Reports reports;
};

/// `words` follow the program's name.
Invocation read_command_line(std::span<const std::string> words);

}  // namespace letterstrings
