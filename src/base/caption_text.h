#pragma once

#include <algorithm>
#include <vector>

#include "base/error.h"
#include "base/limits.h"
#include "base/strings.h"

namespace letterstrings {

/// A text of the user's, and where they wrote it.
struct PlacedText {
  std::string text;
  Place place;
};

struct CaptionText {
  PlacedText title;
  PlacedText subtitle;

  [[nodiscard]] bool empty() const {
    return trimmed(title.text).empty() && trimmed(subtitle.text).empty();
  }
  friend bool operator==(const CaptionText& a, const CaptionText& b) {
    return a.title.text == b.title.text && a.subtitle.text == b.subtitle.text;
  }
};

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
