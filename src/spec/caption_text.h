#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "base/color.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/strings.h"
#include "base/typed.h"

namespace letterstrings {

enum class Entrance { kFade, kPop, kRise, kType, kCut };

inline constexpr auto kEntrances = std::to_array<Named<Entrance>>({{"fade", Entrance::kFade},
                                                                   {"pop", Entrance::kPop},
                                                                   {"rise", Entrance::kRise},
                                                                   {"type", Entrance::kType},
                                                                   {"cut", Entrance::kCut}});

enum class CaptionPosition { kTop, kBottom, kLeft, kRight };

inline constexpr auto kCaptionPositions =
    std::to_array<Named<CaptionPosition>>({{"top", CaptionPosition::kTop},
                                           {"bottom", CaptionPosition::kBottom},
                                           {"left", CaptionPosition::kLeft},
                                           {"right", CaptionPosition::kRight}});

inline bool is_beside(CaptionPosition position) {
  return position == CaptionPosition::kLeft || position == CaptionPosition::kRight;
}

enum class Align { kLeft, kCentre };

inline constexpr auto kAligns = std::to_array<Named<Align>>(
    {{"left", Align::kLeft}, {"center", Align::kCentre}, {"centre", Align::kCentre}});

/// A value that the page chooses if it is empty.
template <typename T>
using OrAuto = std::optional<T>;

/// What one caption has of its own.
struct CaptionStyle {
  double size = 1;  ///< A multiple of the clip's.
  std::optional<Color> color;
  std::optional<Entrance> entrance;
  std::optional<OrAuto<CaptionPosition>> position;
  std::optional<OrAuto<Align>> align;
  friend bool operator==(const CaptionStyle&, const CaptionStyle&) = default;
};

struct CaptionText {
  PlacedText title;
  PlacedText subtitle;
  PlacedText eyebrow{};
  CaptionStyle style{};

  [[nodiscard]] bool empty() const {
    return trimmed(title.text).empty() && trimmed(subtitle.text).empty() &&
           trimmed(eyebrow.text).empty();
  }
  friend bool operator==(const CaptionText& a, const CaptionText& b) {
    return a.title.text == b.title.text && a.subtitle.text == b.subtitle.text &&
           a.eyebrow.text == b.eyebrow.text && a.style == b.style;
  }
};

/// How long a viewer takes to notice a text of so many bytes, and to read it.
inline double seconds_to_read(std::size_t bytes) {
  constexpr double kSecondsToNotice = 1;
  // Subtitles allow 17 letters a second. A character that takes more bytes tends to say more.
  constexpr double kBytesASecond = 17;
  return kSecondsToNotice + static_cast<double>(bytes) / kBytesASecond;
}

/// Returns the text's index in a list of different ones, or -1 for an empty text, which is left
/// out.
inline int add_caption_text(std::vector<CaptionText>& texts, const CaptionText& text) {
  if (text.empty()) return -1;
  const auto index = static_cast<int>(std::ranges::find(texts, text) - texts.begin());
  if (index == limits::kCaptions)
    refuse(text.title.place, "the clip is over the limit of {} different captions", index);
  if (index == std::ssize(texts)) texts.push_back(text);
  return index;
}

}  // namespace letterstrings
