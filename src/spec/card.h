#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/code_colors.h"
#include "base/error.h"
#include "base/geometry.h"
#include "base/typed.h"

namespace letterstrings {

enum class CardEntrance { kDrop, kKnit, kRise, kCount };

/// Whether a card falls in on its threads, and leaves when they are cut.
constexpr bool falls(CardEntrance entrance) {
  return entrance == CardEntrance::kDrop || entrance == CardEntrance::kCount;
}

inline constexpr auto kCardEntrances =
    std::to_array<Named<CardEntrance>>({{"drop", CardEntrance::kDrop},
                                        {"knit", CardEntrance::kKnit},
                                        {"rise", CardEntrance::kRise},
                                        {"count", CardEntrance::kCount}});

/// One thing that a clip says. Its texts, but not a body of code, may hold the markup of
/// text/markup.h.
struct Card {
  /// A still picture or a video. The file's content decides which.
  struct Picture {
    PlacedText file;
    bool must_be_video = false;             ///< It was named as one.
    std::optional<double> video_seconds{};  ///< Set once the file has been found to be a video.
  };
  struct Code {
    std::string text;
    std::string language{};
    std::vector<CodeRole> roles{};  ///< For each byte, once it has been coloured.
  };
  struct List {
    std::vector<PlacedText> items;
  };
  struct Quotation {
    PlacedText text;
  };

  PlacedText heading;  ///< Its place is the card's.
  PlacedText line{};
  std::variant<std::monostate, Picture, Code, List, Quotation> body{};
  PlacedText credit{};
  std::optional<Vec2> focus{};  ///< In shares of the picture's sides, from its top left.
  CardEntrance entrance = CardEntrance::kDrop;
  bool has_own_entrance = false;  ///< If not, "cards" may give it one.
  double from = 0;                ///< The seconds of its video that are skipped.
  double speed = 1;               ///< Of its video.

  /// Unless the script gives it a time, a card stays no longer than this for its video.
  static constexpr double kMostVideoSeconds = 15;

  [[nodiscard]] bool has_body() const { return !std::holds_alternative<std::monostate>(body); }
  /// Whether it has nothing to show.
  [[nodiscard]] bool empty() const;
  /// How long its video plays, after `from` and at its `speed`; none if it has no video.
  [[nodiscard]] std::optional<double> playing_seconds() const;
  /// How long it takes to arrive, and to be read or looked at.
  [[nodiscard]] double seconds() const;
};

/// The card itself if its body fits on one, and else several under the same heading.
std::vector<Card> in_parts(const Card& card);

/// The bytes of the first number in a text, with the separators inside it; none if it has no digit.
std::optional<Range> first_number(std::string_view text);

}  // namespace letterstrings
