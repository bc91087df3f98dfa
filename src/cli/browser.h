#pragma once

#include <string>

namespace letterstrings {

/// Asks the desktop to open a page, if there is a display. Returns whether it was asked.
bool open_in_browser(const std::string& url);

}  // namespace letterstrings
