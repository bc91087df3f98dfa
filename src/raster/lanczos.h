#pragma once

#include "base/image.h"

namespace letterstrings {

/// The image at another size, through a filter that keeps small text sharp. A flat colour stays
/// exact.
Image resampled_sharply(const Image& image, Size size);

}  // namespace letterstrings
