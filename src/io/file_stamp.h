#pragma once

#include <array>
#include <cstdint>
#include <filesystem>

namespace letterstrings {

/// Changes with any write or replacement, even one that is undone. All zeros if there is no file.
using FileStamp = std::array<std::int64_t, 4>;

FileStamp stamp_of(const std::filesystem::path& file);

}  // namespace letterstrings
