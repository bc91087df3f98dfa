#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/error.h"

namespace letterstrings {

/// What a gzip file holds; none if the bytes are not a whole one. Refuses more than the limit.
std::optional<std::string> gunzipped(std::string_view bytes, int most_megabytes,
                                     const Place& place);

}  // namespace letterstrings
