// Random point games in vector lanes.
#include "game/wave.hpp"
#include "games/points/lane_rows.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {
namespace {

using points::Figure;
using PointsWave = Wave<1024, 3>;  // each player's cubes, and the list of vacant points
constexpr int kVacantList = 2;
using Group = PointsWave::Group;

Lanes holds(Lanes set, int point) { return equal(set & bit32(point), splat(bit32(point))); }

// Cubes are placed only on the 3x3 grid. Its vacant points are listed four bits each, counted down from the last
// point, so that the zeros beyond the word stand for a ninth entry.
constexpr int kLastPoint = 8;

Lanes list_of(Lanes vacant) {
  Lanes list{};
  for (int point = kLastPoint; point >= 0; --point)
    list = choose(holds(vacant, point), list << 4 | (kLastPoint - point), list);
  return list;
}

// Takes entry `index` off the list.
Lanes placement(Group group, Lanes index) {
  const Lanes list = group.word(kVacantList);
  const Lanes rest = shift_right(list, 4 * index);
  group.set(kVacantList, list ^ shift_left(rest ^ rest >> 4, 4 * index));
  return splat(bit32(kLastPoint)) >> (rest & 15);
}

// Both ends of a random slide.
Lanes slide(const Figure& figure, int size, Lanes own, Lanes vacant, Lanes word) {
  Lanes counts[points::kMaxPoints];  // NOLINT(modernize-avoid-c-arrays): std::array drops vector alignment
  Lanes total{};
  for (int from = 0; from < size; ++from) {
    counts[from] = count_bits(vacant & figure.neighbours[from]) & holds(own, from);
    total += counts[from];
  }
  Lanes left = below(word, total);
  Lanes source{};
  Lanes targets{};
  Lanes index{};
  for (int from = 0; from < size; ++from) {
    const Lanes passed = less(left, Lanes{});
    source = choose(passed, source, splat(bit32(from)));
    targets = choose(passed, targets, splat(figure.neighbours[from]));
    index = choose(passed, index, left);
    left -= counts[from];
  }
  return source | splat(1) << nth_bit(targets & vacant, index);
}

Lanes can_slide(const Figure& figure, int size, Lanes own, Lanes vacant) {
  Lanes reached{};
  for (int from = 0; from < size; ++from) reached |= holds(own, from) & figure.neighbours[from];
  return ~is_zero(reached & vacant);
}

void play(const points::Rules& rules, const points::Position& first, PointsWave& wave, Tally& tally,
          const Control& control) {
  const Figure& figure = rules.figure();
  const int size = rules.size();
  const auto board = static_cast<uint32_t>(low_bits(size));
  std::array<int, 2> on_board = {std::popcount(first.cubes[0]), std::popcount(first.cubes[1])};
  int slides = first.slides;

  for (int ply = 0, mover = first.mover; wave.living() > 0 && !control.stopped(); ++ply, mover ^= 1) {
    const auto vacant = [=](Group group) { return board & ~(group.word(0) | group.word(1)); };
    const int choices = size - on_board[0] - on_board[1];
    const bool places = on_board[mover] < figure.cubes_to_place;
    if (!figure.slides && choices == 0) return tally.add(Result::draw(Outcome::kBoardFull), ply, wave.living());
    if (!places) {
      const int blocked =
          wave.sweep([&](Group group) { return can_slide(figure, size, group.word(mover), vacant(group)); });
      tally.add(Result::win(Outcome::kNoMove, 1 - mover), ply, blocked);
    }
    if (figure.slides && slides == figure.draw_after)
      return tally.add(Result::draw(Outcome::kDrawAfter), ply, wave.living());

    slides += places ? 0 : 1;
    on_board[mover] += places ? 1 : 0;
    const bool row_possible = figure.rows_win && on_board[mover] >= 3;
    const auto move = [=](Group group, Lanes change) {
      const Lanes own = group.word(mover) ^ change;
      group.set(mover, own);
      return row_possible ? ~has_row(own) : ~Lanes{};
    };
    const auto by_placing = [=](Group group) { return move(group, placement(group, group.handed())); };
    const auto by_sliding = [&](Group group) {
      return move(group, slide(figure, size, group.word(mover), vacant(group), group.roll(ply)));
    };
    if (places)
      wave.change([=](Group group) { group.hand_on(choices > 1 ? below(group.roll(ply), splat(choices)) : Lanes{}); });
    tally.add(Result::win(Outcome::kRow, mover), ply + 1, places ? wave.sweep(by_placing) : wave.sweep(by_sliding));
    // From a position that was set up, one player can be sliding while the other still places.
    if (!places && on_board[1 - mover] < figure.cubes_to_place)
      wave.change([=](Group group) { group.set(kVacantList, list_of(vacant(group))); });
  }
}

void play_points(const points::Rules& rules, const points::Position& first, GameRange games, Tally& tally,
                 const Control& control) {
  PointsWave::run(games, {first.cubes[0], first.cubes[1], list_of(splat(rules.vacant(first)))[0]}, {}, 0,
                  [&](PointsWave& wave) { play(rules, first, wave, tally, control); });
}

}  // namespace
}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END

namespace playout::points {

template <>
void Rules::play_kernel<PLAYOUT_ISA::kIsa>(const Origin<Position>& origin, GameRange games, Tally& tally,
                                           const Control& control) const {
  const Position first = origin.position.value_or(start({}));
  PLAYOUT_ISA::play_points(*this, first, games, tally, control);
}

}  // namespace playout::points
