// Random cube games in vector lanes.
#include <numeric>

#include "games/cubes/lane_boards.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {
namespace {

struct Shift {
  Lanes from;
  Lanes to;
  Lanes possible;  // the others pass
};

// `Width` is at least the number of slots.
template <int Width>
Shift random_shift(Wide tops, Wide room, Lanes word) {
  const WordPair on_full = (tops & ~room).words();
  const WordPair on_open = (tops & room).words();
  const Lanes targets = count_bits<Width>(room.words());
  const Lanes from_full = count_bits<Width>(on_full) * targets;
  const Lanes total = from_full + count_bits<Width>(on_open) * (targets - 1);

  const Lanes drawn = below(word, total);
  const Lanes full = less(drawn, from_full);
  const Lanes index = drawn - (from_full & ~full);
  const Lanes choices = targets + ~full;
  const Lanes source = divide(index, choices);
  const Lanes from = nth_bit<Width>(
      WordPair{choose(full, on_full.low, on_open.low), choose(full, on_full.high, on_open.high)}, source);
  return {from, nth_bit<Width>((room & ~slot_bit(from)).words(), index - source * choices), ~is_zero(total)};
}

// The same where no slot is full, so that the targets need not be counted.
template <int Width>
Shift random_free_shift(Wide tops, int slots, Lanes word) {
  const WordPair sources = tops.words();
  const Lanes choices = splat(slots - 1);
  const Lanes total = count_bits<Width>(sources) * choices;
  // Scaling the word to the sources gives what dividing the drawn index by `choices` would.
  const Lanes source = below(word, count_bits<Width>(sources));
  const Lanes target = below(word, total) - source * choices;
  const Lanes from = nth_bit<Width>(sources, source);
  return {from, (target - ~less(target, from)) & 63, ~is_zero(total)};
}

template <int Width, class Board>
void place(const Board& board, typename Board::Games& wave, int player, bool none_full, int ply) {
  using Group = typename Board::Group;
  if (none_full) {
    wave.change([=, &board](Group group) { group.hand_on(below(group.roll(ply), splat(board.slots()))); });
  } else {
    wave.change([=](Group group) { group.hand_on(group.roll(ply)); });
    wave.change([&board](Group group) {
      const WordPair room = board.room(group).words();
      group.hand_on(nth_bit<Width>(room, below(group.handed(), count_bits<Width>(room))));
    });
  }
  wave.change(
      [=, &board](Group group) { board.drop(group, board.levels_in_use(group), player, group.handed(), ~Wide{}); });
}

template <int Width, class Board>
void shift(const Board& board, typename Board::Group group, int player, Lanes word) {
  const int levels = board.levels_in_use(group);
  const Wide room = board.room(group);
  const Wide tops = board.tops(group, levels, player);
  const bool some_full = any(room ^ Wide::all(low_bits(board.slots())));
  const Shift move =
      some_full ? random_shift<Width>(tops, room, word) : random_free_shift<Width>(tops, board.slots(), word);
  const Wide moving = Wide::join(move.possible, move.possible);
  board.lift(group, levels, player, move.from, moving);
  board.drop(group, levels, player, move.to, moving);
}

template <int Width, class Board, class Position>
void play(const cubes::Shape& shape, const Board& board, const Position& first, typename Board::Games& wave,
          Tally& tally, const Control& control) {
  using Group = typename Board::Group;
  auto in_hand = first.in_hand;
  int vacant = shape.cells() - shape.players * shape.cubes + std::accumulate(in_hand.begin(), in_hand.end(), 0);
  int shifts = first.shifts;

  for (int ply = 0, mover = first.mover; wave.living() > 0 && !control.stopped(); ++ply) {
    if (vacant == 0) return tally.add(Result::draw(Outcome::kBoardFull), ply, wave.living());
    if (shifts == shape.draw_after) return tally.add(Result::draw(Outcome::kDrawAfter), ply, wave.living());

    const bool places = in_hand[mover] > 0;
    if (places) {
      const bool none_full = shape.cells() - vacant < shape.cells() / shape.slots();
      --in_hand[mover];
      --vacant;
      place<Width>(board, wave, mover, none_full, ply);
    } else {
      ++shifts;
      wave.change([=](Group group) { group.hand_on(group.roll(ply)); });
      wave.change([=, &board](Group group) { shift<Width>(board, group, mover, group.handed()); });
    }
    if (shape.cubes - in_hand[mover] >= shape.line) {
      const int won = wave.sweep([=, &board](Group group) { return is_zero(board.rows(group, mover)); });
      tally.add(Result::win(Outcome::kRow, mover), ply + 1, won);
    }
    mover = seat_after(mover, 1, shape.players);
  }
}

template <class Board, int Width, class Rules>
void play_cubes(const Rules& rules, const typename Rules::Position& first, GameRange games, Tally& tally,
                const Control& control) {
  const Board board(rules);
  Board::Games::run(games, {}, Board::fields_of(first.cubes), board.fields_in_use(), [&](typename Board::Games& wave) {
    play<Width>(rules.shape(), board, first, wave, tally, control);
  });
}

}  // namespace
}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END

namespace playout::cubes {

template <>
template <>
void PackedRules::play_kernel<PLAYOUT_ISA::kIsa>(const Origin<Position>& origin, GameRange games, Tally& tally,
                                                 const Control& control) const {
  const Position first = origin.position.value_or(start({}));
  using namespace PLAYOUT_ISA;
  if (slots_ <= 8) return play_cubes<PackedLanes, 8>(*this, first, games, tally, control);
  if (slots_ <= 16) return play_cubes<PackedLanes, 16>(*this, first, games, tally, control);
  play_cubes<PackedLanes, 64>(*this, first, games, tally, control);
}

template <>
template <>
void StackedRules::play_kernel<PLAYOUT_ISA::kIsa>(const Origin<Position>& origin, GameRange games, Tally& tally,
                                                  const Control& control) const {
  const Position first = origin.position.value_or(start({}));
  PLAYOUT_ISA::play_cubes<PLAYOUT_ISA::StackedLanes, 64>(*this, first, games, tally, control);
}

}  // namespace playout::cubes
