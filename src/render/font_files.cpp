#include "render/font_files.h"

#include "base/numbers.h"

namespace letterstrings {

FontFile locate(const FontChoice& font) {
  std::error_code reported_on_reading;
  if (std::filesystem::exists(font.file, reported_on_reading)) return {font.file};
  if (!font.name.empty()) return installed_font(font.name, font.place);
  const std::string name = font.file.filename().string();
  const std::size_t mark = name.rfind('#');
  if (mark == std::string::npos || !to_number(name.substr(mark + 1))) return {font.file};
  const auto number =
      read_whole(name.substr(mark + 1), 1, UINT16_MAX, "the font's face", font.place);
  return {font.file.parent_path() / name.substr(0, mark), static_cast<int>(number) - 1};
}

FontChoice by_file(const FontChoice& font) {
  const auto [path, face] = locate(font);
  return {.file = face == 0 ? path.string() : fmt::format("{}#{}", path.string(), face + 1),
          .place = font.place};
}

}  // namespace letterstrings
