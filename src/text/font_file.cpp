#include "text/font_file.h"

#include <freetype/freetype.h>
#include <freetype/ftmodapi.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>

#include <cstdlib>
#include <memory>

#include "base/limits.h"
#include "base/strings.h"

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

}  // namespace letterstrings
