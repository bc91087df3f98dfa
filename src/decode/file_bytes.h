#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "base/error.h"
#include "base/limits.h"

/// What the readers of picture files share. No place in a file can be trusted, so whatever lies
/// past its end reads as nothing.
namespace letterstrings {

inline constexpr std::size_t kBmpFileHeaderBytes = 14;
inline constexpr std::int64_t kMostPixels = std::int64_t{limits::kMaskMegapixels} * 1'000'000;

inline std::string_view bytes_at(std::string_view file, std::size_t at,
                                 std::size_t count = std::string_view::npos) {
  return file.substr(std::min(at, file.size()), count);
}

inline std::uint32_t big_endian_at(std::string_view file, std::size_t at, std::size_t count) {
  std::uint32_t number = 0;
  for (const char byte : bytes_at(file, at, count))
    number = number << 8 | static_cast<std::uint8_t>(byte);
  return number;
}

inline std::uint32_t little_endian_at(std::string_view file, std::size_t at, std::size_t count) {
  std::uint32_t number = 0;
  for (std::size_t i = count; i > 0; --i) number = number << 8 | big_endian_at(file, at + i - 1, 1);
  return number;
}

/// Whether the file's first box lists a brand of HEIF. An AVIF's does too.
inline bool is_heif(std::string_view bytes) {
  constexpr std::array<std::string_view, 12> kBrands = {"heic", "heix", "heim", "heis",
                                                        "hevc", "hevx", "hevm", "hevs",
                                                        "mif1", "mif2", "msf1", "miaf"};
  const std::string_view box = bytes_at(bytes, 0, big_endian_at(bytes, 0, 4));
  return bytes_at(box, 4, 4) == "ftyp" && std::ranges::any_of(kBrands, [&](std::string_view brand) {
           return box.find(brand) != std::string_view::npos;
         });
}

inline void check_pixel_count(std::uint32_t width, std::uint32_t height, const Place& place) {
  if (std::uint64_t{width} * height > std::uint64_t{kMostPixels}) {
    refuse(place, "the image is over the limit of {} megapixels; scale it down",
           limits::kMaskMegapixels);
  }
}

[[noreturn]] inline void refuse_damaged(const Place& place, std::string_view cause) {
  refuse(place, "the image is damaged or cut short: {}", cause);
}

}  // namespace letterstrings
