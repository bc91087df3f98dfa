#include "plan/media.h"

#include <cmath>

#include "raster/lanczos.h"

namespace letterstrings {
namespace {

Size whole_pixels(Vec2 size) { return {round_to_int(size.x), round_to_int(size.y)}; }

Image mounted(const Image& file, const CardFace& face, Vec2 pixels) {
  const Mount mount(file, face, whole_pixels(pixels));
  return mount(resampled_sharply(file, picture_rect(file.size()), mount.opening()));
}

}  // namespace

BackdropPicture MediaLoader::backdrop(const Settings& settings) {
  const std::filesystem::path& file = settings.look.backdrop;
  if (file.empty()) return {};
  if (!settings.look.background.opaque()) {
    refuse(settings.place_of("look.backdrop"),
           "a backdrop covers the whole picture, so the background cannot be transparent; drop one "
           "of the two");
  }
  const std::shared_ptr<const Video> video =
      assets_->video(file, /*must_be_video=*/false, *diagnostics_);
  if (!video) return {assets_->backdrop(file, size_, *diagnostics_)};
  const VideoOutput output{size_, VideoFit::kCover};
  screenings_.push_back({VideoFrames::kBackdrop,
                         video,
                         {0, CardCue::kNever},
                         [length = video->seconds](double tick) {
                           // The nudge keeps the tick at which it starts over from rounding down.
                           return std::fmod(to_seconds(tick) + 1e-6, length);
                         },
                         [=](double /*tick*/) { return output; }});
  // Many videos fade in, so the first frame says little of their colours.
  return {VideoPlayer(video).at(std::min(1.0, video->seconds / 2), output).get(),
          /*is_video=*/true};
}

Image MediaLoader::screen(const std::shared_ptr<const Video>& video, const HungCard& card,
                          Vec2 face_pixels) {
  constexpr Size kLikenessSize{128, 128};
  const Card& shown = card.cue.card;
  Image likeness = *VideoPlayer(video).at(shown.from, {fitted(video->size, kLikenessSize)}).get();
  const auto output_at = [&](double scale) {
    const Mount mount(likeness, card.faces.front(), whole_pixels(face_pixels * scale));
    return VideoOutput{mount.opening(), VideoFit::kWhole, mount};
  };
  screenings_.push_back(
      {card.number, video, card.flight.span(),
       [from = shown.from, speed = shown.speed, start = card.cue.caught](double tick) {
         return from + speed * to_seconds(std::max(tick - start, 0.0));
       },
       [whole = output_at(1), close = output_at(shown.focus ? 2 : 1),
        pushes = card.push().start < card.cue.leaves ? card.push().start : CardCue::kNever](
           double tick) { return tick > pushes ? close : whole; }});
  return likeness;
}

void MediaLoader::note_if_cut(const CardCue& cue, int ticks) {
  constexpr double kUnnoticedSeconds = 0.1;
  const double whole = cue.card.playing_seconds().value_or(0);
  const double shown = to_seconds(std::min(cue.leaves, ticks) - cue.caught);
  if (shown <= 0 || whole <= shown + kUnnoticedSeconds) return;
  diagnostics_->note(
      std::get<Card::Picture>(cue.card.body).file.place,
      "the video is cut after {:.1f} s of its {:.1f} s; choose a part with \"with from 2s\", or "
      "hurry it with \"with speed 2\"",
      shown, whole);
}

/// Each picture is resampled as soon as its card is laid out, so that only one whole file is held
/// at a time.
std::vector<DealtCard> MediaLoader::deal_cards(const Timeline& timeline, int ticks,
                                               const Spec& spec, const Typography& type,
                                               Page& page) {
  // The close pictures of all the cards together have at most so many times the clip's pixels.
  constexpr double kMostCloseFrames = 48;
  const auto focused = std::ranges::count_if(
      timeline.cards, [](const CardCue& cue) { return cue.card.focus.has_value(); });
  const double closeness =
      std::min(2.0, std::sqrt(kMostCloseFrames / std::max(0.5 * double(focused), 1.0)));
  std::vector<DealtCard> cards;
  for (const CardCue& cue : timeline.cards) {
    spec.motion.cancellation.check();
    const auto hang = [&](Size picture) -> const HungCard& {
      return *cards
                  .emplace_back(DealtCard{std::make_shared<const HungCard>(hang_card(
                      timeline, static_cast<int>(cards.size()), picture, spec, type, page))})
                  .card;
    };
    const auto* picture = std::get_if<Card::Picture>(&cue.card.body);
    if (picture == nullptr) {
      hang({});
      continue;
    }
    std::shared_ptr<const Video> video;
    std::shared_ptr<const Image> still;
    read_for(picture->file.place, [&] {
      video = assets_->video(picture->file.text, picture->must_be_video, *diagnostics_);
      if (!video) still = assets_->picture(picture->file.text, *diagnostics_);
    });
    const HungCard& card = hang(video ? video->size : still->size());
    const CardFace& face = card.faces.front();
    const Vec2 pixels = resting_pixels(face, page, size_).size();
    CardPicture& made = cards.back().picture;
    made.whole = video ? screen(video, card, pixels) : mounted(*still, face, pixels);
    if (still && cue.card.focus && closeness > 1)
      made.close = mounted(*still, face, pixels * closeness);
    note_if_cut(cue, ticks);
  }
  return cards;
}

}  // namespace letterstrings
