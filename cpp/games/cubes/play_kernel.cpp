// Random cube games in vector lanes.
#include <numeric>

#include "games/cubes/lane_boards.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {
namespace {

// `Width` is at least the number of slots.
template <int Width, class Board>
void place(const Board& board, typename Board::Group group, int player, Lanes word) {
  const WordPair room = board.room(group).words();
  board.drop(group, player, nth_bit<Width>(room, below(word, count_bits<Width>(room))), ~Wide{});
}

template <int Width, class Board>
void shift(const Board& board, typename Board::Group group, int player, Lanes word) {
  const Wide room = board.room(group);
  const Wide tops = board.tops(group, player);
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
  const Lanes to = nth_bit<Width>((room & ~slot_bit(from)).words(), index - source * choices);

  const Lanes moves = ~is_zero(total);  // the others pass
  board.lift(group, player, from, Wide::join(moves, moves));
  board.drop(group, player, to, Wide::join(moves, moves));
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
      --in_hand[mover];
      --vacant;
      wave.change([=](Group group) { place<Width>(board, group, mover, group.roll(ply)); });
    } else {
      ++shifts;
      wave.change([=](Group group) { shift<Width>(board, group, mover, group.roll(ply)); });
    }
    if (shape.cubes - in_hand[mover] >= shape.line) {
      const int won = wave.sweep([=](Group group) { return is_zero(board.rows(group, mover)); });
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
void PackedRules::kernel<PLAYOUT_ISA::kIsa>(const Position& first, GameRange games, Tally& tally,
                                            const Control& control) const {
  using namespace PLAYOUT_ISA;
  if (slots_ <= 8) return play_cubes<PackedLanes, 8>(*this, first, games, tally, control);
  if (slots_ <= 16) return play_cubes<PackedLanes, 16>(*this, first, games, tally, control);
  play_cubes<PackedLanes, 64>(*this, first, games, tally, control);
}

template <>
template <>
void StackedRules::kernel<PLAYOUT_ISA::kIsa>(const Position& first, GameRange games, Tally& tally,
                                             const Control& control) const {
  PLAYOUT_ISA::play_cubes<PLAYOUT_ISA::StackedLanes, 64>(*this, first, games, tally, control);
}

}  // namespace playout::cubes
