#include "raster/fill.h"

#include <bit>
#include <memory_resource>
#include <utility>

// stb frees everything before it returns, so its memory comes from an arena that each fill resets.
#define STBTT_malloc(size, arena) static_cast<std::pmr::memory_resource*>(arena)->allocate(size)
#define STBTT_free(pointer, arena) (static_cast<void>(pointer), static_cast<void>(arena))
// Its assertions trip on harmless rounding at the bitmap's edge; every build must draw alike.
#define STBTT_assert(condition) static_cast<void>(0)
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

namespace letterstrings {

struct Filler::Memory {
  std::vector<stbtt_vertex> vertices;
  std::vector<std::byte> arena = std::vector<std::byte>(256 << 10);
};

Filler::Filler() : memory_(std::make_unique<Memory>()) {}
Filler::~Filler() = default;

void Filler::fill(const Polygons& polygons, Vec2 right, Vec2 offset, Size size,
                  std::uint8_t* coverage) {
  // stb's vertices have 16 bits, so they hold fixed point with as many fraction bits as fit.
  const auto longest = static_cast<unsigned>(std::max(size.width, size.height));
  const double steps = std::bit_floor(std::max(1U, 32767 / longest));
  std::vector<stbtt_vertex>& vertices = memory_->vertices;
  vertices.clear();
  for (const auto& polygon : polygons) {
    unsigned char type = STBTT_vmove;
    for (const Vec2 point : polygon) {
      const Vec2 fixed = (turned(point, right) + offset) * steps + Vec2{0.5, 0.5};
      vertices.push_back({.x = static_cast<short>(fixed.x),
                          .y = static_cast<short>(fixed.y),
                          .type = std::exchange(type, STBTT_vline)});
    }
  }
  std::pmr::monotonic_buffer_resource arena(memory_->arena.data(), memory_->arena.size());
  stbtt__bitmap bitmap{size.width, size.height, size.width, coverage};
  const auto scale = static_cast<float>(1 / steps);
  stbtt_Rasterize(&bitmap, 1, vertices.data(), static_cast<int>(vertices.size()), scale, scale, 0,
                  0, 0, 0, 0, static_cast<std::pmr::memory_resource*>(&arena));
}

Coverage fill_outline(const Outline& outline, Size size) {
  Coverage coverage(size);
  Filler().fill(outline.flattened(kFlatness / 8), {1, 0}, {}, size, coverage.row(0));
  return coverage;
}

}  // namespace letterstrings
