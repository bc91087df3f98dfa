#pragma once

#include "picture/camera.h"
#include "picture/caption.h"
#include "scene/scene.h"

namespace letterstrings {

/// How the picture is shared between the scene and its caption.
struct Framing {
  Size size;
  std::vector<Camera> cameras;         ///< For each figure.
  std::vector<Camera> end_cards;       ///< For each figure's shape without its threads.
  std::vector<CaptionBlock> captions;  ///< For each text.
  std::vector<Vec2> caption_corners;   ///< In pixels.
};

/// Width over height of what the margins and a caption leave of a picture for the scene.
double room_aspect_of(Size size, const CameraSpec& camera, bool has_caption);

enum class Fit { kWholeClip, kStaticFrame };

/// Keeps room for the largest of the captions, so that the shape need not move for any.
Framing frame_scene(const Spec& spec, const Layout& layout, const CaptionFonts& fonts, Size size,
                    Fit fit);

/// Where the camera is through the clip. It glides to each shape as that arrives, cuts back at a
/// reset, and obeys the script. Refuses a zoom too deep to be meant.
Track<Camera> camera_work(const Layout& layout, const Timeline& timeline, int loop_ticks,
                          const Framing& framing);

/// The ticks between which the picture goes over to a shape that arrives.
Span glide_ticks(Span arrival, bool closes_in);

/// The part of the stage that is in view through the clip.
Track<Rect> visible_stage(const Layout& layout, const Timeline& timeline, int loop_ticks,
                          const Framing& framing);

}  // namespace letterstrings
