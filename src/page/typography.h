#pragma once

#include <memory>
#include <vector>

#include "page/grid.h"
#include "page/wording.h"

namespace letterstrings {

/// What a page needs from files. A logo is null if the clip has none there.
struct PageAssets {
  PageFonts fonts;
  std::shared_ptr<const Artwork> badge;
  std::shared_ptr<const Artwork> header_logo;
};

/// A clip's words at the clip's one size of type, and the room that they leave. It comes before the
/// layout, whose shapes and threads are made to fill that room. Lengths are in page units.
class Typography {
 public:
  /// Refuses text with a character that no font has. The spec must outlive it.
  Typography(const Spec& spec, PageAssets assets);

  [[nodiscard]] const PageGrid& grid() const { return grid_; }
  /// The em of a title.
  [[nodiscard]] double em() const { return em_ * spec_->caption.size; }
  [[nodiscard]] const PageAssets& assets() const { return assets_; }
  /// Whether the clip has no caption, no header and no badge.
  [[nodiscard]] bool is_bare() const;
  /// Whether a caption has an eyebrow or an address. Such words lead, and a logo only signs them.
  [[nodiscard]] bool is_announcement() const { return is_announcement_; }
  /// Whether the words and a logo only sign a picture, which is the true subject.
  [[nodiscard]] bool is_over_backdrop() const;
  /// Width over height of what the margins and the words leave of the picture for the scene.
  [[nodiscard]] double room_aspect() const;

  /// One of the spec's captions, set for a side of the subject.
  [[nodiscard]] TextBlock caption(int index, CaptionPosition position, Align align) const;
  /// One of the spec's headers.
  [[nodiscard]] TextBlock header(int index) const;

  /// The size of a badge, or of a header's logo.
  [[nodiscard]] Vec2 small_size(const Artwork& logo) const;
  /// Between a header's logo and its words.
  [[nodiscard]] double header_gap() const { return 0.3 * band_height(); }
  /// The height of the band that holds a header or a badge.
  [[nodiscard]] double band_height() const;
  /// What is left of `region` beside the badge's band, and the header's if `has_header`.
  [[nodiscard]] Rect between_bands(Rect region, bool has_header) const;
  /// Between words on this side and their subject.
  [[nodiscard]] double gap(CaptionPosition position) const;
  /// Between a strip's contents and the edge of its plate; none on any other page.
  [[nodiscard]] Vec2 padding() const;

 private:
  /// What words and their subject share, if the page has all of its bands.
  [[nodiscard]] Rect body() const;
  /// The most that words on this side may take.
  [[nodiscard]] Vec2 room_for(CaptionPosition position) const;
  /// The sides on which a caption may come to stand.
  [[nodiscard]] std::vector<CaptionPosition> sides_of(const Wording& caption) const;
  [[nodiscard]] double choose_em() const;

  const Spec* spec_;
  PageAssets assets_;
  PageGrid grid_;
  std::vector<Wording> captions_;
  std::vector<Wording> headers_;
  bool is_announcement_ = false;
  double em_ = 0;  ///< A title's, before any size that the user asked for.
};

}  // namespace letterstrings
