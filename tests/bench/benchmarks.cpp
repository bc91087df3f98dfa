// The rows of scripts/bench that cannot be timed from outside. Each runs once, from a cold cache.
#include <benchmark/benchmark.h>

#include "cairo_peer.h"
#include "raster/canvas.h"

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace letterstrings::bench {
namespace {

void draw(benchmark::State& state, const char* keys) {
  const Clip scene = load_clip(keys);
  while (state.KeepRunning()) {
    const Backdrop backdrop(scene.plan.settings.look.background, scene.plan.size);
    Canvas canvas(backdrop, scene.plan.view.glyphs);
    for (const DrawList& list : scene.lists)
      benchmark::DoNotOptimize(canvas.draw(list).image.row(0));
  }
  state.counters["items"] = static_cast<double>(scene.lists.back().size());
}

template <CairoGlyphs Mode>
void cairo(benchmark::State& state, const char* keys) {
  const Clip scene = load_clip(keys);
  while (state.KeepRunning()) draw_with_cairo(scene, Mode, std::getenv("CAIRO_PNG"));
}

/// Frames 120 to 239, into the current folder. Only the writing is timed.
void stock_png(benchmark::State& state) {
  const Clip scene = load_clip();
  const Backdrop backdrop(scene.plan.settings.look.background, scene.plan.size);
  Canvas canvas(backdrop, scene.plan.view.glyphs);
  while (state.KeepRunning()) {
    for (int frame = 120; frame < 240; ++frame) {
      state.PauseTiming();
      const Image& image = canvas.draw(scene.lists[frame]).image;
      state.ResumeTiming();
      if (stbi_write_png(fmt::format("{:05}.png", frame).c_str(), image.width(), image.height(), 4,
                         image.row(0), 0) == 0) {
        fail({}, "stb cannot write");
      }
    }
  }
}

void add(const std::string& name, void (*run)(benchmark::State&, const char*), const char* keys) {
  benchmark::RegisterBenchmark(name.c_str(), run, keys)->Iterations(1)->Unit(benchmark::kSecond);
}

void add_all() {
  const std::vector<std::pair<std::string, const char*>> kinds = {
      {"strings", ""},
      {"rope", "kind = 'rope'\ndrag = 'auto'\noutput.size = '1280x800'"},
      {"cloth", "kind = 'cloth'\ndrag = 'auto'"}};
  for (const auto& [kind, keys] : kinds) {
    add("draw_" + kind, draw, keys);
    add("cairo_" + kind, cairo<CairoGlyphs::kShown>, keys);
  }
  add("cairo_filled", cairo<CairoGlyphs::kFilled>, "");
  add("draw_tenfold", draw, "shape.density = 2.9\nthreads.count = 18");
  add("draw_fourfold", draw, "output.scale = 2");
  benchmark::RegisterBenchmark("stock_png", stock_png)->Iterations(1)->Unit(benchmark::kSecond);
}

}  // namespace
}  // namespace letterstrings::bench

int main(int count, char** words) {
  letterstrings::bench::add_all();
  benchmark::Initialize(&count, words);
  return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
}
