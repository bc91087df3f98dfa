#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "base/error.h"
#include "base/limits.h"
#include "base/shared_cache.h"
#include "content/changelog.h"
#include "decode/beat.h"
#include "decode/video.h"
#include "io/files.h"
#include "io/input_file.h"
#include "script/script.h"
#include "settings/layer.h"
#include "shape/silhouette.h"
#include "spec/spec.h"
#include "text/bundled_fonts.h"
#include "text/font_files.h"
#include "text/font_list.h"

namespace letterstrings {

/// A file of that very name comes first. The system's fonts are listed only if there is none.
/// A path may end in "#2" for a face, or "#1:7" for a face and its named style; style 0 is the
/// default.
FontFile locate(const FontChoice& font);

/// The same font, named so that it does not depend on what is installed.
FontChoice by_file(const FontChoice& font);

/// Loads the files that scenes name. Threads may share one, and then share what it has loaded.
class Assets {
 public:
  std::string bytes(const std::filesystem::path& file, int most_megabytes, std::string_view what);
  /// The files one after another, as UTF-8.
  std::shared_ptr<const std::string> text(const Paths& files, std::string_view what,
                                          const std::optional<Encoding>& encoding = std::nullopt);
  /// The text of a table or a recording, which people are apt to give as a workbook.
  std::shared_ptr<const std::string> table_text(const std::filesystem::path& file,
                                                std::string_view what, const Encoding& encoding);
  /// The notes of the release that the request names, or else of the newest.
  ReleaseNotes release(const std::filesystem::path& changelog, const ReleaseRequest& request);
  /// For a storyboard, this is a scene that only names it as `story.board`.
  Layer scene(const std::filesystem::path& file, Diagnostics& diagnostics);
  /// A recording if the file's name says so, and else a script. A script is always UTF-8, as a
  /// scene is, so that it can stand beside tables in any encoding.
  std::shared_ptr<const Script> drag_file(const std::filesystem::path& file,
                                          const Encoding& encoding, Diagnostics& diagnostics);

  /// The scene's fonts, and then the bundled one.
  FontList letter_fonts(const FigureSpec& spec);
  /// For a word or a caption: `own`, the scene's fonts, `display` and `plain`.
  FontList heading_fonts(const FontChoices& own, const FigureSpec& spec, Face display, Face plain);
  std::shared_ptr<const Silhouette> silhouette(const FigureSpec& spec, Diagnostics& diagnostics);
  /// A picture file, cropped to cover a picture of this size.
  std::shared_ptr<const Image> backdrop(const std::filesystem::path& file, Size size,
                                        Diagnostics& diagnostics);

  /// A whole picture file, for a card.
  std::shared_ptr<const Image> picture(const std::filesystem::path& file, Diagnostics& diagnostics);
  /// Refuses what `picture` would. A file that has passed is not decoded again for this.
  void try_picture(const std::filesystem::path& file);

  /// Null if the file may be a still picture, unless it `must_be_video`.
  std::shared_ptr<const Video> video(const std::filesystem::path& file, bool must_be_video,
                                     Diagnostics& diagnostics);

  /// A logo's artwork, without any plain background that its file has.
  std::shared_ptr<const Artwork> badge(const std::filesystem::path& file, Diagnostics& diagnostics);

  /// The beat of the clip's sound file; none if it has no steady one. `seconds` is the clip's
  /// length, as `find_beat` takes it.
  std::optional<FoundBeat> beat(const AudioSpec& audio, double seconds = 0);

  /// The file's SHA-256 when first asked for. From then on, loading other bytes from it fails.
  std::string digest(const std::filesystem::path& file);
  /// Runs work that reads the files by itself, and fails unless they had their digests throughout.
  void while_unchanged(const Paths& files, const std::function<void()>& work);

  using Stamps = std::map<std::filesystem::path, FileStamp>;
  /// Notes the file as it is now. Loading does so by itself, even if it fails.
  void watch(const std::filesystem::path& file);
  /// The noted files that have changed since, each as it is now.
  Stamps changed_files();
  /// What was made from these will be loaded anew.
  void forget(const Stamps& files);

 private:
  std::optional<std::string> pinned_digest(const std::filesystem::path& file);
  /// The fonts of each list in turn, and then the bundled ones. A variable font is set to
  /// `usual_weight`, unless its style was named or the spec gives another.
  std::vector<std::shared_ptr<const Font>> fonts(std::initializer_list<const FontChoices*> lists,
                                                 const FigureSpec& spec, int usual_weight,
                                                 const std::vector<Face>& bundled);

  SharedCache<std::string> streams_{SIZE_MAX};  ///< Pipes can be read only once.
  SharedCache<std::string> texts_{8};
  SharedCache<std::pair<Script, Diagnostics>> drag_files_{16};
  SharedCache<std::pair<Layer, Diagnostics>> scenes_{16};
  SharedCache<ReleaseNotes> releases_{1024};
  SharedCache<Font> fonts_{16};
  SharedCache<std::pair<Silhouette, Diagnostics>> shapes_{4};
  SharedCache<std::optional<FoundBeat>> beats_{16};
  SharedCache<std::pair<Image, Diagnostics>> backdrops_{4};
  SharedCache<std::pair<Image, Diagnostics>> card_pictures_{2};  ///< They may be very large.
  SharedCache<bool> tried_pictures_{limits::kCardPictures};
  SharedCache<std::pair<std::optional<Video>, Diagnostics>> videos_{2 * limits::kCardPictures};
  std::mutex stamps_mutex_;
  Stamps stamps_;
  std::mutex digests_mutex_;
  std::map<std::filesystem::path, std::string> digests_;
};

}  // namespace letterstrings
