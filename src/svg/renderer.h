#pragma once

#include <memory>
#include <string_view>

#include "base/image.h"
#include "svg/document.h"

struct _RsvgHandle;  // NOLINT(bugprone-reserved-identifier): librsvg's name.

namespace letterstrings::svg {

/// One SVG in librsvg. It has no base URL, so it can open no other file.
class Renderer {
 public:
  Renderer(std::string_view bytes, Place place, XmlLimits limits = XmlLimits::kKept);

  /// The file's page, `pixels` long. Where it states none, or the drawing is lost on it, the
  /// drawing with a margin.
  [[nodiscard]] Image draw(int pixels) const;

 private:
  struct Page {
    Vec2 size;
    bool stated = true;  ///< The drawing then scales with it, and is cut off at its edges.
  };

  [[nodiscard]] Page page() const;
  [[nodiscard]] Rect shown_part(const Page& page) const;
  [[nodiscard]] Image draw_part(Vec2 page, const Rect& part, int pixels) const;

  Place place_;
  std::unique_ptr<_RsvgHandle, void (*)(void*)> handle_;
};

}  // namespace letterstrings::svg
