#include "render/still.h"

#include "io/output_file.h"
#include "media/png.h"
#include "picture/guides.h"
#include "raster/canvas.h"

namespace letterstrings {

std::vector<PointerInput> pointer_way(const Plan& plan) {
  std::vector<PointerInput> way;
  for_each_tick(*plan.scene, plan.opening, std::min(plan.ticks, to_ticks(plan.scene->path.seconds)),
                [&](const World& world, const Events&) { way.push_back(world.pointer); });
  return way;
}

int still_frame(const Plan& plan, const StillJob& job) {
  const int frame = plan.rate.frames(job.at.value_or(0));
  if (frame > plan.frames) {
    refuse({job.flag}, "{} s is past the end of the clip, at {:g} s; raise --duration",
           job.at.value_or(0), plan.rate.seconds(plan.frames));
  }
  return frame;
}

std::int64_t render_still(const Plan& plan, const StillJob& job,
                          const std::filesystem::path& path) {
  const int frame = still_frame(plan, job);
  OutputFile file(path);
  const Pose pose = job.at ? plan.playback().at(plan.tick_of(frame)) : static_pose(*plan.scene);
  DrawList list;
  plan.paint(pose, list);
  GlyphSet glyphs = plan.view.glyphs;
  if (job.guides) add_guides(*plan.scene, plan.view, pose, pointer_way(plan), glyphs, list);

  const Backdrop backdrop(plan.view.backgrounds(), plan.size);
  Canvas canvas(backdrop, glyphs);
  file.write(PngEncoder(plan.size, plan.has_alpha()).encode(canvas.draw(list)));
  file.commit();
  return file.size();
}

}  // namespace letterstrings
