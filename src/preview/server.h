#pragma once

#include <functional>
#include <string>

#include "preview/studio.h"

namespace letterstrings::preview {

struct Addresses {
  std::string page;
  std::string for_browser;  ///< An address that leads to the page, and works once.
};

/// Serves the page on 127.0.0.1 until the process ends. Port 0 is any free one. `on_ready` is
/// called once requests can come.
void serve(Studio& studio, TakeShelf& takes, int port,
           const std::function<void(const Addresses&)>& on_ready);

}  // namespace letterstrings::preview
