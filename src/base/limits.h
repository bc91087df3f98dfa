#pragma once

#include <cstdint>

/// What the program refuses at once. docs/limits.md lists the same figures.
namespace letterstrings::limits {

inline constexpr int kPixelsPerSide = 8192;
inline constexpr int kFramesPerSecond = 240;
inline constexpr int kSeconds = 3600;
inline constexpr int kTextMegabytes = 64;
inline constexpr int kSceneMegabytes = 8;  ///< Parsed, TOML takes some forty times its size.
inline constexpr int kFontMegabytes = 100;
inline constexpr int kImageMegabytes = 256;
inline constexpr int kMaskMegapixels = 50;
inline constexpr int kVideoMegapixels = 25;  ///< A recording of a 6K screen has 20.
inline constexpr int kVideoFrames = kSeconds * kFramesPerSecond;
inline constexpr int kDragSteps = 1'000'000;
inline constexpr int kRepeatDepth = 100;
inline constexpr int kShapes = 32;  ///< In one clip, the first included.
inline constexpr int kLooks = 16;   ///< Different sets of colours in one clip, the first included.
inline constexpr int kShapesTimesLooks = 128;
inline constexpr int kCaptions = 200;  ///< Different ones in one clip.
inline constexpr int kCards = 500;     ///< In one clip, as are the pictures.
inline constexpr int kCardPictures = 200;
inline constexpr int kStoryboardMegabytes = 1;  ///< Also for a card's file of code.
inline constexpr int kCells = 200'000;
inline constexpr int kNodes = 100'000;
inline constexpr int kPasses = 64;       ///< Stiffness, and sub-steps.
inline constexpr double kLeastEm = 0.5;  ///< Stage units.
inline constexpr double kMostEm = 200;
inline constexpr double kMostDensity = 30;
inline constexpr double kGravity = 5;
inline constexpr double kCoordinate = 1'000'000;
inline constexpr int kClips = 1'000'000;
inline constexpr int kStripMoments = 60;
inline constexpr int kTableColumns = 16'384;
inline constexpr int kLineBytes = 2000;  ///< A caption, or the text of a shape.
inline constexpr int kEntries = 10'000;  ///< In a list of words.
inline constexpr int kEntryBytes = 400;
inline constexpr int kVarValues = 100;  ///< In one var's list.
inline constexpr int kChangelogMegabytes = 8;
inline constexpr double kLetterPixels = 2048;
inline constexpr double kPixelsPerUnit = 1000;
/// Letters' boxes in one frame may cover the largest picture about four times over.
inline constexpr double kLetterPixelsPerFrame = 3e8;
/// A link update takes a few nanoseconds, so these are about 0.1 s a tick and 15 minutes a clip.
inline constexpr double kLinkUpdatesPerTick = 2e7;
inline constexpr double kLinkUpdatesPerClip = 2e11;
/// Letters that bursts throw. A throw takes about a hundred times as long as a link update.
inline constexpr double kThrowsPerTick = 2e6;

}  // namespace letterstrings::limits
