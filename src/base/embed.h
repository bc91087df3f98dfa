#pragma once

#include <cstdint>
#include <string_view>

#include "base/platform.h"

/// Defines `name()`, which gives the bytes that a file of the source tree had when it was built.
/// The assembler copies them in at once, where the compiler would take minutes over a literal. Use
/// it outside any namespace, in a file that src/CMakeLists.txt names in `embeds`.
#define LETTERSTRINGS_EMBED(name, file)                                             \
  asm(".pushsection " LETTERSTRINGS_CONSTANT_SECTION                                \
      "\n.balign 16\n" LETTERSTRINGS_SYMBOL_PREFIX #name                            \
      "_start:\n"                                                                   \
      ".incbin \"" PROJECT_FOLDER "/" file "\"\n" LETTERSTRINGS_SYMBOL_PREFIX #name \
      "_end:\n.popsection");                                                        \
  extern "C" [[gnu::visibility("hidden")]] const char name##_start[], name##_end[]; \
  static std::string_view name() {                                                  \
    return {name##_start, reinterpret_cast<std::uintptr_t>(name##_end) -            \
                              reinterpret_cast<std::uintptr_t>(name##_start)};      \
  }
