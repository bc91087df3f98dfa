#include <algorithm>

#include "base/strings.h"
#include "content/storyboard.h"
#include "text/markup.h"

namespace letterstrings {
namespace {

/// More backticks than any run of them in the text, and at least `least`.
std::string fence_for(std::string_view text, std::size_t least) {
  std::string fence(least, '`');
  while (text.find(fence) != std::string_view::npos) fence += '`';
  return fence;
}

/// Marked text as one line of Markdown, in which every sign stays a sign.
std::string markdown_line(std::string_view marked) {
  std::string line;
  bool is_start = true;  // Only digits so far, after which a full stop would start a list.
  for (std::size_t at = 0; at < marked.size();) {
    const std::string_view rest = marked.substr(at);
    if (rest.starts_with(kEmphasisMark)) {
      line += "**";
      at += kEmphasisMark.size();
    } else if (rest.starts_with(kCodeMark)) {
      const std::string_view code =
          rest.substr(kCodeMark.size(), rest.find(kCodeMark, 1) - kCodeMark.size());
      const std::string fence = fence_for(code, 1);
      line += fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", code);
      at += code.size() + 2 * kCodeMark.size();
    } else {
      const char c = marked[at++];
      const bool ends_heading = c == '#' && rest.find_first_not_of('#') == std::string_view::npos;
      const std::string_view signs = !is_start      ? "\\`*_[<&~"
                                     : line.empty() ? "\\`*_[<&~#>+-="
                                                    : "\\`*_[<&~.)";
      const bool is_in_version = c == '.' && rest.size() > 1 && rest[1] != ' ';
      if (ends_heading || (signs.find(c) != std::string_view::npos && !is_in_version)) line += '\\';
      line += c == '\n' ? ' ' : c;
      is_start = is_start && is_digit(c);
    }
  }
  return line;
}

std::string body_of(const Card& card) {
  std::string text;
  if (const auto* picture = std::get_if<Card::Picture>(&card.body)) {
    for (const char c : picture->file.text)
      text += is_plain_in_names(c) || !is_ascii(c) ? std::string(1, c) : fmt::format("%{:02X}", c);
    return fmt::format("\n![]({})\n", text);
  }
  if (const auto* code = std::get_if<Card::Code>(&card.body))
    return fmt::format("\n{0}{1}\n{2}{0}\n", fence_for(code->text, 3), code->language,
                       code->text.ends_with('\n') ? code->text : code->text + '\n');
  if (const auto* quotation = std::get_if<Card::Quotation>(&card.body))
    return fmt::format("\n> {}\n", markdown_line(quotation->text.text));
  if (const auto* list = std::get_if<Card::List>(&card.body)) {
    for (const PlacedText& item : list->items)
      text += fmt::format("\n- {}", markdown_line(item.text));
    text += '\n';
  }
  return text;
}

std::string comment_for(const Card& card) {
  std::vector<std::string> styles;
  if (card.focus)
    styles.push_back(fmt::format("focus {:g}% {:g}%", 100 * card.focus->x, 100 * card.focus->y));
  if (card.from != 0) styles.push_back(fmt::format("from {}s", card.from));
  if (card.speed != 1) styles.push_back(fmt::format("speed {}", card.speed));
  if (card.has_own_entrance)
    styles.push_back(fmt::format("enter {}", row_of(kCardEntrances, card.entrance).name));
  if (!card.credit.text.empty()) {
    const std::string escaped =
        replaced(replaced(without_markup(card.credit.text), "\\", "\\\\"), "\"", "\\\"");
    // Nothing that a name holds may end the comment.
    styles.push_back(
        fmt::format("by \"{}\"", replaced(replaced(escaped, "\n", "\\n"), "-->", "→")));
  }
  return styles.empty() ? "" : fmt::format("\n<!-- with {} -->\n", joined(styles, ", "));
}

}  // namespace

std::string write_storyboard(const Storyboard& head, std::span<const Card> cards) {
  std::string text = head.title.empty() ? "" : fmt::format("# {}\n", markdown_line(head.title));
  for (const std::string& paragraph : {head.line, head.url}) {
    if (!paragraph.empty()) text += fmt::format("\n{}\n", markdown_line(paragraph));
  }
  for (const Card& card : cards) {
    text += card.heading.text.empty() ? "\n---\n"
                                      : fmt::format("\n## {}\n", markdown_line(card.heading.text));
    if (!card.line.text.empty()) text += fmt::format("\n{}\n", markdown_line(card.line.text));
    text += body_of(card) + comment_for(card);
  }
  return text;
}

}  // namespace letterstrings
