// The rows of scripts/bench that cannot be timed from outside. Each runs once, from a cold cache.
#include <benchmark/benchmark.h>

#include "cairo_peer.h"
#include "raster/canvas.h"

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace letterstrings::bench {
namespace {

constexpr const char* kBlob = SOURCE_FOLDER "/tests/bench/blob.toml";

using Loader = std::function<Clip()>;

void draw(benchmark::State& state, const Loader& load) {
  const Clip scene = load();
  const Background background = scene.plan.background();
  while (state.KeepRunning()) {
    Canvas canvas(background, scene.plan.view.atlas);
    for (const DrawList& list : scene.lists)
      benchmark::DoNotOptimize(canvas.draw(list).image.row(0));
  }
  state.counters["items"] = static_cast<double>(scene.lists.back().size());
}

template <CairoGlyphs Mode>
void cairo(benchmark::State& state, const Loader& load) {
  const Clip scene = load();
  const Background background = scene.plan.background();
  while (state.KeepRunning()) draw_with_cairo(scene, background, Mode, std::getenv("CAIRO_PNG"));
}

/// Frames 120 to 239, into the current folder. Only the writing is timed.
void stock_png(benchmark::State& state) {
  const Clip scene = load_clip(kBlob);
  const Background background = scene.plan.background();
  Canvas canvas(background, scene.plan.view.atlas);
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

void add(const std::string& name, void (*run)(benchmark::State&, const Loader&),
         const Loader& load) {
  benchmark::RegisterBenchmark(name.c_str(), run, load)->Iterations(1)->Unit(benchmark::kSecond);
}

Loader blob_with(const char* keys) {
  return [keys] { return load_clip(kBlob, keys); };
}

void add_all() {
  const std::vector<std::pair<std::string, const char*>> kinds = {
      {"rope", "kind = 'rope'\ndrag = 'auto'\noutput.size = '1280x800'"},
      {"cloth", "kind = 'cloth'\ndrag = 'auto'"}};
  for (const auto& [kind, keys] : kinds) {
    add("draw_" + kind, draw, blob_with(keys));
    add("cairo_" + kind, cairo<CairoGlyphs::kShown>, blob_with(keys));
  }
  add("draw_blob", draw, blob_with(""));
  add("cairo_blob", cairo<CairoGlyphs::kFilled>, blob_with(""));
  add("draw_tenfold", draw, blob_with("shape.density = 2.9\nthreads.count = 18"));
  add("draw_fourfold", draw, blob_with("output.scale = 2"));
  benchmark::RegisterBenchmark("stock_png", stock_png)->Iterations(1)->Unit(benchmark::kSecond);
}

}  // namespace
}  // namespace letterstrings::bench

int main(int count, char** words) {
  letterstrings::bench::add_all();
  benchmark::Initialize(&count, words);
  return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
}
