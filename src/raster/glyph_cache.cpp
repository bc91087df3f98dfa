#include "raster/glyph_cache.h"

#include <algorithm>
#include <bit>

#include "base/random.h"

namespace letterstrings {

GlyphCache::GlyphCache(const Atlas& atlas, std::size_t bytes)
    : atlas_(&atlas), generation_bytes_(bytes / 2) {
  constexpr std::size_t kBytesPerSlot = 128;
  for (Generation* generation : {&young_, &old_}) {
    generation->table.resize(std::bit_ceil(std::max<std::size_t>(4, bytes / 2 / kBytesPerSlot)));
    generation->bitmaps.reserve(generation_bytes_ + kRowSlack);
  }
}

GlyphCache::Entry& GlyphCache::Generation::slot(Key key) {
  const std::size_t mask = table.size() - 1;
  std::size_t index =
      scramble(key.glyph_and_phase * 0x9e3779b1U + key.direction + key.scale * 0x85ebca6bU) & mask;
  while (table[index].key != key && table[index].key != Key{}) index = (index + 1) & mask;
  return table[index];
}

const std::uint8_t* GlyphCache::coverage(const GlyphItem& item, const PixelBox& bounds) {
  const Key key{static_cast<std::uint32_t>(item.glyph << 6 | (item.x & 7) << 3 | (item.y & 7)),
                std::uint32_t{static_cast<std::uint16_t>(item.right_x)} << 16 |
                    static_cast<std::uint16_t>(item.right_y),
                std::bit_cast<std::uint32_t>(item.scale)};
  if (const Entry& hit = young_.slot(key); hit.key == key) return &young_.bitmaps[hit.offset];

  const std::size_t bytes = static_cast<std::size_t>(bounds.width()) * bounds.height();
  if (young_.used + bytes > generation_bytes_ || 2 * (young_.entries + 1) > young_.table.size()) {
    std::swap(young_, old_);
    std::fill(young_.table.begin(), young_.table.end(), Entry{});
    young_.entries = young_.used = 0;
  }
  young_.bitmaps.resize(std::max(young_.bitmaps.size(), young_.used + bytes + kRowSlack));
  std::uint8_t* bitmap = &young_.bitmaps[young_.used];
  young_.slot(key) = {key, static_cast<std::uint32_t>(young_.used)};
  young_.used += bytes;
  ++young_.entries;

  if (const Entry& hit = old_.slot(key); hit.key == key) {
    std::copy_n(&old_.bitmaps[hit.offset], bytes, bitmap);
  } else {
    const Vec2 corner{static_cast<double>(bounds.left), static_cast<double>(bounds.top)};
    filler_.fill(atlas_->polygons(item), right_of(item), origin_of(item) - corner,
                 {bounds.width(), bounds.height()}, bitmap);
  }
  return bitmap;
}

}  // namespace letterstrings
