#pragma once

#include "picture/camera.h"
#include "picture/caption.h"
#include "scene/scene.h"

namespace letterstrings {

/// How the picture is shared between the scene and its caption.
struct Framing {
  Size size;
  Camera camera;
  CaptionBlock caption;
  Vec2 caption_corner;  ///< In pixels.
};

/// Fits the whole clip or, with `static_frame`, only what tick 0 shows.
Framing frame_scene(const Settings& settings, const Scene& scene, const CaptionFonts& fonts,
                    Size size, bool static_frame);

}  // namespace letterstrings
