#include "render/still.h"

#include "codec/png.h"
#include "io/output_file.h"
#include "picture/guides.h"
#include "raster/canvas.h"
#include "render/strip.h"

namespace letterstrings {
namespace {

DrawList painted(const Plan& plan, const Pose& pose) {
  DrawList list;
  plan.paint(pose, list);
  return list;
}

/// The first figure at rest or, in place of a blob that nobody asked for, the first card just
/// before it leaves.
Pose static_frame_pose(const Plan& plan) {
  if (!plan.scene->timeline.opens_on_card) return static_pose(*plan.scene);
  return plan.playback().at(std::min(plan.scene->timeline.cards.front().leaves, plan.ticks) - 1);
}

std::string strip_png(const Plan& plan, int count) {
  const Background background = plan.background();
  Canvas canvas(background, plan.view.atlas);
  Playback playback = plan.playback();
  std::vector<Moment> moments;
  for (const int frame : strip_frames(count, plan.frames, plan.scene->loop_ticks > 0)) {
    const int last = std::min(frame, plan.frames - 1);
    moments.push_back({canvas.draw(painted(plan, playback.at(plan.tick_of(last)))).image,
                       plan.rate.seconds(last)});
  }
  return encode_opaque_png(draw_strip(moments));
}

std::string png_of(const Plan& plan, const Background& background, const Atlas& atlas,
                   const DrawList& list) {
  Canvas canvas(background, atlas);
  return PngEncoder(plan.size, plan.has_alpha()).encode(canvas.draw(list));
}

}  // namespace

std::vector<PointerInput> pointer_way(const Plan& plan) {
  std::vector<PointerInput> way;
  for_each_tick(*plan.scene, plan.opening, std::min(plan.ticks, plan.scene->timeline.end),
                [&](const World& world, const Events&) { way.push_back(world.pointer); });
  return way;
}

Size still_size(Size picture, const StillJob& job) {
  return job.strip > 0 ? strip_size(picture, job.strip) : picture;
}

int still_frame(const Plan& plan, const StillJob& job) {
  if (job.strip > 0 && (job.at || job.guides))
    refuse({"--strip"},
           "a strip chooses its own moments, and has no guides; drop --at and --guides");
  if (const Size size = still_size(plan.size, job);
      double(size.width) * size.height > double(limits::kPixelsPerSide) * limits::kPixelsPerSide) {
    refuse({"--strip"}, "the strip would be {}x{}, over the limit of {} megapixels; lower --scale",
           size.width, size.height, limits::kPixelsPerSide * limits::kPixelsPerSide / 1'000'000);
  }
  const int frame = plan.rate.frames(job.at.value_or(0));
  if (frame > plan.frames) {
    refuse({job.flag}, "{} s is past the end of the clip, at {:g} s; raise --duration",
           job.at.value_or(0), plan.rate.seconds(plan.frames));
  }
  return frame;
}

std::string guided_png(const Plan& plan, const Background& background, const Pose& pose,
                       std::span<const PointerInput> way) {
  DrawList list = painted(plan, pose);
  Atlas atlas = plan.view.atlas;  // The labels are new glyphs.
  add_guides(*plan.scene, plan.view, pose, way, atlas, list);
  return png_of(plan, background, atlas, list);
}

std::int64_t render_still(const Plan& plan, const StillJob& job,
                          const std::filesystem::path& path) {
  const int frame = still_frame(plan, job);
  OutputFile file(path);
  if (job.strip > 0) {
    file.write(strip_png(plan, job.strip));
  } else {
    const Pose pose = job.at ? plan.playback().at(plan.tick_of(frame)) : static_frame_pose(plan);
    const Background background = plan.background();
    file.write(job.guides ? guided_png(plan, background, pose, pointer_way(plan))
                          : png_of(plan, background, plan.view.atlas, painted(plan, pose)));
  }
  file.commit();
  return file.size();
}

}  // namespace letterstrings
