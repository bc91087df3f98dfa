#include "cairo_peer.h"

#include <cairo-ft.h>

#include "base/owned.h"
#include "base/portable_math.h"
#include "layout/layout.h"
#include "raster/background.h"

namespace letterstrings::bench {
namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

Owned<cairo_surface_t> new_surface(Size size) {
  return {cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size.width, size.height),
          cairo_surface_destroy};
}

Owned<cairo_surface_t> background_of(const Background& background) {
  Image image(background.size());
  background.restore(image, image.box(), {{BackgroundItem::kWhole}});
  Owned<cairo_surface_t> surface = new_surface(image.size());
  std::transform(image.row(0), image.row(image.height()),
                 reinterpret_cast<Color*>(cairo_image_surface_get_data(surface.get())),
                 [](Color c) {
                   return Color{c.b, c.g, c.r, c.a};
                 });
  cairo_surface_mark_dirty(surface.get());
  return surface;
}

class CairoPainter {
 public:
  CairoPainter(const Plan& plan, CairoGlyphs mode)
      : mode_(mode),
        surface_(new_surface(plan.size)),
        cairo_(cairo_create(surface_.get()), cairo_destroy) {
    const Owned<FcPattern> pattern(FcPatternCreate(), FcPatternDestroy);
    const char* file = plan.spec.figures.front().weight.is_bold()
                           ? SOURCE_FOLDER "/fonts/JetBrainsMono-ExtraBold.ttf"
                           : SOURCE_FOLDER "/fonts/JetBrainsMono-Regular.ttf";
    FcPatternAddString(pattern.get(), FC_FILE, reinterpret_cast<const FcChar8*>(file));
    const Owned<cairo_font_face_t> face(cairo_ft_font_face_create_for_pattern(pattern.get()),
                                        cairo_font_face_destroy);
    const Owned<cairo_font_options_t> options(cairo_font_options_create(),
                                              cairo_font_options_destroy);
    cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(cairo(), options.get());
    cairo_set_font_face(cairo(), face.get());
    cairo_set_line_cap(cairo(), CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo(), CAIRO_LINE_JOIN_ROUND);
    for (std::size_t i = 0; i < plan.scene->marks.size(); ++i) {
      // Glyphs are numbered as the marks first use them.
      if (plan.view.mark_glyphs[i] != std::ssize(letters_)) continue;
      const Mark& mark = plan.scene->marks[i];
      const Letter& letter = plan.scene->letters[mark.letter];
      cairo_glyph_t glyph{};
      cairo_glyph_t* glyphs = &glyph;
      int count = 1;
      cairo_scaled_font_text_to_glyphs(cairo_get_scaled_font(cairo()), 0, 0, letter.text.c_str(),
                                       -1, &glyphs, &count, nullptr, nullptr, nullptr);
      letters_.push_back({glyph.index, mark.size * plan.view.glyph_scales[mark.figure],
                          std::min(1.0, mark.max_advance / letter.advance)});
    }
  }

  [[nodiscard]] cairo_t* cairo() const { return cairo_.get(); }

  void operator()(const GlyphItem& item) const {
    if (item.color.a == 0 || item.scale == 0) return;
    const auto [index, em, narrowing] = letters_[item.glyph];
    const Vec2 right = right_of(item) * em;
    const cairo_matrix_t matrix{right.x * narrowing, right.y * narrowing, -right.y, right.x, 0, 0};
    const Vec2 origin =
        origin_of(item) + turned({-0.3 * narrowing, 0.36}, right);  // From the box's centre.
    const cairo_glyph_t glyph{index, origin.x, origin.y};
    set_color(item.color);
    cairo_set_font_matrix(cairo(), &matrix);
    if (mode_ == CairoGlyphs::kShown) {
      cairo_show_glyphs(cairo(), &glyph, 1);
    } else {
      cairo_glyph_path(cairo(), &glyph, 1);
      cairo_fill(cairo());
    }
  }

  void operator()(const DiscItem& disc) const {
    set_color(disc.color);
    cairo_arc(cairo(), disc.centre.x, disc.centre.y, disc.radius, 0, portable::kTau);
    if (disc.hole > 0)
      cairo_arc_negative(cairo(), disc.centre.x, disc.centre.y, disc.hole, portable::kTau, 0);
    cairo_fill(cairo());
  }

  void operator()(const StrokeItem& stroke) const {
    set_color(stroke.color);
    cairo_set_line_width(cairo(), stroke.width);
    for (const Vec2 point : stroke.points) cairo_line_to(cairo(), point.x, point.y);
    cairo_stroke(cairo());
  }

  void operator()(const PatchItem& /*patch*/) const { fail({}, "Cairo is given no wash to draw"); }
  void operator()(const CutoutItem& /*cutout*/) const { fail({}, "Cairo is given no solid fill"); }
  void operator()(const FaceItem& /*face*/) const { fail({}, "Cairo is given no cards"); }
  void operator()(const VeilItem& /*veil*/) const { fail({}, "Cairo is given no solid fill"); }

 private:
  struct SizedLetter {
    unsigned long index = 0;
    double em = 0;
    double narrowing = 1;
  };

  void set_color(Color c) const {
    cairo_set_source_rgba(cairo(), c.r / 255.0, c.g / 255.0, c.b / 255.0, c.a / 255.0);
  }

  CairoGlyphs mode_;
  Owned<cairo_surface_t> surface_;
  Owned<cairo_t> cairo_;
  std::vector<SizedLetter> letters_;
};

}  // namespace

void draw_with_cairo(const Clip& scene, const Background& background, CairoGlyphs mode,
                     const char* png) {
  const CairoPainter painter(scene.plan, mode);
  const Paint& paint = scene.plan.spec.opening_colors().background;
  const Color flat = paint.colors.front();
  const Owned<cairo_pattern_t> pattern(
      paint.is_gradient()
          ? cairo_pattern_create_for_surface(background_of(background).get())
          : cairo_pattern_create_rgb(flat.r / 255.0, flat.g / 255.0, flat.b / 255.0),
      cairo_pattern_destroy);
  for (const DrawList& list : scene.lists) {
    cairo_set_operator(painter.cairo(), CAIRO_OPERATOR_SOURCE);
    cairo_set_source(painter.cairo(), pattern.get());
    cairo_paint(painter.cairo());
    cairo_set_operator(painter.cairo(), CAIRO_OPERATOR_OVER);
    for (const DrawItem& item : list) {
      std::visit(
          [&](const auto& each) {
            if constexpr (std::invocable<decltype(painter)&, decltype(each)>) painter(each);
          },
          item);
    }
  }
  if (cairo_status(painter.cairo()) != CAIRO_STATUS_SUCCESS) fail({}, "Cairo failed");
  if (png != nullptr) cairo_surface_write_to_png(cairo_get_target(painter.cairo()), png);
}

}  // namespace letterstrings::bench
