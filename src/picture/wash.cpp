// Cuts a figure's artwork along its grid, and works out what is left of it while letters come and
// go. Each place has the share of its cell. Those shares are blurred over a few places, and the
// artwork shows where the result is above a level that itself waves gently across the shape. So its
// edge is a contour line, crisp and round, and a shape whose letters all leave at once melts away.

#include "picture/wash.h"

#include <algorithm>
#include <span>

#include "base/portable_math.h"

namespace letterstrings {
namespace {

bool has_ink(const Artwork& artwork, const Rect& area) {
  const Image& image = artwork.pixels;
  const auto x_of = [&](double x) {
    return round_to_int((x - artwork.box.left) / artwork.box.width() * image.width());
  };
  const auto y_of = [&](double y) {
    return round_to_int((y - artwork.box.top) / artwork.box.height() * image.height());
  };
  const PixelBox box =
      PixelBox{x_of(area.left), y_of(area.top), x_of(area.right), y_of(area.bottom)}
          .grown(2)
          .clipped(image.box());
  for (int y = box.top; y < box.bottom && !box.empty(); ++y) {
    if (std::ranges::any_of(std::span(image.row(y) + box.left, box.width()), &Color::a))
      return true;
  }
  return false;
}

/// Gives each place that has no owner that of the nearest which has.
void spread_owners(Plane<int>& owners) {
  std::vector<std::pair<int, int>> reached;
  for (int row = 0; row < owners.height(); ++row) {
    for (int column = 0; column < owners.width(); ++column) {
      if (owners.row(row)[column] >= 0) reached.emplace_back(column, row);
    }
  }
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const auto [column, row] = reached[next];
    for (const auto& [x, y] :
         {std::pair{column - 1, row}, {column + 1, row}, {column, row - 1}, {column, row + 1}}) {
      if (!owners.box().contains(x, y) || owners.row(y)[x] >= 0) continue;
      owners.row(y)[x] = owners.row(row)[column];
      reached.emplace_back(x, y);
    }
  }
}

void cut_into_patches(const Scene& scene, const Figure& figure, Wash& wash) {
  const Artwork& artwork = *figure.artwork;
  // A very fine grid shares patches, which would otherwise be smaller than pixels.
  const Vec2 pitch = figure.pitch * std::ceil(figure.density / 4);
  Vec2 corner;  // The grid's top left corner; the cells' jitter averages out.
  for (const int i : figure.cells.each()) {
    const Mark& cell = scene.marks[i];
    corner += (cell.home -
               Vec2{(cell.column + 0.5) * figure.pitch.x, (cell.row + 0.5) * figure.pitch.y}) *
              (1.0 / figure.cells.count);
  }
  corner -= {pitch.x * std::ceil((corner.x - artwork.box.left) / pitch.x),
             pitch.y * std::ceil((corner.y - artwork.box.top) / pitch.y)};
  Plane<int> owners({static_cast<int>((artwork.box.right - corner.x) / pitch.x) + 1,
                     static_cast<int>((artwork.box.bottom - corner.y) / pitch.y) + 1},
                    -1);
  for (const int i : figure.cells.each()) {
    const Vec2 from_corner = scene.marks[i].home - corner;
    const int column = std::clamp(static_cast<int>(from_corner.x / pitch.x), 0, owners.width() - 1);
    const int row = std::clamp(static_cast<int>(from_corner.y / pitch.y), 0, owners.height() - 1);
    owners.row(row)[column] = i;
  }
  spread_owners(owners);
  for (int row = 0; row < owners.height(); ++row) {
    for (int column = 0; column < owners.width(); ++column) {
      // Neighbours work their shared edge out alike, so they leave no seam.
      const Rect area{corner.x + column * pitch.x, corner.y + row * pitch.y,
                      corner.x + (column + 1) * pitch.x, corner.y + (row + 1) * pitch.y};
      if (has_ink(artwork, area)) wash.patches.push_back({area, column, row});
    }
  }
  wash.owners = std::move(owners);
  wash.first_place = Rect::at(corner, pitch);
}

/// Blurs each row, which gains a value as its places give way to their edges; and turns rows into
/// columns. The weights add up to a power of two, so that 0 and 1 stay exact.
Plane<float> blurred_across(const Plane<float>& plane, std::span<const float> weights) {
  Plane<float> turned({plane.height(), plane.width() + 1});
  const int reach = static_cast<int>(weights.size()) / 2;
  for (int y = 0; y < plane.height(); ++y) {
    for (int x = 0; x <= plane.width(); ++x) {
      for (int i = 0; i < 2 * reach; ++i)
        turned.row(x)[y] +=
            weights[i] * plane.row(y)[std::clamp(x - reach + i, 0, plane.width() - 1)];
    }
  }
  return turned;
}

}  // namespace

Ground::Ground(const Wash& wash, const std::function<double(int cell)>& share_of) {
  // A place is taller than it is wide.
  constexpr std::array kAcross = {1 / 32.F, 2 / 32.F, 5 / 32.F, 8 / 32.F,
                                  8 / 32.F, 5 / 32.F, 2 / 32.F, 1 / 32.F};
  constexpr std::array kDown = {5 / 32.F, 11 / 32.F, 11 / 32.F, 5 / 32.F};
  const Plane<int>& owners = wash.owners;
  Plane<float> shares(owners.size());
  std::transform(owners.row(0), owners.row(owners.height()), shares.row(0),
                 [&](int cell) { return static_cast<float>(share_of(cell)); });
  if (std::all_of(shares.row(0), shares.row(shares.height()),
                  [](float share) { return share == 1; }))
    return;
  wash_ = &wash;
  shares_ = blurred_across(blurred_across(shares, kAcross), kDown);
}

std::optional<std::array<std::int16_t, 4>> Ground::corners_of(const WashPatch& patch) const {
  constexpr double kLevel = 0.6;
  constexpr double kWave = 0.06;  // For each of two waves.
  // The edge is then about a pixel wide in a picture for a phone.
  constexpr double kSteepness = 40;
  constexpr std::array<std::int16_t, 4> kWhole = {255, 255, 255, 255};
  if (wash_ == nullptr) return kWhole;
  std::array<std::int16_t, 4> corners{};
  for (int i = 0; i < 4; ++i) {
    const int x = patch.column + i % 2;
    const int y = patch.row + i / 2;
    const float share = shares_.row(y)[x];
    const double wave = share == 0 || share == 1
                            ? 0
                            : portable::sin(0.43 * x + 1.3 * portable::sin(0.37 * y)) +
                                  portable::sin(0.61 * y - 0.19 * x);
    corners[i] = static_cast<std::int16_t>(
        round_to_int(255 * (0.5 + kSteepness * (share - kLevel - kWave * wave))));
  }
  if (std::ranges::max(corners) <= 0) return std::nullopt;
  return std::ranges::min(corners) >= 255 ? kWhole : corners;
}

double Ground::depth_at(Vec2 point) const {
  if (wash_ == nullptr) return 1;
  const Rect& first = wash_->first_place;
  const int x = std::clamp(int((point.x - first.left) / first.width()), 0, shares_.width() - 2);
  const int y = std::clamp(int((point.y - first.top) / first.height()), 0, shares_.height() - 2);
  const double share = (shares_.row(y)[x] + shares_.row(y)[x + 1] + shares_.row(y + 1)[x] +
                        shares_.row(y + 1)[x + 1]) /
                       4;
  return smoothstep((share - 0.52) / 0.22);
}

std::vector<Wash> washes_of(const Spec& spec, const Scene& scene) {
  std::vector<Wash> washes;
  for (std::size_t i = 0; i < scene.figures.size(); ++i) {
    Wash& wash = washes.emplace_back(Wash{spec.figures[i].wash});
    if (i < scene.timeline.revealed.size()) wash.revealed = scene.timeline.revealed[i];
    wash.revealed.close_loop(scene.loop_ticks);
    const bool shows =
        scene.figures[i].solid ||
        std::ranges::max(wash.opacity.stops()) + std::ranges::max(wash.revealed.stops()) > 0;
    if (shows && scene.figures[i].artwork) cut_into_patches(scene, scene.figures[i], wash);
  }
  return washes;
}

}  // namespace letterstrings
