#include "assets/input_files.h"

#include "assets/font_files.h"

namespace letterstrings {

namespace fs = std::filesystem;

InputFiles input_files(const Settings& settings) {
  InputFiles files;
  const auto add = [&](std::string_view key, const Paths& paths) {
    for (const fs::path& path : paths) {
      if (!path.empty()) files.emplace_back(key, path);
    }
  };
  const auto add_fonts = [&](const std::string& key, const FontChoices& fonts) {
    for (const FontChoice& font : fonts) {
      const auto [path, face] = locate(font);
      files.emplace_back(face == 0 ? key : fmt::format("{}#{}", key, face + 1), path);
    }
  };
  add("drag", {settings.drag.file});
  if (const auto* text = std::get_if<TextFiles>(&settings.text.source))
    add("text.files", text->value);
  add_fonts("text.fonts", settings.text.fonts);
  if (const auto* shape = settings.shape.from<ShapeFile>()) add("shape.file", {shape->value});
  add_fonts("shape.fonts", settings.shape.fonts);
  add_fonts("caption.fonts", settings.caption.fonts);
  add("audio.file", {settings.audio.file});

  return files;
}

}  // namespace letterstrings
