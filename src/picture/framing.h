#pragma once

#include "picture/camera.h"
#include "picture/caption.h"
#include "scene/scene.h"

namespace letterstrings {

/// How the picture is shared between the scene and its caption.
struct Framing {
  Size size;
  std::vector<Camera> cameras;  ///< For each figure.
  CaptionBlock caption;
  Vec2 caption_corner;  ///< In pixels.
};

/// All of the stage that any of the cameras shows.
Rect visible_stage(const Framing& framing);

enum class Fit { kWholeClip, kStaticFrame };

Framing frame_scene(const Settings& settings, const Scene& scene, const CaptionFonts& fonts,
                    Size size, Fit fit);

}  // namespace letterstrings
