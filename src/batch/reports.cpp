#include "batch/reports.h"

#include "batch/gallery.h"
#include "batch/sheet.h"
#include "io/files.h"
#include "io/output_file.h"
#include "render/destination.h"
#include "settings/placeholders.h"

namespace letterstrings {

Reports Reports::for_shard(Shard shard) const {
  const Placeholders placeholders{.values = {{"shard", std::to_string(shard.index)}},
                                  .strict = true};
  const auto expand = [&](const std::filesystem::path& path, const char* flag) {
    return placeholders.expand(path.string(), Placeholders::Use::kFileName, {flag});
  };
  return {expand(manifest, "--manifest"), expand(sheet, "--sheet"), expand(gallery, "--gallery")};
}

std::vector<std::filesystem::path> Reports::files(std::size_t clips) const {
  std::vector<std::filesystem::path> all;
  if (!sheet.empty()) {
    check_still_path(sheet);
    all = sheet_pages(sheet, clips);
  }
  if (!manifest.empty()) all.push_back(manifest);
  if (!gallery.empty()) all.push_back(gallery);
  return all;
}

void Reports::check_writable() const {
  for (const std::filesystem::path& file : files(0)) {
    // Opening a pipe to try it would use it up.
    if (!is_stream(file)) const OutputFile trial(file);
  }
}

void Reports::write(const Manifest& made, int jobs, Diagnostics& diagnostics) const {
  if (!manifest.empty()) write_file(manifest, to_json(made, manifest));
  if (!sheet.empty()) write_sheet(made, sheet, jobs, diagnostics);
  if (!gallery.empty()) write_file(gallery, gallery_page(made, gallery));
}

}  // namespace letterstrings
