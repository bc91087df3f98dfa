#include "text/font_files.h"

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <freetype/ftmodapi.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <tuple>
#include <vector>

#include "base/limits.h"
#include "base/owned.h"
#include "base/strings.h"
#include "base/typed.h"

namespace letterstrings {
namespace {

/// FreeType, with no block of memory larger than a font may be. A packed font cannot then grow past
/// the limit, whatever its header says.
class Unpacker {
 public:
  Unpacker() {
    FT_Library library = nullptr;
    if (FT_New_Library(&memory_, &library) != 0) throw std::bad_alloc();
    library_.reset(library);
    FT_Add_Default_Modules(library);
  }
  Unpacker(const Unpacker&) = delete;
  Unpacker& operator=(const Unpacker&) = delete;
  ~Unpacker() = default;

  /// It lives as long as this does.
  FT_Face open(std::string_view bytes, int index, const Place& place) {
    FT_Face face = nullptr;
    const FT_Error error =
        FT_New_Memory_Face(library_.get(), reinterpret_cast<const FT_Byte*>(bytes.data()),
                           std::ssize(bytes), index, &face);
    if (too_large_)
      refuse(place, "unpacked, the font is over the limit of {} MB", limits::kFontMegabytes);
    if (error != 0 || !FT_IS_SFNT(face))
      refuse(place,
             "the font file is cut short, damaged or not a font; use a TTF, OTF, TTC, WOFF or "
             "WOFF2 file");
    return face;
  }

 private:
  static void* resize(FT_Memory memory, FT_Long /*before*/, FT_Long size, void* block) {
    bool& too_large = static_cast<Unpacker*>(memory->user)->too_large_;
    too_large = too_large || size > FT_Long{limits::kFontMegabytes} << 20;
    return too_large ? nullptr : std::realloc(block, size);
  }

  bool too_large_ = false;
  FT_MemoryRec_ memory_{
      this, [](FT_Memory memory, FT_Long size) { return resize(memory, 0, size, nullptr); },
      [](FT_Memory, void* block) { std::free(block); }, resize};
  std::unique_ptr<FT_LibraryRec_, FT_Error (*)(FT_Library)> library_{nullptr, FT_Done_Library};
};

bool has_table(FT_Face face, FT_ULong tag) {
  FT_ULong size = 0;
  return FT_Load_Sfnt_Table(face, tag, 0, nullptr, &size) == 0;
}

}  // namespace

PlainFont unpack_font(std::string_view bytes, int face, const Place& place) {
  Unpacker unpacker;
  FT_Face opened = unpacker.open(bytes, 0, place);
  if (face >= opened->num_faces)
    refuse(place, "there is no face {}; the font has {}", face + 1,
           counted(opened->num_faces, "face"));
  if (face > 0) opened = unpacker.open(bytes, face, place);
  // FreeType leaves out a table that runs past the end of the file.
  const bool draws = has_table(opened, TTAG_glyf) || has_table(opened, TTAG_CFF) ||
                     has_table(opened, TTAG_CFF2) || has_table(opened, TTAG_CBDT) ||
                     has_table(opened, TTAG_sbix);
  if (!draws || !has_table(opened, TTAG_cmap))
    refuse(place,
           "the font file is cut short, or has no outlines; copy it again, or use an outline font");

  constexpr FT_ULong kWholeFile = 0;
  FT_ULong size = 0;
  FT_Load_Sfnt_Table(opened, kWholeFile, 0, nullptr, &size);
  PlainFont font{std::string(size, '\0'), face};
  FT_Load_Sfnt_Table(opened, kWholeFile, 0, reinterpret_cast<FT_Byte*>(font.bytes.data()), &size);
  if (!font.bytes.starts_with("ttcf"))
    font.face = 0;  // From a WOFF2 collection comes that face alone.
  return font;
}

namespace {

/// One of the names that an installed font goes by.
struct FontName {
  /// Where fonts share a name, the earlier kind has it.
  enum class Kind { kOwn, kFamilyAndStyle, kVariableStyle };

  std::string text;
  Kind kind = Kind::kOwn;
  FontFile file;
  bool unreadable = false;  ///< The font is Type 1, or has only plain bitmaps.
  int oddness = 0;          ///< How far the font is from regular, upright and of normal width.
  int oddness_as_bold = 0;  ///< The same, with bold in place of regular.
};

std::vector<std::string> strings_of(FcPattern* font, const char* property) {
  std::vector<std::string> values;
  FcChar8* value = nullptr;
  while (FcPatternGetString(font, property, static_cast<int>(values.size()), &value) ==
         FcResultMatch)
    values.emplace_back(reinterpret_cast<const char*>(value));
  return values;
}

/// How far a number is from its usual value; 0 if it is a range, as in a variable font.
int away_from(int usual, FcPattern* font, const char* property) {
  int value = usual;
  FcPatternGetInteger(font, property, 0, &value);
  return std::abs(value - usual);
}

bool has_flag(FcPattern* font, const char* property) {
  FcBool value = FcFalse;
  FcPatternGetBool(font, property, 0, &value);
  return value != FcFalse;
}

bool is_readable(FcPattern* font) {
  const auto is_open_type = [](const std::string& format) {
    return format == "TrueType" || format == "CFF";
  };
  return std::ranges::any_of(strings_of(font, FC_FONTFORMAT), is_open_type) &&
         (has_flag(font, FC_OUTLINE) || has_flag(font, FC_COLOR));
}

/// `is_variable` says that the font is one style of a variable font.
void add_names(FcPattern* font, const FontFile& file, bool is_variable,
               std::vector<FontName>& names) {
  const int distortion = 10 * away_from(FC_SLANT_ROMAN, font, FC_SLANT) +
                         10 * away_from(FC_WIDTH_NORMAL, font, FC_WIDTH);
  FontName name{.file = file,
                .unreadable = !is_readable(font),
                .oddness = distortion + away_from(FC_WEIGHT_REGULAR, font, FC_WEIGHT),
                .oddness_as_bold = distortion + away_from(FC_WEIGHT_BOLD, font, FC_WEIGHT)};
  const auto add = [&](const std::string& text) { names.emplace_back(name).text = text; };
  FaceIndex index = FaceIndex::unpacked(file.face);
  // A named style repeats the names of its whole font, which has the first claim to them.
  if (index.style != 0) name.kind = FontName::Kind::kVariableStyle;
  for (const char* property : {FC_FAMILY, FC_FULLNAME, FC_POSTSCRIPT_NAME})
    std::ranges::for_each(strings_of(font, property), add);

  if (is_variable && index.style == 0) index.style = FaceIndex::kDefaultStyle;
  name.file.face = index.packed();
  name.kind = is_variable ? FontName::Kind::kVariableStyle : FontName::Kind::kFamilyAndStyle;
  // The lists run in step, as in "Noto Sans, Noto Sans Light" and "Light, Regular".
  const std::vector<std::string> families = strings_of(font, FC_FAMILY);
  const std::vector<std::string> styles = strings_of(font, FC_STYLE);
  for (std::size_t i = 0; i < families.size() && !styles.empty(); ++i) {
    const std::string& style = styles[std::min(i, styles.size() - 1)];
    add(families[i] + ' ' + style);
    add(replaced(families[i] + '-' + style, " ", ""));
  }
}

/// The best claim to a name comes first, in an order that does not depend on fontconfig's.
std::vector<FontName> list_names() {
  const Owned<FcConfig> config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
  const FcFontSet* all = config ? FcConfigGetFonts(config.get(), FcSetSystem) : nullptr;
  if (all == nullptr) return {};
  const std::span fonts(all->fonts, all->nfont);
  // fontconfig lists each style of a variable font, and then marks one entry for the whole font.
  std::set<std::string> variable_files;
  for (FcPattern* font : fonts) {
    for (const std::string& path : strings_of(font, FC_FILE)) {
      if (has_flag(font, FC_VARIABLE)) variable_files.insert(path);
    }
  }
  std::vector<FontName> names;
  for (FcPattern* font : fonts) {
    for (const std::string& path : strings_of(font, FC_FILE))
      add_names(font, {path, away_from(0, font, FC_INDEX)}, variable_files.contains(path), names);
  }
  std::ranges::sort(names, {}, [](const FontName& name) {
    return std::tie(name.unreadable, name.kind, name.oddness, name.file.path, name.file.face,
                    name.text);
  });
  return names;
}

std::string squeezed(std::string_view name) { return replaced(lower_case(name), " ", ""); }

std::vector<FontName> named(const std::vector<FontName>& all, std::string_view name) {
  std::vector<FontName> found;
  std::ranges::copy_if(
      all, std::back_inserter(found),
      [wanted = squeezed(name)](const FontName& each) { return squeezed(each.text) == wanted; });
  return found;
}

/// If all but the name's last word is a family, this lists its styles.
void refuse_missing_style(const std::vector<FontName>& all, std::string_view name,
                          const Place& place) {
  const std::vector<FontName> family = named(all, name.substr(0, name.rfind(' ')));
  std::set<std::string> styles;
  for (const FontName& each : all) {
    if (family.empty() || each.unreadable || !each.text.starts_with(family.front().text + ' '))
      continue;
    if (std::ranges::any_of(family,
                            [&](const FontName& own) { return own.file.path == each.file.path; }))
      styles.insert(each.text.substr(family.front().text.size() + 1));
  }
  if (styles.empty()) return;
  refuse(place, "no installed font is {}; the styles of {} are: {}", in_quotes(name),
         family.front().text, joined(std::vector(styles.begin(), styles.end()), ", "));
}

}  // namespace

FontFile installed_font(std::string_view name, bool prefers_bold, const Place& place) {
  static const std::vector<FontName> all = list_names();
  const std::vector<FontName> names = named(all, name);
  const auto found = std::ranges::min_element(names, {}, [&](const FontName& each) {
    return std::tuple(each.unreadable, each.kind,
                      prefers_bold ? each.oddness_as_bold : each.oddness);
  });
  if (found != names.end() && !found->unreadable) return found->file;
  if (found != names.end()) {
    refuse(place,
           "{} is installed only as a Type 1 or bitmap font, {}; use a TTF or OTF form of it",
           in_quotes(name), found->file.path.string());
  }
  refuse_missing_style(all, name, place);
  std::map<std::string, std::string> known;  // By its lower case.
  for (const FontName& other : all) {
    if (!other.unreadable) known.try_emplace(lower_case(other.text), other.text);
  }
  std::vector<std::string> keys;
  keys.reserve(known.size());
  for (const auto& [key, spelling] : known) keys.push_back(key);
  const std::optional<std::string> nearest = nearest_name(name, keys);
  refuse(place, "there is no file {}, and no installed font of that name; {}", in_quotes(name),
         nearest ? fmt::format("did you mean {}?", in_quotes(known.at(*nearest)))
                 : "\"fc-list : family\" lists them");
}

}  // namespace letterstrings
