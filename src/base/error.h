#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace letterstrings {

/// Where the user wrote something: a file with its line and column, or a flag.
struct Place {
  std::string source;
  int line = 0;    ///< From 1; 0 if unknown.
  int column = 0;  ///< From 1; 0 if unknown.

  /// `message` behind "source:line:column: ", as one line with no control characters, so that it
  /// can be an item of a list. With no source, `message` as it is.
  [[nodiscard]] std::string prefixed(const std::string& message) const;
};

/// The one error type. Its message names the place, the cause and, where there is one, the remedy.
class Error : public std::runtime_error {
 public:
  enum class Blame { kInput, kSystem };

  /// With `items`, the message is the heading of a list.
  Error(Blame blame, const std::string& message, std::vector<std::string> items = {});

  [[nodiscard]] Blame blame() const { return blame_; }
  /// `what()` with control characters escaped, so that its only line breaks are the list's.
  [[nodiscard]] std::string printable() const;

 private:
  Blame blame_;
  std::string message_;
  std::vector<std::string> items_;
};

/// Refuses bad usage or input.
template <typename... Args>
[[noreturn]] void refuse(const Place& place, fmt::format_string<Args...> format, Args&&... args) {
  throw Error(Error::Blame::kInput,
              place.prefixed(fmt::format(format, std::forward<Args>(args)...)));
}

/// Gives up for a reason other than the input, such as a full disk.
template <typename... Args>
[[noreturn]] void fail(const Place& place, fmt::format_string<Args...> format, Args&&... args) {
  throw Error(Error::Blame::kSystem,
              place.prefixed(fmt::format(format, std::forward<Args>(args)...)));
}

/// Checks one of our own invariants, in every build. A failure is a bug, and never the input's
/// fault.
inline void require(bool holds, const char* invariant) {
  if (!holds) throw std::logic_error(std::string("internal error, expected that ") + invariant);
}

/// The system's words for an errno value.
std::string system_reason(int code);

}  // namespace letterstrings
