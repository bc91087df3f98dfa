#include "text/unicode.h"

#include <unicode/brkiter.h>
#include <unicode/normalizer2.h>
#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/utext.h>

#include "base/error.h"
#include "base/strings.h"

namespace letterstrings {
namespace {

void check(UErrorCode status) {
  if (U_FAILURE(status)) fail({}, "ICU failed: {}", u_errorName(status));
}

icu::UnicodeString from_utf8(std::string_view text) {
  return icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
}

UChar32 first_code_point(std::string_view text) { return from_utf8(text.substr(0, 4)).char32At(0); }

/// Unicode lets a line end between any two Korean syllables, but headings keep their words whole.
bool splits_korean_word(std::string_view before, std::string_view after) {
  const icu::UnicodeString units = from_utf8(before);
  const UChar32 last = units.char32At(units.length() - 1);
  std::string end;
  icu::UnicodeString(last).toUTF8String(end);
  return (is_hangul(end) || is_hangul(after)) && !is_blank(end) &&
         u_hasBinaryProperty(last, UCHAR_DASH) == 0;
}

}  // namespace

struct Segments::State {
  std::string_view text;
  icu::LocalUTextPointer source;
  std::unique_ptr<icu::BreakIterator> breaks;
  std::int32_t start = 0;
};

Segments::Segments(std::string_view text, Unit unit) : state_(std::make_unique<State>()) {
  UErrorCode status = U_ZERO_ERROR;
  state_->text = text;
  state_->source.adoptInstead(utext_openUTF8(nullptr, text.data(), std::ssize(text), &status));
  const icu::Locale& root = icu::Locale::getRoot();
  state_->breaks.reset(
      unit == Unit::kGrapheme         ? icu::BreakIterator::createCharacterInstance(root, status)
      : unit == Unit::kDictionaryWord ? icu::BreakIterator::createWordInstance(root, status)
                                      : icu::BreakIterator::createLineInstance(root, status));
  check(status);
  state_->breaks->setText(state_->source.getAlias(), status);
  check(status);
}

Segments::~Segments() = default;

std::optional<std::string_view> Segments::next() {
  const std::int32_t end = state_->breaks->next();
  if (end == icu::BreakIterator::DONE) return std::nullopt;
  const std::int32_t start = std::exchange(state_->start, end);
  return state_->text.substr(start, end - start);
}

std::vector<std::string_view> unbreakable_words(std::string_view text) {
  std::vector<std::string_view> words;
  std::vector<std::string_view> syllables;
  const auto end_word = [&] {
    if (std::ssize(syllables) > kLongestKoreanWord) {
      words.insert(words.end(), syllables.begin(), syllables.end());
    } else if (!syllables.empty()) {
      words.emplace_back(syllables.front().data(),
                         syllables.back().data() + syllables.back().size());
    }
    syllables.clear();
  };
  Segments segments(text, Segments::Unit::kUnbreakableWord);
  while (const auto segment = segments.next()) {
    if (!syllables.empty() && !splits_korean_word(syllables.back(), *segment)) end_word();
    syllables.push_back(*segment);
  }
  end_word();
  return words;
}

std::vector<std::size_t> dictionary_word_starts(std::string_view text) {
  std::vector<std::size_t> starts;
  Segments words(text, Segments::Unit::kDictionaryWord);
  while (const auto word = words.next()) starts.push_back(word->data() - text.data());
  return starts;
}

std::string as_plain_text(std::string_view text) {
  return replaced(with_plain_line_breaks(without_terminal_codes(text)), "\u00a0", " ");
}

std::string with_plain_line_breaks(std::string text) {
  for (const std::string_view line_break :
       {"\r\n", "\r", "\v", "\f", "\xc2\x85", "\u2028", "\u2029"})
    text = replaced(std::move(text), line_break, "\n");
  return text;
}

std::string composed(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = icu::Normalizer2::getNFCInstance(status);
  check(status);
  std::string result;
  normalizer->normalize(from_utf8(text), status).toUTF8String(result);
  check(status);
  return result;
}

std::string caseless(std::string_view text) {
  std::string folded;
  from_utf8(text).foldCase().toUTF8String(folded);
  return composed(folded);
}

std::u16string to_utf16(std::string_view text) {
  const icu::UnicodeString wide = from_utf8(text);
  return {wide.getBuffer(), static_cast<std::size_t>(wide.length())};
}

GraphemeClass classify(std::string_view grapheme) {
  const UChar32 c = first_code_point(grapheme);
  if (u_isUWhiteSpace(c)) return GraphemeClass::kSpace;
  if (u_charType(c) == U_CONTROL_CHAR ||
      u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT)) {
    return GraphemeClass::kInvisible;
  }
  const std::int32_t width = u_getIntPropertyValue(c, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? GraphemeClass::kWide
                                                       : GraphemeClass::kNarrow;
}

bool is_blank(std::string_view grapheme) {
  const GraphemeClass kind = classify(grapheme);
  return kind == GraphemeClass::kSpace || kind == GraphemeClass::kInvisible;
}

bool forbids_break(std::string_view grapheme) {
  return u_getIntPropertyValue(first_code_point(grapheme), UCHAR_LINE_BREAK) == U_LB_GLUE;
}

bool is_hangul(std::string_view grapheme) { return script_of(grapheme) == USCRIPT_HANGUL; }

bool is_emoji(std::string_view grapheme) {
  constexpr std::string_view kAsText = "\ufe0e";
  constexpr std::string_view kAsEmoji = "\ufe0f";
  if (grapheme.size() == 1 || grapheme.ends_with(kAsText)) return false;
  const icu::UnicodeString units = from_utf8(grapheme);
  if (u_hasBinaryProperty(units.char32At(0), UCHAR_EMOJI) == 0) return false;
  bool pictured = grapheme.find(kAsEmoji) != std::string_view::npos;
  for (std::int32_t i = 0; i < units.length(); i = units.moveIndex32(i, 1))
    pictured = pictured || u_hasBinaryProperty(units.char32At(i), UCHAR_EMOJI_PRESENTATION) != 0;
  return pictured;
}

std::string emoji_named(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  const UChar32 c = u_charFromName(U_UNICODE_CHAR_NAME, name.c_str(), &status);
  std::string emoji;
  if (U_FAILURE(status) != 0 || c < 0x80 || u_hasBinaryProperty(c, UCHAR_EMOJI) == 0) return emoji;
  icu::UnicodeString(c).toUTF8String(emoji);
  return is_emoji(emoji) ? emoji : emoji + "\ufe0f";
}

std::optional<int> script_of(std::string_view grapheme) {
  const std::int32_t script = u_getIntPropertyValue(first_code_point(grapheme), UCHAR_SCRIPT);
  if (script == USCRIPT_COMMON || script == USCRIPT_INHERITED) return std::nullopt;
  return script;
}

std::string describe_grapheme(std::string_view grapheme) {
  return fmt::format("{} (U+{:04X})", in_quotes(grapheme), first_code_point(grapheme));
}

ParagraphLevels bidi_levels(std::string_view paragraph) {
  if (paragraph.empty()) return {};
  const icu::UnicodeString units = from_utf8(paragraph);
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUBiDiPointer bidi(ubidi_open());
  ubidi_setPara(bidi.getAlias(), units.getBuffer(), units.length(), UBIDI_DEFAULT_LTR, nullptr,
                &status);
  const UBiDiLevel* of_unit = ubidi_getLevels(bidi.getAlias(), &status);
  check(status);
  ParagraphLevels levels{.base = ubidi_getParaLevel(bidi.getAlias())};
  for (std::int32_t i = 0; i < units.length(); i = units.moveIndex32(i, 1))
    levels.of_byte.insert(levels.of_byte.end(), U8_LENGTH(units.char32At(i)), of_unit[i]);
  return levels;
}

std::string mirror_of(std::string_view grapheme) {
  icu::UnicodeString units = from_utf8(grapheme);
  const UChar32 first = units.char32At(0);
  std::string mirror;
  return units.replace(0, U16_LENGTH(first), u_charMirror(first)).toUTF8String(mirror);
}

std::vector<int> visual_order(const std::vector<BidiLevel>& levels) {
  std::vector<int> order(levels.size());
  ubidi_reorderVisual(levels.data(), static_cast<std::int32_t>(levels.size()), order.data());
  return order;
}

}  // namespace letterstrings
