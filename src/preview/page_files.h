#pragma once

#include <string_view>
#include <vector>

namespace letterstrings::preview {

struct PageFile {
  std::string_view name;  ///< Empty for the page itself.
  const char* type;
  std::string_view bytes;
};

/// The files in page/, which are compiled in.
std::vector<PageFile> page_files();

}  // namespace letterstrings::preview
