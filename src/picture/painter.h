#pragma once

#include <memory>

#include "picture/inks.h"
#include "raster/glyph_set.h"
#include "scene/pose.h"

namespace letterstrings {

/// Turns poses into draw lists. Immutable.
class Painter {
 public:
  /// Refuses letters too large to be meant, and warns of those too small to read.
  Painter(const Settings& settings, std::shared_ptr<const Scene> scene, const Framing& framing,
          Diagnostics& diagnostics);

  void paint(const Pose& pose, DrawList& list) const;

  [[nodiscard]] const GlyphSet& glyphs() const { return glyphs_; }
  [[nodiscard]] const Camera& camera() const { return camera_; }
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] Color strong_ink() const { return inks_.strong; }

 private:
  void add_letters();
  void add_caption(const Framing& framing, std::optional<Color> color);
  [[nodiscard]] Color node_ink(const Pose& pose, int thread, int node) const;
  [[nodiscard]] Vec2 rightward(const Pose& pose, int thread, int node) const;
  void paint_cells(const Pose& pose, DrawList& list) const;
  void paint_thread_letters(const Pose& pose, DrawList& list) const;
  void paint_cords(const Pose& pose, DrawList& list) const;
  void paint_beads(const Pose& pose, DrawList& list) const;
  void paint_cursor(const Cursor& cursor, DrawList& list) const;

  std::shared_ptr<const Scene> scene_;
  LookSettings look_;
  Size size_;
  Camera camera_;
  Inks inks_;
  GlyphSet glyphs_;  ///< The layout's letters under their own numbers, and then the caption's.
  std::vector<Vec2> cell_rightwards_;
  DrawList caption_;
};

}  // namespace letterstrings
