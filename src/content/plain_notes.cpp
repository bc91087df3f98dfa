#include "content/plain_notes.h"

#include <algorithm>

#include "base/strings.h"
#include "content/words.h"

namespace letterstrings {
namespace {

bool is_empty(std::string_view line) { return trimmed(line).empty(); }

/// Whether the line starts with "[Fix] " or "fix: ". Such lines are items, even without bullets.
bool starts_with_label(std::string_view line) {
  const std::string_view word = line.substr(0, line.find(' '));
  if (word.size() < 3 || word.size() == line.size()) return false;
  return word.ends_with(':') ? is_letter(word.front())
                             : word.starts_with('[') && word.ends_with(']');
}

/// Whether each of the lines is a whole item by the look of them, and not part of a paragraph.
bool is_bare_list(std::span<const std::string_view> paragraph) {
  if (paragraph.size() < 2 || std::ranges::any_of(paragraph, has_bullet)) return false;
  const auto is_labelled = [](std::string_view line) { return starts_with_label(trimmed(line)); };
  const auto is_short_statement = [](std::string_view line) {
    line = trimmed(line);
    return is_capital(line.front()) && line.size() < 60 && !line.ends_with(',');
  };
  return 2 * std::ranges::count_if(paragraph, is_labelled) > std::ssize(paragraph) ||
         std::ranges::all_of(paragraph, is_short_statement);
}

/// In GNU's NEWS files, "** Bug fixes" over indented paragraphs is a heading. Otherwise it is an
/// item.
bool is_outline_heading(std::span<const std::string_view> lines) {
  return lines.size() > 2 && lines[0].starts_with("** ") && split(lines[0], " ").size() <= 6 &&
         is_empty(lines[1]) && indentation(lines[2]) > 0;
}

/// Rewrites a release line by line.
class Rewriter {
 public:
  explicit Rewriter(std::span<const std::string_view> lines) : lines_(lines) {
    HeadingFinder finder(lines);
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const std::optional<Heading> heading = finder.at(i);
      if (i < resume_) continue;
      if (heading) {
        add_heading(*heading);
        resume_ = i + heading->lines;
      } else if (finder.is_hidden() || is_empty(lines[i])) {
        add(lines[i], trimmed(lines[i]));
      } else if (is_outline_heading(lines.subspan(i))) {
        add_heading({without_bullet(lines[i]), 2});
      } else if (trimmed(lines[i]).starts_with(".. ")) {
        add_directive(i);
      } else if (!is_rule(lines[i])) {
        add_text(i);
      }
    }
  }

  std::string markdown;

 private:
  /// `text` at the indentation of `line`, less the margin.
  void add(std::string_view line, std::string_view text) {
    markdown.append(static_cast<std::size_t>(std::max(0, indentation(line) - margin_.value_or(0))),
                    ' ');
    markdown.append(text).append("\n");
  }

  void add_heading(const Heading& heading) {
    markdown.append("\n").append(static_cast<std::size_t>(std::min(heading.level, 6)), '#');
    markdown.append(" ").append(heading.text).append("\n");
    margin_.reset();
  }

  /// reStructuredText's code and pictures are kept. Its other directives and comments go.
  void add_directive(std::size_t index) {
    const std::string_view line = lines_[index];
    resume_ = index + 1;
    while (resume_ < lines_.size() &&
           (is_empty(lines_[resume_]) || indentation(lines_[resume_]) > indentation(line)))
      ++resume_;
    const std::vector<std::string> words = split(line, " ");
    const std::string argument = words.size() > 2 ? words[2] : "";
    if (words.size() > 1 && (words[1] == "image::" || words[1] == "figure::"))
      add(line, "![](" + argument + ")");
    if (words.size() > 1 && (words[1] == "code::" || words[1] == "code-block::")) {
      add(line, "```" + argument);
      std::optional<int> inset;
      for (const std::string_view code : lines_.subspan(index + 1, resume_ - index - 1)) {
        if (is_empty(code)) continue;
        if (!inset) inset = indentation(code);
        add(line,
            std::string(static_cast<std::size_t>(std::max(0, indentation(code) - *inset)), ' ')
                .append(trimmed(code)));
      }
      add(line, "```");
    }
    markdown += '\n';
  }

  void add_text(std::size_t index) {
    const std::string_view line = lines_[index];
    // Plain files indent their text as they please, where Markdown would see code.
    const bool starts_paragraph = index >= paragraph_end_;
    if (!margin_ || (starts_paragraph && has_bullet(line) && !has_list_))
      margin_ = indentation(line);
    if (starts_paragraph) {
      const auto rest = lines_.subspan(index);
      const auto paragraph =
          rest.first(static_cast<std::size_t>(std::ranges::find_if(rest, is_empty) - rest.begin()));
      paragraph_end_ = index + paragraph.size();
      is_bare_list_ = indentation(line) <= *margin_ && is_bare_list(paragraph);
    }
    const std::string_view text = trimmed(line);
    if (has_bullet(line) && !has_list_) margin_ = std::min(indentation(line), *margin_ + 8);
    has_list_ |= has_bullet(line);
    const bool is_markdown_bullet = is_digit(text.front()) || consists_of(text.substr(1, 1), " \t");
    if (has_bullet(line) ? !is_markdown_bullet : is_bare_list_ && indentation(line) <= *margin_) {
      add(line, std::string("- ").append(without_bullet(line)));
    } else {
      // A label such as "Fixes:" straight after an item would be taken for more of that item.
      const bool is_label = !has_bullet(line) && text.ends_with(':') &&
                            indentation(line) <= *margin_ && is_capital(text.front()) &&
                            split(text, " ").size() <= 3;
      if (is_label) has_list_ = false;
      add(line, is_label ? "\n" + std::string(text) + "\n" : std::string(text));
    }
  }

  std::span<const std::string_view> lines_;
  std::size_t resume_ = 0;  ///< The first line that is not dealt with yet.
  std::size_t paragraph_end_ = 0;
  std::optional<int> margin_;  ///< The indentation that counts as none.
  bool has_list_ = false;
  bool is_bare_list_ = false;  ///< Of the paragraph at hand.
};

}  // namespace

std::optional<Heading> HeadingFinder::at(std::size_t index) {
  const std::string_view line = lines_[index];
  const std::string_view text = trimmed(line);
  is_hidden_ = !closer_.empty();
  if (is_hidden_) {
    if (closer_ == "-->" ? text.find(closer_) != std::string_view::npos : text.starts_with(closer_))
      closer_ = {};
    return std::nullopt;
  }
  if (text.empty() || (index > 0 && index == underline_)) return std::nullopt;
  const bool is_fence = text.starts_with("```") &&
                        text.find('`', text.find_first_not_of('`')) == std::string_view::npos;
  if (is_fence) closer_ = "```";
  if (text.starts_with("~~~") && (!is_rule(text) || text.size() == 3)) closer_ = "~~~";
  if (text.starts_with("<!--") && text.find("-->") == std::string_view::npos) closer_ = "-->";
  is_hidden_ = !closer_.empty();
  if (is_hidden_ || indentation(line) > 3 || is_rule(text)) return std::nullopt;
  const std::size_t signs = text.find_first_not_of('#');
  if (signs > 0 && signs <= 6 && (text[signs] == ' ' || text[signs] == '\t' || signs > 1))
    return Heading{trimmed(text.substr(signs)), static_cast<int>(signs)};
  const std::string_view next = index + 1 < lines_.size() ? trimmed(lines_[index + 1]) : "";
  const bool is_indented_text = indentation(line) > 0 && index > 0 &&
                                !is_empty(lines_[index - 1]) && !is_rule(lines_[index - 1]);
  if (!is_rule(next) || has_bullet(line) || is_indented_text || (next == "~~~" && text.size() > 3))
    return std::nullopt;
  // The first kind of underline in a file is its highest level.
  if (underlines_.find(next.front()) == std::string::npos) underlines_ += next.front();
  underline_ = index + 1;
  return Heading{text, static_cast<int>(underlines_.find(next.front())) + 1, 2};
}

std::string as_markdown(std::span<const std::string_view> lines) {
  return Rewriter(lines).markdown;
}

}  // namespace letterstrings
