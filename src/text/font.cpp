#include "text/font.h"

#include <hb-ot.h>
#include <hb.h>
#include <png.h>

#include <algorithm>
#include <array>

#include "base/strings.h"

namespace letterstrings {
namespace {

Image decode(std::string_view bytes) {
  constexpr png_uint_32 kMostSide = 512;
  png_image png{.version = PNG_IMAGE_VERSION};
  const Owned<png_image> owner(&png, png_image_free);
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0 ||
      std::max(png.width, png.height) > kMostSide)
    return {};
  png.format = PNG_FORMAT_RGBA;
  Image image({static_cast<int>(png.width), static_cast<int>(png.height)});
  if (png_image_finish_read(&png, nullptr, image.row(0), 0, nullptr) == 0) return {};
  std::transform(image.row(0), image.row(image.height()), image.row(0), premultiplied);
  return image;
}

/// A font's PNG that fills `box`, less its clear margins. Empty if it is damaged, blank, or larger
/// than any font's.
GlyphShape glyph_from_png(std::string_view png, const Rect& box) {
  const Image image = decode(png);
  const PixelBox ink = painted_box(image);
  if (ink.empty()) return {};
  const auto corner = [&](int x, int y) {
    return Vec2{box.left + box.width() * x / image.width(),
                box.top + box.height() * y / image.height()};
  };
  GlyphShape glyph{
      .picture = std::make_shared<const Image>(resized(image, ink, {ink.width(), ink.height()}))};
  glyph.outline.move_to(corner(ink.left, ink.top));
  glyph.outline.line_to(corner(ink.right, ink.top));
  glyph.outline.line_to(corner(ink.right, ink.bottom));
  glyph.outline.line_to(corner(ink.left, ink.bottom));
  return glyph;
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

Owned<hb_face_t> face_of(std::string_view bytes, int index) {
  const Owned<hb_blob_t> blob(hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()),
                                             HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                              hb_blob_destroy);
  return {hb_face_create(blob.get(), index), hb_face_destroy};
}

}  // namespace

Font::Font(std::string_view bytes, FaceIndex index, const Place& place)
    : font_(nullptr, hb_font_destroy) {
  PlainFont plain = unpack_font(bytes, index.face, place);
  bytes_ = std::make_shared<const std::string>(std::move(plain.bytes));
  const Owned<hb_face_t> opened = face_of(*bytes_, plain.face);
  if (hb_face_get_glyph_count(opened.get()) == 0) refuse(place, "the font is damaged: no glyphs");
  if (index.style != 0 && index.style != FaceIndex::kDefaultStyle)
    choose_style(opened.get(), index.style, place);
  start(opened.get());
}

Font::Font(std::string_view bundled) : font_(nullptr, hb_font_destroy) {
  start(face_of(bundled, 0).get());
}

Font::Font(const Font& from, int weight)
    : bytes_(from.bytes_), font_(nullptr, hb_font_destroy), axes_(from.axes_) {
  axes_[HB_OT_TAG_VAR_AXIS_WEIGHT] = static_cast<float>(weight);
  start(hb_font_get_face(from.font_.get()));
}

void Font::choose_style(hb_face_t* face, int style, const Place& place) {
  const auto styles = static_cast<int>(hb_ot_var_get_named_instance_count(face));
  if (style > styles)
    refuse(place, "there is no style {}; the font has {}", style, counted(styles, "named style"));
  unsigned count = hb_ot_var_get_axis_count(face);
  std::vector<hb_ot_var_axis_info_t> axes(count);
  std::vector<float> values(count);
  hb_ot_var_get_axis_infos(face, 0, &count, axes.data());
  hb_ot_var_named_instance_get_design_coords(face, style - 1, &count, values.data());
  for (unsigned i = 0; i < count; ++i) axes_[axes[i].tag] = values[i];
}

std::shared_ptr<const Font> Font::at_weight(int weight) const {
  hb_ot_var_axis_info_t axis{};
  if (hb_ot_var_find_axis_info(hb_font_get_face(font_.get()), HB_OT_TAG_VAR_AXIS_WEIGHT, &axis) ==
      0)
    return nullptr;
  return std::make_shared<const Font>(Font(*this, weight));
}

void Font::start(hb_face_t* face) {
  em_ = hb_face_get_upem(face);
  font_.reset(hb_font_create(face));
  std::vector<hb_variation_t> variations;
  variations.reserve(axes_.size());
  for (const auto& [tag, value] : axes_) variations.push_back({tag, value});
  if (!variations.empty())
    hb_font_set_variations(font_.get(), variations.data(),
                           static_cast<unsigned>(variations.size()));
  hb_font_make_immutable(font_.get());
  hb_font_extents_t extents{};
  hb_font_get_h_extents(font_.get(), &extents);
  middle_ = -(extents.ascender + extents.descender) / (2 * em_);
  height_ = (double(extents.ascender) - extents.descender) / em_;
  const auto has = [&](char32_t character) {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font_.get(), character, &glyph) != 0;
  };
  has_pictures_ = hb_ot_color_has_png(face) != 0;
  is_for_emoji_ = has(U'😀') && !has('a');
}

const GlyphShape& Font::shape_of(std::uint32_t glyph) const {
  const std::lock_guard lock(made_->mutex);
  const auto [entry, fresh] = made_->glyphs.try_emplace(glyph);
  GlyphShape& shape = entry->second;
  if (fresh && has_pictures_) shape = picture(glyph);
  if (fresh && !shape.picture) shape.outline = outline(glyph);
  if (fresh) shape.identity = &shape;
  return shape;
}

GlyphShape Font::picture(std::uint32_t glyph) const {
  const Owned<hb_blob_t> png(hb_ot_color_glyph_reference_png(font_.get(), glyph), hb_blob_destroy);
  unsigned size = 0;
  const char* bytes = hb_blob_get_data(png.get(), &size);
  hb_glyph_extents_t box{};
  if (size == 0 || hb_font_get_glyph_extents(font_.get(), glyph, &box) == 0) return {};
  const Vec2 corner{double(box.x_bearing), double(box.y_bearing)};
  return glyph_from_png({bytes, size},
                        {corner.x, corner.y, corner.x + box.width, corner.y + box.height});
}

Outline Font::outline(std::uint32_t glyph) const {
  static const Owned<hb_draw_funcs_t> functions = make_draw_functions();
  Outline result;
#if HB_VERSION_ATLEAST(7, 0, 0)
  hb_font_draw_glyph(font_.get(), glyph, functions.get(), &result);
#else
  hb_font_get_glyph_shape(font_.get(), glyph, functions.get(), &result);
#endif
  if (bytes_) result.look_for_overlaps();  // The bundled fonts come with theirs removed.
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
    const GlyphShape& glyph = shape_of(glyphs[i].codepoint);
    if (!glyph.outline.empty()) {
      run.glyphs.push_back(glyph.placed({1 / em_, -1 / em_}, origin));
      run.glyphs.back().cluster = static_cast<int>(glyphs[i].cluster);
    }
    run.advance += positions[i].x_advance / em_;
  }
  return run;
}

ShapedRun Font::shape(std::string_view grapheme) const {
  const std::u16string units = to_utf16(grapheme);
  return shape(units, 0, static_cast<int>(units.size()), Direction::kLeftToRight);
}

}  // namespace letterstrings
