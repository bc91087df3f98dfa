#pragma once

#include "base/error.h"
#include "svg/document.h"
#include "svg/svg_image.h"

namespace letterstrings::svg {

/// librsvg decodes an embedded picture of any size. This reads only their headers, refuses more
/// pixels in all than a shape file may have, and warns of a format that will not be drawn. librsvg
/// also trusts a picture's stated type, so this states the true one. True if that changed anything.
bool prepare_embedded_pictures(Document& document, const ToSrgb& to_srgb, const Place& place,
                               Diagnostics& diagnostics);

}  // namespace letterstrings::svg
