#pragma once

#include "base/image.h"

namespace letterstrings {

/// A small drawing of flat colours at any size, with edges that stay smooth and sharp.
Image enlarged_crisply(const Image& image, Size size);

}  // namespace letterstrings
