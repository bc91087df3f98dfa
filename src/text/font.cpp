#include "text/font.h"

#include <hb.h>

#include <array>
#include <set>
#include <span>

#include "text/bundled_fonts.h"

namespace letterstrings {
namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// HarfBuzz reads a cut or foreign file as a font with no glyphs, and does not say why.
void check_tables(std::string_view bytes, const Place& place) {
  const auto number = [&](std::size_t at, int size) {
    if (at + size > bytes.size()) refuse(place, "the font file is cut short; copy it again");
    std::size_t value = 0;
    for (int i = 0; i < size; ++i) value = value << 8 | static_cast<unsigned char>(bytes[at + i]);
    return value;
  };
  const std::string_view magic = bytes.substr(0, 4);
  if (magic == "wOFF" || magic == "wOF2") {
    refuse(place, "this is a {} web font; use its TTF or OTF form",
           magic == "wOF2" ? "WOFF2" : "WOFF");
  }
  if (magic != std::string_view("\0\1\0\0", 4) && magic != "OTTO" && magic != "true" &&
      magic != "ttcf") {
    refuse(place, "this is not a font; use a TTF, OTF or TTC file");
  }
  const std::size_t face = magic == "ttcf" ? number(12, 4) : 0;
  std::set<std::string_view> tags;
  for (std::size_t table = 0; table < number(face + 4, 2); ++table) {
    const std::size_t record = face + 12 + 16 * table;
    number(number(record + 8, 4) + number(record + 12, 4), 0);
    tags.insert(bytes.substr(record, 4));
  }
  if (tags.contains("glyf") || tags.contains("CFF ") || tags.contains("CFF2")) return;
  refuse(place, "the font has no outlines{}; use an outline font",
         tags.contains("CBDT") || tags.contains("sbix") ? ", only colour bitmaps (emoji)" : "");
}

Outline& pen(void* data) { return *static_cast<Outline*>(data); }

Owned<hb_draw_funcs_t> make_draw_functions() {
  using Funcs = hb_draw_funcs_t;
  using State = hb_draw_state_t;
  Owned<Funcs> funcs(hb_draw_funcs_create(), hb_draw_funcs_destroy);
  hb_draw_funcs_set_move_to_func(
      funcs.get(),
      [](Funcs*, void* to, State*, float x, float y, void*) {
        pen(to).move_to({x, y});
      },
      nullptr, nullptr);
  hb_draw_funcs_set_line_to_func(
      funcs.get(),
      [](Funcs*, void* to, State*, float x, float y, void*) {
        pen(to).line_to({x, y});
      },
      nullptr, nullptr);
  hb_draw_funcs_set_quadratic_to_func(
      funcs.get(),
      [](Funcs*, void* to, State*, float cx, float cy, float x, float y, void*) {
        pen(to).quadratic_to({cx, cy}, {x, y});
      },
      nullptr, nullptr);
  hb_draw_funcs_set_cubic_to_func(
      funcs.get(),
      [](Funcs*, void* to, State*, float ax, float ay, float bx, float by, float x, float y,
         void*) {
        pen(to).curve_to({ax, ay}, {bx, by}, {x, y});
      },
      nullptr, nullptr);
  return funcs;
}

/// Each is parsed only if it is used.
template <const std::string_view& Bytes>
std::shared_ptr<const Font> font_of() {
  static const auto font = std::make_shared<const Font>(std::string(Bytes), Place{});
  return font;
}

}  // namespace

Font::Font(std::string bytes, const Place& place)
    : bytes_(std::make_unique<const std::string>(std::move(bytes))),
      font_(nullptr, hb_font_destroy) {
  check_tables(*bytes_, place);
  const Owned<hb_blob_t> blob(hb_blob_create(bytes_->data(), static_cast<unsigned>(bytes_->size()),
                                             HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                              hb_blob_destroy);
  const Owned<hb_face_t> face(hb_face_create(blob.get(), 0), hb_face_destroy);
  if (hb_face_get_glyph_count(face.get()) == 0) refuse(place, "the font is damaged: no glyphs");
  em_ = hb_face_get_upem(face.get());
  font_.reset(hb_font_create(face.get()));
  hb_font_make_immutable(font_.get());
  hb_font_extents_t extents{};
  hb_font_get_h_extents(font_.get(), &extents);
  middle_ = -(extents.ascender + extents.descender) / (2 * em_);
}

Outline Font::outline(std::uint32_t glyph) const {
  static const Owned<hb_draw_funcs_t> functions = make_draw_functions();
  Outline result;
#if HB_VERSION_ATLEAST(7, 0, 0)
  hb_font_draw_glyph(font_.get(), glyph, functions.get(), &result);
#else
  hb_font_get_glyph_shape(font_.get(), glyph, functions.get(), &result);
#endif
  return result;
}

ShapedRun Font::shape(std::u16string_view text, int start, int count, Direction direction) const {
  const Owned<hb_buffer_t> buffer(hb_buffer_create(), hb_buffer_destroy);
  hb_buffer_add_utf16(buffer.get(), reinterpret_cast<const std::uint16_t*>(text.data()),
                      static_cast<int>(text.size()), start, count);
  hb_buffer_set_direction(
      buffer.get(), direction == Direction::kRightToLeft ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  // Left unset, the language would come from the locale.
  hb_buffer_set_language(buffer.get(), hb_language_from_string("und", -1));
  hb_buffer_guess_segment_properties(buffer.get());
  const std::array<const char*, 2> shapers = {"ot", nullptr};
  hb_shape_full(font_.get(), buffer.get(), nullptr, 0, shapers.data());

  unsigned size = 0;
  const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &size);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
  ShapedRun run;
  for (unsigned i = 0; i < size; ++i) {
    run.complete = run.complete && glyphs[i].codepoint != 0;
    const Vec2 origin{run.advance + positions[i].x_offset / em_, -positions[i].y_offset / em_};
    const Outline glyph = outline(glyphs[i].codepoint);
    if (!glyph.empty()) run.glyphs.push_back(glyph.placed({1 / em_, -1 / em_}, origin));
    run.advance += positions[i].x_advance / em_;
  }
  return run;
}

ShapedRun Font::shape(std::string_view grapheme) const {
  const std::u16string units = to_utf16(grapheme);
  return shape(units, 0, static_cast<int>(units.size()), Direction::kLeftToRight);
}

std::shared_ptr<const Font> bundled_font(Face face) {
  switch (face) {
    case Face::kBold: return font_of<kBoldFont>();
    case Face::kDisplay: return font_of<kDisplayFont>();
    case Face::kSubtitle: return font_of<kSubtitleFont>();
    case Face::kRegular: break;
  }
  return font_of<kRegularFont>();
}

}  // namespace letterstrings
