#include "picture/strings.h"

#include <algorithm>

namespace letterstrings {
namespace {

/// One round of Chaikin's smoothing. A straight run gains no points.
std::vector<Vec2> with_corners_cut(const std::vector<Vec2>& sharp) {
  constexpr double kLeastBendPixels = 0.5;
  std::vector<Vec2> points = {sharp.front()};
  for (std::size_t i = 1; i + 1 < sharp.size(); ++i) {
    const Vec2 chord = unit_or(sharp[i + 1] - sharp[i - 1], {});
    const Vec2 off = sharp[i] - sharp[i - 1];
    const bool bends = std::abs(off.x * chord.y - off.y * chord.x) > kLeastBendPixels;
    if (bends) points.push_back(mix(sharp[i], sharp[i - 1], 0.25));
    points.push_back(bends ? mix(sharp[i], sharp[i + 1], 0.25) : sharp[i]);
  }
  points.push_back(sharp.back());
  return points;
}

struct StringPainter {
  /// A thread's string starts inside the shape, and ends in a knot just past its last letter. It
  /// passes behind each letter unseen, or an "o" would be read as a Greek phi.
  void paint_thread(int thread) const {
    constexpr double kKnotEms = 0.11;
    constexpr double kTailLinks = 0.85;
    const auto [first, count] = scene->rig.threads[thread];
    const Range marks{figure->mark_of(first), count};
    std::vector<Vec2> run;
    if (const std::optional<Vec2> root = root_of(first)) run.push_back(*root);
    const auto end_run = [&] {
      if (run.size() > 1) add_line(with_corners_cut(with_corners_cut(run)), marks.first);
      run.clear();
    };
    for (const int i : marks.each()) {
      if (!pose->state_of(i).attached()) {
        end_run();
        continue;
      }
      const Vec2 here = point_of(i);
      const Vec2 before = i > marks.first ? node_of(i - 1) : here - Vec2{0, 1};
      const Vec2 after = i + 1 < marks.end() ? node_of(i + 1) : mix(before, here, 1 + kTailLinks);
      const auto [above, below] = reach_of(i);
      const Vec2 entry = here - unit_or(here - before, {}) * above;
      if (run.empty() || distance(run.back(), here) > above) run.push_back(entry);
      if (above != 0 || below != 0) {
        end_run();
        run.push_back(here + unit_or(after - here, {}) * below);
      }
      const int link = scene->marks[i].turn.after.link;
      if (link >= 0 && pose->links[link]) continue;
      if (link < 0) {
        run.push_back(after);
        const double radius =
            kKnotEms * figure->thread_em * camera->scale * pose->state_of(i).scale;
        list->emplace_back(DiscItem{quantised(after), radius, 0, (*ink_of)(i)});
      }
      end_run();
    }
  }

  /// Yarn is drawn a bend at a time, from the middle of one link to the middle of the next.
  void paint_yarn(int mark) const {
    const int bend = next_in_yarn(mark);
    if (bend < 0) return;
    const int last = next_in_yarn(bend);
    const Vec2 corner = point_of(bend);
    const Vec2 from = mix(point_of(mark), corner, 0.5);
    const Vec2 to = last < 0 ? corner : mix(corner, point_of(last), 0.5);
    // Where letters follow each other closely, they are the yarn, and a line would strike them out.
    const Mark& letter = scene->marks[bend];
    if (scene->draws(letter) &&
        distance(from, to) < 0.9 * letter.size * pose->states[bend].scale * camera->scale)
      return;
    const auto on_curve = [&](double t) {
      return mix(mix(from, corner, t), mix(corner, to, t), t);
    };
    const bool is_straight = distance(on_curve(0.5), mix(from, to, 0.5)) < 1;
    add_line(is_straight ? std::vector{from, to}
                         : std::vector{from, on_curve(0.3), on_curve(0.5), on_curve(0.7), to},
             mark);
  }

  [[nodiscard]] Vec2 point_of(int mark) const { return camera->to_pixels(pose->marks[mark]); }

  /// A mark's node, which is there even while its letter is not.
  [[nodiscard]] Vec2 node_of(int mark) const {
    return camera->to_pixels(pose->nodes[scene->marks[mark].node]);
  }

  /// How many pixels a thread's letter covers before its node and after it, with a little air.
  [[nodiscard]] std::pair<double, double> reach_of(int i) const {
    constexpr double kAirEms = 0.09;
    const Mark& mark = scene->marks[i];
    if (!scene->draws(mark)) return {};
    const Rect ink = scene->letters[mark.letter].shape.bounds().grown(kAirEms, kAirEms);
    const double em = mark.size * camera->scale * pose->state_of(i).scale;
    return mark.turn.rule == Turn::Rule::kRunning ? std::pair(-ink.left * em, ink.right * em)
                                                  : std::pair(-ink.top * em, ink.bottom * em);
  }

  /// Where a thread's anchor is tied to the shape; none if that part has gone.
  [[nodiscard]] std::optional<Vec2> root_of(int anchor) const {
    const auto root = std::ranges::lower_bound(scene->roots, anchor, {}, &Root::node);
    if (root == scene->roots.end() || root->node != anchor ||
        !pose->state_of(root->cell).attached() ||
        distance(pose->nodes[anchor], pose->marks[root->cell]) >
            2.5 * (figure->thread_em + figure->em))
      return std::nullopt;
    // The middle of a solid shape's lowest cell may lie outside its outline.
    return camera->to_pixels(pose->marks[root->cell] -
                             Vec2{0, figure->solid ? 0.7 * figure->pitch.y : 0});
  }

  /// The mark that yarn joins this one to; -1 if there is none. A space that falls is hidden, and
  /// is passed over.
  [[nodiscard]] int next_in_yarn(int mark) const {
    constexpr double kMostEms = 7;  // Yarn is not drawn across a hole in the shape.
    const std::vector<MarkState>& states = pose->states;
    int next = states[mark].strung_to;
    if (next >= 0 && states[next].hidden()) next = states[next].strung_to;
    const bool shows = next >= 0 && !states[mark].hidden() && !states[next].hidden() &&
                       distance(pose->marks[mark], pose->marks[next]) <= kMostEms * figure->em;
    return shows ? next : -1;
  }

  void add_line(std::vector<Vec2> points, int mark) const {
    constexpr double kOpacity = 0.7;
    constexpr double kWidthEms = 0.072;
    const Color color = faded((*ink_of)(mark), kOpacity);
    std::ranges::transform(points, points.begin(), quantised);
    if (color.a > 0)
      list->emplace_back(StrokeItem{
          std::move(points), std::max(kWidthEms * figure->thread_em * camera->scale, 0.75), color});
  }

  const Scene* scene;
  const Figure* figure;
  const Pose* pose;
  const Camera* camera;
  const std::function<Color(int)>* ink_of;
  DrawList* list;
};

}  // namespace

void paint_strings(const Scene& scene, const Figure& figure, const Pose& pose, const Camera& camera,
                   const std::function<Color(int mark)>& ink_of, DrawList& list) {
  const StringPainter painter{&scene, &figure, &pose, &camera, &ink_of, &list};
  if (figure.is_strung) {
    for (const int thread : figure.threads.each()) painter.paint_thread(thread);
  }
  if (figure.is_original || pose.states.empty()) return;
  for (const int mark : figure.marks().each()) painter.paint_yarn(mark);
}

}  // namespace letterstrings
