#include "text/system_fonts.h"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "base/names.h"
#include "base/owned.h"
#include "base/strings.h"

namespace letterstrings {
namespace {

struct InstalledFont {
  FontFile file;
  std::vector<std::string> names;  ///< Its families, and its full names.
  int oddness = 0;                 ///< How far it is from regular, upright and of normal width.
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

InstalledFont describe(FcPattern* font, const std::string& path) {
  InstalledFont found{{path, away_from(0, font, FC_INDEX)},
                      strings_of(font, FC_FAMILY),
                      away_from(FC_WEIGHT_REGULAR, font, FC_WEIGHT) +
                          10 * away_from(FC_SLANT_ROMAN, font, FC_SLANT) +
                          10 * away_from(FC_WIDTH_NORMAL, font, FC_WIDTH)};
  for (const char* property : {FC_FULLNAME, FC_POSTSCRIPT_NAME}) {
    for (const std::string& name : strings_of(font, property)) found.names.push_back(name);
  }
  return found;
}

/// The plainest first, in an order that does not depend on fontconfig's.
std::vector<InstalledFont> list_fonts() {
  const Owned<FcConfig> config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
  const FcFontSet* all = config ? FcConfigGetFonts(config.get(), FcSetSystem) : nullptr;
  std::vector<InstalledFont> fonts;
  for (int i = 0; all != nullptr && i < all->nfont; ++i) {
    for (const std::string& path : strings_of(all->fonts[i], FC_FILE))
      fonts.push_back(describe(all->fonts[i], path));
  }
  // The rest are named settings of a variable font, which no file name could stand for.
  constexpr int kMostFaces = 1 << 16;
  std::erase_if(fonts, [](const InstalledFont& font) { return font.file.face >= kMostFaces; });
  std::ranges::sort(fonts, {}, [](const InstalledFont& font) {
    return std::tie(font.oddness, font.file.path, font.file.face);
  });
  return fonts;
}

std::string squeezed(std::string_view name) { return replaced(lower_case(name), " ", ""); }

}  // namespace

FontFile installed_font(std::string_view name, const Place& place) {
  static const std::vector<InstalledFont> fonts = list_fonts();
  const std::string wanted = squeezed(name);
  std::map<std::string, std::string> known;  // By its lower case.
  for (const InstalledFont& font : fonts) {
    if (std::ranges::find(font.names, wanted, squeezed) != font.names.end()) return font.file;
    for (const std::string& other : font.names) known.try_emplace(lower_case(other), other);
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
