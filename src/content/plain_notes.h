#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

/// The lines of a changelog, which may be Markdown, reStructuredText or plain text.
namespace letterstrings {

struct Heading {
  std::string_view text;
  int level = 1;
  std::size_t lines = 1;  ///< 2 with an underline.
};

/// Finds headings with "#" signs or an underline, outside fenced code and comments.
class HeadingFinder {
 public:
  explicit HeadingFinder(std::span<const std::string_view> lines) : lines_(lines) {}

  /// The heading that starts on this line. Every line must be asked for, in order.
  std::optional<Heading> at(std::size_t index);
  /// Whether the last line that was asked for is part of code or of a comment.
  [[nodiscard]] bool is_hidden() const { return is_hidden_; }

 private:
  std::span<const std::string_view> lines_;
  std::string_view closer_;    ///< What ends the code or the comment that is open.
  std::string underlines_;     ///< Their characters, in the order of their levels.
  std::size_t underline_ = 0;  ///< The line that underlines the last heading.
  bool is_hidden_ = false;
};

/// One release's lines as Markdown. What is Markdown already keeps its meaning.
std::string as_markdown(std::span<const std::string_view> lines);

}  // namespace letterstrings
