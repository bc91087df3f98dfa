#include "content/git_log.h"

#include <optional>

#include "base/strings.h"
#include "content/addresses.h"
#include "content/words.h"

namespace letterstrings {
namespace {

/// What follows the hash that starts the line.
std::optional<std::string_view> after_hash(std::string_view line) {
  const std::string_view hash = line.substr(0, line.find(' '));
  if (hash.size() < 7 || !consists_of(hash, kHashDigits)) return std::nullopt;
  return trimmed(line.substr(hash.size()));
}

/// `rest` follows the hash, and may start with names such as "(HEAD -> main, tag: v2.0)".
Commit commit_from(std::string_view rest) {
  const std::size_t close = rest.find(')');
  const std::string_view names = rest.starts_with('(') ? rest.substr(0, close) : "";
  const std::size_t tag = names.find("tag: ");
  if (close == std::string_view::npos ||
      (tag == std::string_view::npos && !names.starts_with("(HEAD") &&
       !names.starts_with("(origin/")))
    return {.subject = std::string(rest)};
  Commit commit{.subject = std::string(trimmed(rest.substr(close + 1)))};
  if (tag != std::string_view::npos) {
    const std::string_view tags = names.substr(tag + 5);
    commit.tag = tags.substr(0, tags.find(','));
  }
  return commit;
}

std::vector<Commit> one_a_line(std::string_view text) {
  std::vector<Commit> commits;
  bool has_letter = false;  // Otherwise the lines only start with large numbers.
  while (!text.empty()) {
    const std::string_view line = trimmed(take_line(text));
    if (line.empty()) continue;
    const std::optional<std::string_view> rest = after_hash(line);
    if (!rest || rest->empty()) return {};
    has_letter |= !consists_of(line.substr(0, line.find(' ')), kDigits);
    commits.push_back(commit_from(*rest));
  }
  return has_letter ? commits : std::vector<Commit>();
}

void add_author(std::string_view line, const Place& place, Commit& commit) {
  const std::string_view value = line.substr(line.find(':') + 1);
  const std::string_view name = trimmed(value.substr(0, value.find('<')));
  if (!name.empty() && !find_address(name)) commit.authors.push_back({std::string(name), place});
}

std::optional<std::string_view> after_commit_line(std::string_view line) {
  return line.starts_with("commit ") ? after_hash(trimmed(line.substr(7))) : std::nullopt;
}

}  // namespace

std::vector<Commit> read_git_log(std::string_view text, const std::string& source) {
  if (std::string_view start = trimmed(text); !after_commit_line(take_line(start)))
    return one_a_line(text);
  std::vector<Commit> commits;
  bool has_subject = false;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    const std::string_view words = trimmed(line);
    if (const auto rest = after_commit_line(commits.empty() ? words : line)) {
      commits.push_back({.tag = commit_from(*rest).tag});
      has_subject = false;
    }
    if (commits.empty()) continue;
    Commit& commit = commits.back();
    commit.is_merge |= line.starts_with("Merge: ");
    if (line.starts_with("Author:") || lower_case(words.substr(0, 15)) == "co-authored-by:")
      add_author(line, {source, number}, commit);
    // The subject is the first paragraph of the message, which git indents.
    if (words.empty()) has_subject = !commit.subject.empty();
    if (!has_subject && !words.empty() && indentation(line) >= 4) {
      has_subject = !commit.subject.empty() && !is_small_letter(words.front());
      if (!has_subject) commit.subject.append(commit.subject.empty() ? "" : " ").append(words);
    }
  }
  return commits;
}

}  // namespace letterstrings
