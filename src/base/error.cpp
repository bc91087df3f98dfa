#include "base/error.h"

#include <system_error>

#include "base/escape.h"

namespace letterstrings {

std::string Place::prefixed(const std::string& message) const {
  if (source.empty()) return message;
  std::string place = source;
  if (line != 0) place += fmt::format(":{}", line);
  if (line != 0 && column != 0) place += fmt::format(":{}", column);
  return escape_controls(place + ": " + message);
}

std::string system_reason(int code) { return std::generic_category().message(code); }

}  // namespace letterstrings
