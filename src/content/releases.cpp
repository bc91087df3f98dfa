/// A release starts at a heading that names a version. Headings are found line by line, which
/// serves Markdown, reStructuredText and plain files alike, and lets the parser read one release
/// and not years of them. A heading has "#" signs or an underline. Only in a file where no such
/// heading names a version does a bare line count, and then it must say little but the version.
#include "content/releases.h"

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

#include "base/strings.h"
#include "content/kinds.h"
#include "content/plain_notes.h"
#include "content/words.h"

namespace letterstrings {
namespace {

/// What may stand around the version in a heading that says nothing else.
constexpr WordSet kReleaseWords(
    "version, ver, v, release, released, changes, changelog, change, log, news, notes, what's, "
    "new, noteworthy, major, overview, summary, of, in, for, from, to, between, and, the, on, "
    "stable, unstable, experimental, beta, alpha, lts, gnu, utc");
constexpr WordSet kCalendarWords(
    "jan, feb, mar, apr, may, jun, jul, aug, sep, sept, oct, nov, dec, january, february, march, "
    "april, june, july, august, september, october, november, december, mon, tue, wed, thu, fri, "
    "sat, sun, monday, tuesday, wednesday, thursday, friday, saturday, sunday");
constexpr WordSet kNotPublished(
    "unreleased, unpublished, not released, not yet, to be released, tbd, tba, in development, "
    "under development, development version, in progress, wip, yanked, withdrawn, retracted, "
    "coming soon, yyyy-mm-dd, xxxx-xx-xx");
/// These say so only as a heading's last word, since "Draft mode" may be a release's title.
constexpr WordSet kEndsUnpublished("upcoming, pending, snapshot, draft, planned, development, dev");

constexpr int kBareLevel = 9;  ///< Below every marked heading.
constexpr std::size_t kLongestHeading = 400;

/// Without the targets of links and HTML tags, which may hold other versions.
std::string visible_text(std::string_view line) {
  std::string text;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char close = line[i] == '<' ? '>' : line.substr(i).starts_with("](") ? ')' : '\0';
    const std::size_t end = close == '\0' ? std::string_view::npos : line.find(close, i);
    if (line[i] != '\\') text += end == std::string_view::npos ? line[i] : ' ';
    if (end != std::string_view::npos) i = end;
  }
  return text;
}

std::vector<std::int64_t> numbers_of(std::string_view version) {
  constexpr std::size_t kMostDigits = 15;
  std::vector<std::int64_t> numbers;
  for (const std::string& part :
       split(version.substr(0, version.find_first_not_of(".0123456789")), "."))
    numbers.push_back(std::stoll(part.substr(0, kMostDigits)));
  return numbers;
}

bool says_unpublished(const std::vector<std::string>& words) {
  return kNotPublished.occurs_in(words) || (!words.empty() && kEndsUnpublished.has(words.back()));
}

bool is_year(std::int64_t number) { return number >= 1970 && number < 2200; }

/// The version that ends one word, as in "v1.2", "jelly-v1.2.0" or "@org/pkg@3.1.1".
std::optional<Version> version_ending(std::string_view word, bool follows_version) {
  word = word.substr(0, word.find_last_not_of(".-_") + 1);
  if (word.find("://") != std::string_view::npos) return std::nullopt;
  for (std::size_t at = 0; at < word.size(); ++at) {
    if (at > 0 && !consists_of(word.substr(at - 1, 1), "@-_/")) continue;
    const bool has_v = word[at] == 'v' || word[at] == 'V';
    const std::string_view number = word.substr(at + (has_v ? 1 : 0));
    const std::size_t digits = std::min(number.find_first_not_of(kDigits), number.size());
    const bool is_dotted =
        digits + 1 < number.size() && number[digits] == '.' && is_digit(number[digits + 1]);
    const bool is_whole = digits == number.size() && digits < 4 && (has_v || follows_version);
    if (digits == 0 || !(is_dotted || is_whole) || number.find('@') != std::string_view::npos)
      continue;
    if (number.ends_with(".x") || number.ends_with(".X")) return std::nullopt;
    const std::string_view end = number.substr(0, number.find('/'));
    return Version{std::string(end), std::string(word.substr(0, at == 0 ? 0 : at - 1))};
  }
  return std::nullopt;
}

bool is_date_word(const std::string& word) {
  return !word.empty() && (is_digit(word.front()) || kCalendarWords.has(word));
}

bool starts_with_date(std::string_view text) {
  text = text.substr(std::min(text.find_first_not_of("[( "), text.size()));
  return text.size() >= 10 && consists_of(text.substr(0, 4), kDigits) && text[4] == '-' &&
         consists_of(text.substr(5, 5), "-0123456789");
}

/// How many words before the version are neither usual there nor a date: the project's name, or
/// the start of a sentence.
std::ptrdiff_t other_words_before(const std::string& text, const Version& version) {
  const std::size_t word = text.find_last_of(" [(", text.find(version.number));
  std::set<std::string> others;
  for (const std::string& each :
       plain_words(text.substr(0, word == std::string::npos ? 0 : word))) {
    if (!kReleaseWords.has(each) && !is_date_word(each) && !version_in(each)) others.insert(each);
  }
  return std::ssize(others);
}

std::string text_after(const std::string& text, const Version& version) {
  return text.substr(text.rfind(version.number) + version.number.size());
}

/// Whether a line without markup is a release's heading, and not a sentence with a number in it.
bool is_bare_heading(const std::string& text, const Version& version) {
  const std::string after = text_after(text, version);
  const std::vector<std::string> words = plain_words(after.substr(0, after.find_first_of("([\";")));
  const bool has_title = trimmed(after).starts_with("- ") || trimmed(after).starts_with("– ");
  const auto others = std::ranges::count_if(words, [](const std::string& word) {
    return !kReleaseWords.has(word) && !is_date_word(word);
  });
  const std::ptrdiff_t before = other_words_before(text, version);
  if (before == 0 && (has_title || says_unpublished(words))) return true;
  const bool has_date = std::ranges::any_of(plain_words(after), is_date_word);
  const std::vector<std::string> all = plain_words(text);
  const bool is_led = kReleaseWords.occurs_in(all) || has_date || is_date_word(all.front());
  const bool is_item = kind_of_verb(all.front()) && !kReleaseWords.has(all.front());
  if (before > 0 && (is_item || text.find(": ") < text.find(version.number))) return false;
  return before <= (is_led ? 2 : 1) && others <= (has_date && before == 0 ? 3 : 0);
}

/// Whether the version is something else's, as in "Python 3.12 support".
bool is_topic(const std::string& text, const Version& version) {
  const std::string after = text_after(text, version);
  const std::vector<std::string> words = plain_words(after);
  return other_words_before(text, version) > 0 && after.size() > 1 && is_small_letter(after[1]) &&
         after[0] == ' ' && !kReleaseWords.occurs_in(words) && !says_unpublished(words) &&
         std::ranges::none_of(words, is_date_word);
}

bool is_published(const std::string& heading, const Version& version,
                  std::span<const std::string_view> below) {
  // R gives a version in development a fourth number, from 9000.
  const std::vector<std::int64_t> numbers = numbers_of(version.number);
  const std::string suffix = lower_case(version.number);
  if ((numbers.size() == 4 && numbers.back() >= 9000) || suffix.find("dev") != std::string::npos ||
      suffix.ends_with("snapshot") || suffix.ends_with("wip") || suffix.ends_with("unreleased"))
    return false;
  const auto says_not = [](std::string_view text) {
    const std::string small = lower_case(text);
    return says_unpublished(plain_words(text)) || small.find("-xx") != std::string::npos ||
           small.find("-??") != std::string::npos || small.find("(dev") != std::string::npos;
  };
  const auto next = std::ranges::find_if(below, [](auto line) { return !trimmed(line).empty(); });
  const bool has_status =
      next != below.end() && next->size() < 40 && !has_bullet(*next) && !next->starts_with('#');
  return !says_not(heading) && !(has_status && says_not(*next));
}

/// Cuts the lines into releases at their headings.
class ReleaseOutline {
 public:
  ReleaseOutline(std::span<const std::string_view> lines, bool takes_bare_lines) : lines_(lines) {
    HeadingFinder finder(lines);
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const std::optional<Heading> heading = finder.at(i);
      if (heading) {
        visit(i, *heading);
      } else if (takes_bare_lines && !finder.is_hidden() && may_be_bare_heading(i)) {
        visit(i, {without_bullet(lines[i]), kBareLevel, 1});
      }
      has_list_ |= has_bullet(lines[i]) && !heading;
    }
    close(lines.size());
  }

  std::vector<ReleaseSection> releases;

 private:
  /// GNU's NEWS files put a star before a heading. Elsewhere a bullet starts an item, unless it has
  /// a version and a list under it.
  [[nodiscard]] bool may_be_bare_heading(std::size_t i) const {
    const std::string_view line = lines_[i];
    if (line.empty() || line.size() > 120 || indentation(line) > 1) return false;
    if (!has_bullet(line)) return true;
    const bool has_sublist = i + 1 < lines_.size() && has_bullet(lines_[i + 1]) &&
                             indentation(lines_[i + 1]) > indentation(line);
    if (has_sublist && version_in(split(without_bullet(line), " ").at(0))) return true;
    constexpr WordSet kOutlineWords(
        "noteworthy changes, changes in, major changes, version, release");
    return line.starts_with("* ") && kOutlineWords.has_at(plain_words(line), 0);
  }

  void visit(std::size_t line, const Heading& heading) {
    const std::string text = visible_text(heading.text.substr(0, kLongestHeading));
    const bool is_bare = heading.level == kBareLevel;
    const bool is_inside = is_open_ && heading.level > level_;
    std::optional<Version> version = version_in(text);
    // "### Upgrading from 1.2" is part of a release, but some tools put a patch on that level.
    if (version && (is_bare || is_inside) && !is_bare_heading(text, *version)) version.reset();
    if (version && (is_topic(text, *version) ||
                    (is_inside && other_words_before(text, *version) > words_before_)))
      version.reset();
    const std::vector<std::string> words = plain_words(text);
    const bool is_boundary =
        !is_inside &&
        (starts_with_date(text) || (!is_bare && words.size() <= 3 && says_unpublished(words)));
    if (!version && !is_boundary) {
      // Some files put "Bug fixes" on the level of the release or above, which does not end it.
      const bool is_above = heading.level < level_ && level_ != kBareLevel;
      if (is_above && !kind_of_heading(words)) close(line);
      return;
    }
    close(line);
    // A heading with only releases under it names their series.
    if (is_inside && !has_list_ && version &&
        numbers_of(version->number) > numbers_of(releases.back().version.number))
      releases.pop_back();
    const std::span<const std::string_view> below = lines_.subspan(line + heading.lines);
    const Version named = version.value_or(Version());
    releases.push_back({named, is_published(text, named, below), below});
    words_before_ = version ? other_words_before(text, named) : 0;
    level_ = heading.level;
    is_open_ = true;
    has_list_ = false;
  }

  void close(std::size_t line) {
    if (!std::exchange(is_open_, false)) return;
    std::span<const std::string_view>& lines = releases.back().lines;
    lines = lines.first(
        static_cast<std::size_t>(std::max<std::ptrdiff_t>(0, lines_.data() + line - lines.data())));
  }

  std::span<const std::string_view> lines_;
  bool is_open_ = false;  ///< The last release has not ended. The fields below describe it.
  int level_ = 0;
  std::ptrdiff_t words_before_ = 0;
  bool has_list_ = false;
};

/// Whether the file grows at its end. Neighbours are compared only if they count in the same way.
bool rises(const std::vector<ReleaseSection>& releases) {
  int balance = 0;
  for (std::size_t i = 1; i < releases.size(); ++i) {
    const std::vector<std::int64_t> above = numbers_of(releases[i - 1].version.number);
    const std::vector<std::int64_t> below = numbers_of(releases[i].version.number);
    if (above.empty() || below.empty() || above == below ||
        releases[i - 1].version.package != releases[i].version.package ||
        is_year(above.front()) != is_year(below.front()))
      continue;
    balance += below > above ? 1 : -1;
  }
  return balance > 0;
}

}  // namespace

std::optional<Version> version_in(std::string_view text) {
  std::optional<Version> found;
  bool may_be_date = false;  // As "2026.03.12" is, unless the heading has no other version.
  std::string previous;
  bool is_range = false;  // "From 3.3 to 3.3a" is about the second.
  bool ends_range = false;
  for (const std::string& word : split(text, " \t()[]{},:;*\"'`")) {
    const std::string small = lower_case(word);
    const std::optional<Version> version =
        version_ending(word, previous == "version" || previous == "release");
    is_range |= small == "from" || small == "between";
    ends_range |= is_range && (small == "to" || small == "and");
    previous = small;
    if (!version || (found && !may_be_date && !ends_range)) continue;
    const std::vector<std::int64_t> numbers = numbers_of(version->number);
    if (numbers.size() == 3 && is_year(numbers[2]) && numbers[0] <= 31 && numbers[1] <= 31 &&
        numbers[1] > 0 && is_digit(word.front()))
      continue;
    const bool is_like_date = numbers.size() == 3 && is_year(numbers[0]);
    if (!found || !is_like_date || ends_range) found = version;
    may_be_date = is_year(numbers_of(found->number).front());
    if (ends_range) break;
  }
  return found;
}

std::vector<ReleaseSection> find_releases(std::span<const std::string_view> lines) {
  std::vector<ReleaseSection> releases = ReleaseOutline(lines, /*takes_bare_lines=*/false).releases;
  const auto has_number = [](const ReleaseSection& release) {
    return !release.version.number.empty();
  };
  if (std::ranges::count_if(releases, has_number) == 0)
    releases = ReleaseOutline(lines, /*takes_bare_lines=*/true).releases;
  if (rises(releases)) std::ranges::reverse(releases);
  return releases;
}

}  // namespace letterstrings
