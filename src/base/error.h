#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace letterstrings {

struct PlacedText;

/// Where the user wrote something: a file with its line and column, or a flag.
struct Place {
  std::string source;
  int line = 0;    ///< From 1; 0 if unknown.
  int column = 0;  ///< From 1; 0 if unknown.
  /// The values that placeholders have put into the text here, each with its own place.
  std::vector<std::shared_ptr<const PlacedText>> fillings{};

  /// Where `part` of the text was written: the place of the longest filling that holds it, or else
  /// this one. Every filling holds an empty part.
  [[nodiscard]] const Place& of_part(std::string_view part) const;

  /// `message` behind "source:line:column: ", as one line with no control characters, so that it
  /// can be an item of a list. With no source, `message` as it is.
  [[nodiscard]] std::string prefixed(const std::string& message) const;

  friend bool operator==(const Place& a, const Place& b) {
    return a.source == b.source && a.line == b.line && a.column == b.column;
  }
};

/// A text of the user's, and where they wrote it.
struct PlacedText {
  std::string text;
  Place place;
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

/// Calls `read`. If that refuses its input, `place` is put in front of the message.
template <typename Read>
auto read_for(const Place& place, const Read& read) {
  try {
    return read();
  } catch (const Error& error) {
    if (error.blame() != Error::Blame::kInput) throw;
    refuse(place, "{}", error.what());
  }
}

/// Checks one of our own invariants, in every build. A failure is a bug, and never the input's
/// fault.
void require(bool holds, const char* invariant);

/// The system's words for an errno value.
std::string system_reason(int code);

/// What the user should hear about work that goes ahead. Each message is kept once.
struct Diagnostics {
  std::vector<std::string> warnings;  ///< Probably not what was meant; these fail --strict.
  std::vector<std::string> notices;   ///< Harmless adjustments.

  template <typename... Args>
  void warn(const Place& place, fmt::format_string<Args...> format, Args&&... args) {
    add(warnings, place.prefixed(fmt::format(format, std::forward<Args>(args)...)));
  }

  template <typename... Args>
  void note(const Place& place, fmt::format_string<Args...> format, Args&&... args) {
    add(notices, place.prefixed(fmt::format(format, std::forward<Args>(args)...)));
  }

  void append(const Diagnostics& other) {
    for (const std::string& warning : other.warnings) add(warnings, warning);
    for (const std::string& notice : other.notices) add(notices, notice);
  }

  /// Turns the first warning into an error, for --strict.
  void refuse_warnings() const {
    if (!warnings.empty()) refuse({}, "{} (a warning, which --strict refuses)", warnings.front());
  }

 private:
  static void add(std::vector<std::string>& list, const std::string& text) {
    if (std::find(list.begin(), list.end(), text) == list.end()) list.push_back(text);
  }
};

}  // namespace letterstrings
