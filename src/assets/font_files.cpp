#include "assets/font_files.h"

#include "base/typed.h"
#include "text/font_files.h"

namespace letterstrings {

FontFile locate(const FontChoice& font) {
  std::error_code reported_on_reading;
  if (std::filesystem::exists(font.file, reported_on_reading)) return {font.file};
  if (!font.name.empty()) return installed_font(font.name, font.place);
  const std::string name = font.file.filename().string();
  const std::size_t mark = name.rfind('#');
  if (mark == std::string::npos) return {font.file};
  const std::size_t colon = name.find(':', mark);
  const std::string face = name.substr(0, colon).substr(mark + 1);
  if (!to_number(face)) return {font.file};
  const auto read = [&](const std::string& number, int least, int most, std::string_view what) {
    return static_cast<int>(read_whole(number, least, most, what, font.place));
  };
  FaceIndex index{.face = read(face, 1, UINT16_MAX, "the font's face") - 1};
  if (colon != std::string::npos) {
    const int style =
        read(name.substr(colon + 1), 0, FaceIndex::kDefaultStyle - 1, "the font's style");
    index.style = style == 0 ? FaceIndex::kDefaultStyle : style;
  }
  return {font.file.parent_path() / name.substr(0, mark), index.packed()};
}

FontChoice by_file(const FontChoice& font) {
  const FontFile found = locate(font);
  const auto [face, style] = FaceIndex::unpacked(found.face);
  std::string name = found.path.string();
  if (face != 0 || style != 0) name += fmt::format("#{}", face + 1);
  if (style != 0) name += fmt::format(":{}", style == FaceIndex::kDefaultStyle ? 0 : style);
  return {.file = name, .place = font.place};
}

}  // namespace letterstrings
