#include "text/system_fonts.h"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <tuple>
#include <vector>

#include "base/owned.h"
#include "base/strings.h"
#include "base/typed.h"
#include "text/font_file.h"

namespace letterstrings {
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
  FontName name{.file = file,
                .unreadable = !is_readable(font),
                .oddness = away_from(FC_WEIGHT_REGULAR, font, FC_WEIGHT) +
                           10 * away_from(FC_SLANT_ROMAN, font, FC_SLANT) +
                           10 * away_from(FC_WIDTH_NORMAL, font, FC_WIDTH)};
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

}  // namespace

FontFile installed_font(std::string_view name, const Place& place) {
  static const std::vector<FontName> names = list_names();
  const auto found = std::ranges::find(names, squeezed(name),
                                       [](const FontName& other) { return squeezed(other.text); });
  if (found != names.end() && !found->unreadable) return found->file;
  if (found != names.end()) {
    refuse(place,
           "{} is installed only as a Type 1 or bitmap font, {}; use a TTF or OTF form of it",
           in_quotes(name), found->file.path.string());
  }
  std::map<std::string, std::string> known;  // By its lower case.
  for (const FontName& other : names) {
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
