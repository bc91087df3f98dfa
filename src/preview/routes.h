#pragma once

#include "preview/studio.h"
#include "preview/take_shelf.h"

namespace httplib {
class Server;
}  // namespace httplib

namespace letterstrings::preview {

/// What the page can ask for, under `root`. Nothing in a request ever names a file.
void add_routes(httplib::Server& server, const std::string& root, Studio& studio, TakeShelf& takes);

}  // namespace letterstrings::preview
