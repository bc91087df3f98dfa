#pragma once

#include <memory>

namespace letterstrings {

/// Something of a C library's, with the function that frees it.
template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

}  // namespace letterstrings
