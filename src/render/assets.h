#pragma once

#include "base/remarks.h"
#include "render/shared_cache.h"
#include "settings/settings.h"
#include "shape/silhouette.h"
#include "text/font.h"

namespace letterstrings {

/// Loads the files that scenes name. Threads may share one, and then share what it has loaded.
class Assets {
 public:
  /// The files one after another, as UTF-8.
  std::shared_ptr<const std::string> text(const Paths& files, std::string_view what);
  /// The fonts of each list in turn, and then the bundled one.
  FontList fonts(std::initializer_list<const Paths*> lists, Weight bundled);
  std::shared_ptr<const Silhouette> silhouette(const Settings& settings, Remarks& remarks);
  /// The file's SHA-256.
  std::string digest(const std::filesystem::path& file);

 private:
  struct Shape {
    Silhouette silhouette;
    Remarks remarks;
  };

  std::string bytes(const std::filesystem::path& file, int most_megabytes, std::string_view what);
  Shape load_shape(const Settings& settings);

  SharedCache<std::string> streams_{SIZE_MAX};  ///< Pipes can be read only once.
  SharedCache<std::string> texts_{8};
  SharedCache<Font> fonts_{16};
  SharedCache<Shape> shapes_{4};
  SharedCache<std::string> digests_{64};
};

/// Every file that a scene reads, in a fixed order, each with the key that names it.
std::vector<std::pair<std::string_view, std::filesystem::path>> input_files(
    const Settings& settings);

}  // namespace letterstrings
