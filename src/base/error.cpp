#include "base/error.h"

#include <system_error>

namespace letterstrings {

std::string Place::prefixed(const std::string& message) const {
  if (source.empty()) return message;
  if (line == 0) return fmt::format("{}: {}", source, message);
  if (column == 0) return fmt::format("{}:{}: {}", source, line, message);
  return fmt::format("{}:{}:{}: {}", source, line, column, message);
}

std::string system_reason(int code) { return std::generic_category().message(code); }

}  // namespace letterstrings
