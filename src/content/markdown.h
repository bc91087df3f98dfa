#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Markdown as GitHub reads it, in a tree of plain values.
namespace letterstrings {

/// A run of text in one style. Text that is struck out, and comments, have none.
struct MarkdownSpan {
  std::string text;  ///< A line break is "\n".
  std::string link;  ///< Where it leads, if it is a link.
  bool is_code = false;
  bool is_emphasised = false;  ///< Bold or italic.
  bool is_bold = false;
};

/// A picture or a video.
struct MarkdownPicture {
  std::string source;
  bool is_video = false;  ///< By its tag, or by the ending of its name.
};

struct MarkdownBlock {
  enum class Kind {
    kHeading,
    kParagraph,
    kListItem,
    kCode,
    kQuotation,  ///< This and the kinds below are read only from a whole document.
    kRule,
    kTable,
    kTooDeep,  ///< What is nested more than six lists deep.
  };

  Kind kind = Kind::kParagraph;
  int level = 0;                            ///< Of a heading, from 1.
  std::vector<MarkdownSpan> spans{};        ///< A list item's are those of its first paragraph.
  std::vector<MarkdownPicture> pictures{};  ///< Those among the spans.
  std::string code{};
  std::string language{};                 ///< Of the code, if its fence names one.
  std::vector<MarkdownBlock> children{};  ///< What else a list item holds.
  std::vector<std::string> comments{};    ///< What stands in HTML comments.
  /// The last <video> tag has had a source. Any further one is the same video in another format.
  bool has_video_source = false;
  int line = 0;  ///< Where it starts, from 1.

  [[nodiscard]] std::string text() const;
};

/// The blocks of a document. A list is its items, without the tasks that are still open.
/// Quotations, tables and rules are left out, and so is whatever is nested more than six lists
/// deep.
std::vector<MarkdownBlock> read_markdown(std::string_view markdown);

/// The same with nothing left out, and with the text that stands in blocks of HTML.
std::vector<MarkdownBlock> read_whole_markdown(std::string_view markdown);

}  // namespace letterstrings
