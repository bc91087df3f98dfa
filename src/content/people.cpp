/// A file is read in one of three ways, by how much it shows of itself. With addresses, counts of
/// commits, or a name or heading such as "Authors", it is a document about people: each line is cut
/// down to the name that it starts with, and a sentence gives only who did something. With only
/// bullets, comments or full names, it is a plain list of people, which loses its markup. Anything
/// else is kept.
#include "content/people.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <iterator>
#include <utility>

#include "base/limits.h"
#include "base/strings.h"
#include "content/addresses.h"
#include "content/markdown.h"
#include "content/words.h"

namespace letterstrings {
namespace {

constexpr WordSet kPeopleWords(
    "author, authors, contributor, contributors, maintainer, maintainers, committers, credits, "
    "special thanks, thanks to, developers, translators, sponsors, backers, supporters, donors, "
    "name, names");
constexpr WordSet kHeadingWords(
    "core, team, lead, leads, original, current, former, past, previous, other, others, all, our, "
    "the, list, of, and, project, individual, corporate, special, thanks, to, full, emeritus, "
    "active, code, contributions, documentation, translations, patches, people, members, "
    "copyright, license");
/// A text with one of these is a sentence.
constexpr WordSet kSentenceWords(
    "the, and, of, by, for, is, was, are, were, to, with, in, this, that, has, have, from, on, "
    "see, it, we, you, who, also, or, as, at, if, not, please, many, some, thanks, written, wrote, "
    "added, fixed, support, fixes, file, files, since, version, these, all, variables, manual, "
    "coding, any, license, software");
constexpr WordSet kWork(
    "implemented, developed, designed, maintained, maintains, contributed, ported, improved, "
    "created, helped, assisted, provided, wrote, rewrote, invented, modified");
constexpr WordSet kSuffixes("jr, sr, ii, iii, inc, ltd, llc");
/// In "Maintainer: Ann Lee" a person follows the colon, and in "License: MIT" none does.
constexpr WordSet kFields(
    "license, licence, program, homepage, download, repository, website, url, email, e-mail, bug, "
    "bugs, reports, list, note, web, phone, version, description");

bool is_comment(std::string_view line) {
  return line.starts_with("//") || line.starts_with("<!--") || line.starts_with(".. ") ||
         line.starts_with(':') ||
         (line.starts_with('#') && (line.size() == 1 || consists_of(line.substr(1, 1), " \t#")));
}

bool is_heading_of_people(std::string_view line) {
  const std::vector<std::string> words = plain_words(line);
  return kPeopleWords.occurs_in(words) && std::ranges::all_of(words, [](const std::string& word) {
           return kPeopleWords.has(word) || kHeadingWords.has(word);
         });
}

/// Without the count of commits that `git shortlog -s` puts first.
std::string_view without_count(std::string_view line) {
  const std::size_t end = line.find_first_not_of(kDigits);
  const bool is_count = end > 0 && end != std::string_view::npos &&
                        (line[end] == '\t' || line.substr(end).starts_with("  "));
  return is_count ? trimmed(line.substr(end)) : line;
}

/// A list of people may be trusted with particles that in a changelog are mostly other words.
bool is_particle(std::string_view word) {
  constexpr WordSet kRareParticles("vd, vdr, du, y, i, ten");
  return kNameParticles.has(word) || kRareParticles.has(word);
}

/// As `starts_like_name`, but the word may be a nickname in quotes.
bool may_start_name(std::string_view word) {
  return starts_like_name(word.substr(std::min(word.find_first_not_of("\"'"), word.size())));
}

/// A dot after one or two letters belongs to an initial or a title, as do those in "J.R.R.".
bool closes_sentence(const std::string& word) {
  constexpr WordSet kTitles("prof., mrs., rev., ing., dipl.");
  return word.size() > 3 && word.find('.') == word.size() - 1 && !kTitles.has(word);
}

/// Whether the text is two to five words with capitals, such as "Bo van Dam".
bool is_full_name(std::string_view text) {
  const std::vector<std::string> words = split(text, " ");
  return words.size() >= 2 && words.size() <= 5 && may_start_name(words.front()) &&
         may_start_name(words.back()) &&
         std::ranges::all_of(words,
                             [](const std::string& word) {
                               return is_particle(word) ||
                                      (may_start_name(word) && !kSentenceWords.has(word));
                             }) &&
         std::none_of(words.begin(), words.end() - 1, closes_sentence);
}

/// Whether it starts as "Implemented the parser" does.
bool tells_of_work(const std::vector<std::string>& words) {
  constexpr WordSet kOfRights("assigns, copyright");
  return kWork.has_at(words, 0) || kOfRights.has_at(words, 0);
}

/// Whether the text could be what somebody calls themselves, as "jens persson" or "x42" could.
bool may_be_name(std::string_view text) {
  const std::vector<std::string> words = plain_words(text);
  const bool has_letter =
      std::ranges::any_of(text, [](char c) { return is_letter(c) || !is_ascii(c); });
  return is_full_name(text) ||
         (has_letter && words.size() <= 3 && !kSentenceWords.occurs_in(words) &&
          text.find_first_of("/=$") == std::string_view::npos);
}

/// The text of a line of Markdown or HTML, without its bullet, pictures and the targets of links.
std::string without_markdown(std::string_view line) {
  // The table that the all-contributors tool writes.
  if (const std::size_t bold = line.find("<b>");
      line.starts_with("<t") && bold != std::string_view::npos)
    return std::string(line.substr(bold + 3, line.find("</b>") - bold - 3));
  line = without_count(without_bullet(line));
  const bool has_markup =
      line.find("](") != std::string_view::npos || line.starts_with('*') || line.starts_with("<a ");
  if (line.starts_with('`')) return std::string(line.substr(1, line.find('`', 1) - 1));
  if (!has_markup) return std::string(line);
  const std::vector<MarkdownBlock> blocks = read_markdown(line);
  return blocks.empty() ? "" : blocks.front().text();
}

/// Where the name that starts `text` ends.
std::size_t end_of_name(std::string_view text) {
  constexpr std::array<std::string_view, 12> kEnds = {"<",   "(",  " [", " - ", " -- ",  " – ",
                                                      " — ", "\t", "  ", ": ",  " http", " `"};
  std::size_t end = std::min(
      {text.size(), text.find_first_of(";|"), text.find(" @"), text.find_last_not_of(':') + 1});
  for (const std::string_view mark : kEnds) end = std::min(end, text.find(mark));
  if (const auto address = find_address(text))
    end = std::min(end, static_cast<std::size_t>(address->data() - text.data()));
  for (std::size_t at = text.find_first_of(",."); at < end; at = text.find_first_of(",.", at + 1)) {
    const std::vector<std::string> before = plain_words(text.substr(0, at));
    const std::vector<std::string> after =
        plain_words(text.substr(at, std::min<std::size_t>(end - at, 80)));
    if (before.empty()) return at;
    // A comma stays in "Lee, Ann" and "Acme, Inc.", and a dot in "Ann B. Lee".
    const bool is_inside =
        text[at] == ','
            ? text.substr(at).starts_with(", ") && !after.empty() &&
                  (kSuffixes.has(after[0]) ||
                   (before.size() == 1 &&
                    (after.size() == 1 || is_full_name(text.substr(at + 1, end - at - 1)))))
            : (at + 1 < text.size() && text[at + 1] != ' ') || before.back().size() <= 2 ||
                  is_particle(before.back()) || kSuffixes.has(before.back()) ||
                  before.back().find('.') != std::string::npos;
    constexpr std::size_t kMostWords = 8;
    if (!is_inside || before.size() > kMostWords) return at;
  }
  return end;
}

/// The longest full name that starts or ends a sentence's words.
std::string full_name_at(std::string_view text, bool at_end) {
  const std::vector<std::string> words = split(text, " ");
  for (std::size_t count = std::min<std::size_t>(words.size(), 4); count >= 2; --count) {
    const std::string name =
        joined(at_end ? std::span(words).last(count) : std::span(words).first(count), " ");
    // "XZ Utils" is what the sentence is about.
    if (is_full_name(name) && std::ranges::none_of(split(name, " -"), is_acronym)) return name;
  }
  return "";
}

/// Without a field's name or a copyright notice before the person.
std::string_view without_lead(std::string_view text) {
  if (lower_case(text.substr(0, 10)) == "copyright ") {
    text.remove_prefix(10);
    for (const std::string_view sign : {"(c)", "(C)", "©"})
      text.remove_prefix(text.starts_with(sign) ? sign.size() : 0);
    const std::size_t years = text.substr(0, text.find_first_not_of("0123456789-, ")).rfind(' ');
    text.remove_prefix(years + 1);
  }
  const std::size_t colon = text.find(": ");
  if (colon == std::string_view::npos || colon > end_of_name(text)) return text;
  const std::vector<std::string> field = plain_words(text.substr(0, colon));
  if (kFields.occurs_in(field)) return "";
  const std::string_view value = trimmed(text.substr(colon + 1));
  // A small word before a colon is a part of the project.
  if (field.size() == 1 && is_small_letter(text.front()))
    return value.starts_with('[') ? "" : value;
  const bool is_role = kPeopleWords.occurs_in(field) || !is_full_name(text.substr(0, colon));
  return is_role && is_full_name(trimmed(value.substr(0, end_of_name(value)))) ? value : text;
}

/// "Ann Lee" for "Ann (annie) Lee".
std::string without_nickname(std::string_view text) {
  const std::size_t space = text.find(' ');
  const std::size_t close = text.find(") ");
  const bool has_one = close != std::string_view::npos && space < close && text[space + 1] == '(' &&
                       may_start_name(text.substr(close + 2)) &&
                       !find_address(text.substr(0, close));
  return has_one ? std::string(text.substr(0, space)).append(text.substr(close + 1))
                 : std::string(text);
}

std::string with_commas_only(const std::string& names) {
  return replaced(replaced(names, " and ", ","), " & ", ",");
}

/// The people in "Ann Lee, Bo Dam and Cy Fu". In "Ann Lee, Acme Labs", the second is her employer.
std::vector<std::string> several_names(std::string_view text) {
  const std::string list(text.substr(0, std::min(text.find(" - "), text.find_first_of("(<"))));
  const std::string with_commas = with_commas_only(list);
  std::vector<std::string> names =
      split(with_commas.substr(0, with_commas.find_last_not_of(". ") + 1), ",");
  const bool is_list = names.size() > (with_commas == list && !list.ends_with(',') ? 2U : 1U);
  if (!is_list || !std::ranges::all_of(names, is_full_name) || find_address(list)) names.clear();
  return names;
}

/// The people after the first in "Ann Lee <ann@example.org> and Bo Dam <bo@example.org>".
std::vector<std::string> later_names(std::string_view text) {
  std::vector<std::string> names;
  for (const std::string& part : split(text.substr(std::min(text.find('>'), text.size())), ">")) {
    const std::size_t open = part.find('<');
    if (open != std::string::npos && find_address(std::string_view(part).substr(open)))
      names.push_back(
          full_name_at(trimmed(std::string_view(part).substr(0, open)), /*at_end=*/true));
  }
  return names;
}

/// The people in a paragraph of prose. A run of names counts if it opens a sentence about their
/// work, as in "Ann Lee and Bo Dam wrote the port", or follows "by" or "help from".
std::vector<std::string> people_in_prose(std::string_view paragraph) {
  constexpr WordSet kFollowsWorker("did, also, added, fixed");
  constexpr WordSet kHelp("contributions, help, patches, assistance");
  // Without a full stop, the lines may be a list, whose names would run into each other.
  const bool is_prose = trimmed(paragraph).ends_with('.');
  const std::vector<std::string> words = split(paragraph, " \t");
  std::vector<std::string> names;
  for (std::size_t first = 0, end = 0; first < words.size();
       first = end = std::max(end, first + 1)) {
    const auto goes_on = [&] {
      return end < words.size() && (end == first || !closes_sentence(words[end - 1])) &&
             (may_start_name(words[end]) || is_particle(words[end]) || words[end] == "and" ||
              words[end] == "&");
    };
    while (goes_on()) ++end;
    const bool are_workers = (first == 0 || words[first - 1].ends_with('.')) &&
                             end < words.size() &&
                             (kWork.has(words[end]) || kFollowsWorker.has(words[end])) &&
                             is_small_letter(words[end].front());
    const bool are_credited =
        is_prose && first >= 2 &&
        (words[first - 1] == "by" || (words[first - 1] == "from" && kHelp.has(words[first - 2])));
    if (end == first || (!are_workers && !are_credited)) continue;
    std::string run = joined(std::span(words).subspan(first, end - first), " ");
    if (closes_sentence(words[end - 1])) run.pop_back();
    for (const std::string& name : split(with_commas_only(run + ' '), ",;")) {
      // "XZ Utils" is a program, but the letters after "Ann Lee OBE" are hers.
      const std::string plain = full_name_at(name, /*at_end=*/false);
      if (plain == name || (!plain.empty() && is_acronym(name.substr(plain.size() + 1))))
        names.push_back(name);
    }
  }
  return names;
}

/// Goes through a document about people, a line at a time.
class PeopleFinder {
 public:
  /// The names on this line. `next` is the line after it.
  std::vector<std::string> names_on(std::string_view line, std::string_view next) {
    const std::string_view written = trimmed(line);
    if (written.starts_with("-----BEGIN") || written.starts_with("-----END"))
      is_in_key_ = written[5] == 'B';
    const bool is_heading = (is_rule(next) && !has_bullet(line) && !find_address(line)) ||
                            is_heading_of_people(written) ||
                            lower_case(written).starts_with("authors of ") ||
                            (is_first_ && indentation(line) > 8);
    is_first_ &= written.empty();
    if (written.empty() || is_in_key_ || is_rule(written) || is_comment(written) || is_heading) {
      // Markdown may have an empty line between a name and the list under it.
      const bool may_go_on =
          written.empty() && last_ == Last::kName && has_bullet(next) && is_bulleted_;
      if (!may_go_on) last_ = Last::kNothing;
      return {};
    }
    const std::string text = without_nickname(without_lead(without_markdown(written)));
    const bool has_address = find_address(text).has_value();
    const bool is_listed = has_bullet(line) || without_count(written) != written;
    std::vector<std::string> several = several_names(text);
    // A name alone on its line is never passed over, lest one odd line hide all that follow.
    const bool is_alone =
        is_full_name(trimmed(text.substr(0, text.find(" (")))) && !text.ends_with('.');
    // An indented line under a name says what that person did.
    const bool goes_on =
        !is_alone && several.empty() &&
        (last_ == Last::kSentence || (last_ == Last::kName && indentation(line) > indentation_));
    if (!has_address && tells_of_work(plain_words(text))) return {};
    if (goes_on && !has_address && (!is_listed || last_ == Last::kName)) return {};
    indentation_ = indentation(line);
    is_bulleted_ = has_bullet(line);
    last_ = Last::kName;
    if (!several.empty()) return several;
    const std::string name = name_in(text, has_address || is_listed);
    // A line that goes on to say what the person did is no heading, whatever is under it.
    const bool tells_more = is_full_name(name) && text.size() > name.size() + 1;
    const bool is_over_others = !has_address && !tells_more &&
                                name.find(' ') != std::string::npos && !trimmed(next).empty() &&
                                (indentation(next) > indentation(line) ||
                                 (next.starts_with("** ") && !line.starts_with("** ")));
    const bool is_label = written.ends_with(':') || is_over_others;
    if (is_label) last_ = Last::kNothing;
    std::vector<std::string> names = later_names(text);
    if (!is_label || is_full_name(name)) names.insert(names.begin(), name);
    return names;
  }

 private:
  enum class Last { kNothing, kName, kSentence };

  std::string name_in(std::string_view text, bool is_entry) {
    const std::size_t end = end_of_name(text);
    const std::string_view head = trimmed(text.substr(0, end));
    const std::string_view rest = text.substr(end);
    // The name may be in a second column, or in brackets after the address.
    if (!is_full_name(head) && (head.empty() || rest.starts_with("  ") || rest.starts_with('\t'))) {
      const std::string later = with_addresses_as(rest, "");
      const std::string_view from = std::string_view(later).substr(
          std::min(later.find_first_not_of(" \t<>(),;|"), later.size()));
      const std::string_view second =
          trimmed(from.substr(0, std::min(end_of_name(from), from.find(')'))));
      if (is_full_name(second)) return std::string(second);
    }
    const bool runs_on = !is_entry && (rest.starts_with('.') || rest.starts_with(','));
    const bool is_long = plain_words(text).size() > 4;
    if (runs_on && is_long) last_ = Last::kSentence;
    if (runs_on ? is_full_name(head) : may_be_name(head)) return std::string(head);
    const std::string before_address =
        find_address(rest) ? full_name_at(head, /*at_end=*/true) : "";
    const std::string name =
        before_address.empty() ? full_name_at(head, /*at_end=*/false) : before_address;
    if (head.empty()) return "";
    // An entry such as "Bank of America" has a sentence's word in it.
    const bool is_short = is_entry && plain_words(head).size() <= 5;
    if (is_short && name.empty() && may_start_name(head) &&
        may_start_name(head.substr(head.rfind(' ') + 1)))
      return std::string(head);
    if (!is_short && is_long) last_ = Last::kSentence;
    return name;
  }

  Last last_ = Last::kNothing;  ///< What the line before was.
  int indentation_ = 0;         ///< Of the last line with a name.
  bool is_bulleted_ = false;    ///< That line, too.
  bool is_first_ = true;        ///< A first line that is centred is a title.
  bool is_in_key_ = false;      ///< Some maintainers publish their PGP key here.
};

enum class Form { kAnything, kPlainPeople, kDocument };

Form form_of(const std::vector<std::string_view>& lines, const std::string& source) {
  constexpr WordSet kFileNames("authors, contributors, maintainers, credits");
  const std::string name = std::filesystem::path(source).stem().string();
  std::ptrdiff_t all = 0;
  std::ptrdiff_t certain = 0;
  std::ptrdiff_t likely = 0;
  bool is_headed = false;
  bool is_marked = false;
  for (const std::string_view written : lines) {
    const std::string_view line = trimmed(written);
    if (line.empty()) continue;
    is_headed |= all == 0 && is_heading_of_people(line);
    if (all == 0 && lower_case(line).starts_with("authors of ")) return Form::kDocument;
    is_marked |= is_comment(line) || is_bot(without_bullet(line));
    if (is_comment(line)) continue;
    ++all;
    const std::string_view entry = without_bullet(line);
    certain += find_address(line) || without_count(line) != line ||
                       line.find("](http") != std::string_view::npos || line.starts_with("<td")
                   ? 1
                   : 0;
    likely +=
        is_full_name(entry) || entry.starts_with('@') || (entry != line && may_start_name(entry))
            ? 1
            : 0;
  }
  if (5 * certain >= all || certain >= 3 || kFileNames.has(name) || name == "THANKS")
    return Form::kDocument;
  return is_headed || is_marked || 2 * likely > all ? Form::kPlainPeople : Form::kAnything;
}

}  // namespace

std::string without_address(std::string_view text) {
  if (!find_address(text)) return std::string(text);
  std::string rest = with_addresses_as(text, "");
  for (const std::string_view brackets : {"<>", "()", "[]"}) rest = replaced(rest, brackets, "");
  return joined(split(rest.substr(0, rest.find_last_not_of(" \t,;:-") + 1), " "), " ");
}

Listing read_lines_of_list(std::string_view text, const std::string& source) {
  std::vector<std::string_view> lines = lines_of(text);
  // No name is found beyond this, and a longer entry is refused.
  for (std::string_view& line : lines)
    line = line.substr(0, line.size() - trimmed(line).size() + 10UL * limits::kEntryBytes);
  const Form form = form_of(lines, source);
  Listing listing{.is_of_people = form != Form::kAnything};
  PeopleFinder finder;
  std::string paragraph;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = trimmed(lines[i]);
    const std::string_view next = i + 1 < lines.size() ? lines[i + 1] : "";
    std::vector<std::string> entries;
    if (form == Form::kDocument) {
      entries = finder.names_on(lines[i], next);
      if (!is_comment(line)) paragraph.append(" ").append(line);
      if (trimmed(next).empty())
        std::ranges::move(people_in_prose(std::exchange(paragraph, {})),
                          std::back_inserter(entries));
    } else if (form == Form::kAnything) {
      entries = {without_address(line)};
    } else if (!is_comment(line) && !is_rule(line) && !is_heading_of_people(line)) {
      entries = {without_address(without_markdown(line))};
    }
    for (std::string& entry : entries) {
      if (!entry.empty())
        listing.entries.push_back({std::move(entry), {source, static_cast<int>(i) + 1}});
    }
  }
  return listing;
}

}  // namespace letterstrings
