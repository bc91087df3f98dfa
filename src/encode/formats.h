#pragma once

#include "encode/sink.h"

/// What each output format can hold, and the sink that writes it.
namespace letterstrings {

struct FormatTraits {
  Format value;
  bool alpha = false;
  bool sound = false;
  int sound_bits_per_second = 0;  ///< The usual rate; 0 if the sound is not compressed.
  bool needs_even_size = false;
  int most_fps = 0;                                          ///< 0 for any.
  std::unique_ptr<Sink> (*open)(const ClipSpec&) = nullptr;  ///< Null if it has no pictures.
};

/// How far a format can be squeezed; 0 if not at all.
int most_squeeze(Format format);

const FormatTraits& traits_of(Format format);

/// Fails if this system's FFmpeg cannot write the format, with this sound unless that is empty.
void try_format(Format format, const std::filesystem::path& sound);

}  // namespace letterstrings
