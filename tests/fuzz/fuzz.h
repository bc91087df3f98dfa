#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "base/error.h"

namespace letterstrings::fuzz {

/// Input may be refused, but only as bad input: any other exception, or a sanitizer's report, is a
/// bug.
template <typename Read>
int attempt(const std::uint8_t* bytes, std::size_t size, const Read& read) {
  try {
    read(std::string_view(reinterpret_cast<const char*>(bytes), size));
  } catch (const Error& error) {
    if (error.blame() != Error::Blame::kInput) std::abort();
  }
  return 0;
}

}  // namespace letterstrings::fuzz
