// Random cube games in vector lanes.
#include <numeric>
#include <utility>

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

// Returns the action.
template <int Width, class Board>
Lanes shift(const Board& board, typename Board::Group group, int player, Lanes word) {
  const int levels = board.levels_in_use(group);
  const Wide room = board.room(group);
  const Wide tops = board.tops(group, levels, player);
  const bool some_full = any(room ^ Wide::all(low_bits(board.slots())));
  const Shift move =
      some_full ? random_shift<Width>(tops, room, word) : random_free_shift<Width>(tops, board.slots(), word);
  const Wide moving = Wide::join(move.possible, move.possible);
  board.lift(group, levels, player, move.from, moving);
  board.drop(group, levels, player, move.to, moving);
  const Lanes slots = splat(board.slots());
  return multiply_small(choose(move.possible, move.from, slots) + 1, slots) + (move.to & move.possible);
}

template <class Board, int Width>
class CubesInLanes {
 public:
  using Games = typename Board::Games;
  static constexpr int kLongestTurn = 1;

  CubesInLanes(Games& wave, const cubes::Shape& shape, const Board& board, const auto& first)
      : shape_(shape),
        board_(board),
        in_hand_(first.in_hand),
        vacant_(shape.cells() - shape.players * shape.cubes + std::accumulate(in_hand_.begin(), in_hand_.end(), 0)),
        shifts_(first.shifts),
        mover_(first.mover) {
    wave.fill({}, Board::fields_of(first.cubes), board.fields_in_use());
  }

  int play(Games& wave, int ply) {
    const Board& board = board_;
    const int mover = std::exchange(mover_, seat_after(mover_, 1, shape_.players));
    if (in_hand_[mover] > 0) {
      const bool none_full = shape_.cells() - vacant_ < shape_.cells() / shape_.slots();
      --in_hand_[mover];
      --vacant_;
      place<Width>(board, wave, mover, none_full, ply);
    } else {
      ++shifts_;
      wave.change([=](Group group) { group.hand_on(group.roll(ply)); });
      wave.change([=, &board](Group group) { group.hand_on(shift<Width>(board, group, mover, group.handed())); });
    }
    wave.record(ply, [](Group group) { return group.handed(); });
    if (shape_.cubes - in_hand_[mover] >= shape_.line) {
      wave.end_where(Result::win(Outcome::kRow, mover), ply + 1,
                     [=, &board](Group group) { return ~is_zero(board.rows(group, mover)); });
    }
    if (vacant_ == 0) wave.end_all(Result::draw(Outcome::kBoardFull), ply + 1);
    if (shifts_ == shape_.draw_after) wave.end_all(Result::draw(Outcome::kDrawAfter), ply + 1);
    return 1;
  }

 private:
  using Group = typename Games::Group;

  const cubes::Shape& shape_;
  const Board& board_;
  std::array<uint16_t, cubes::kMaxCubePlayers> in_hand_;
  int vacant_;
  int shifts_;
  int mover_;
};

template <class Board, int Width, class Rules>
bool play_cubes(const Rules& rules, const KernelJob<PositionOf<Rules>>& job) {
  if (!job.policies.all_random()) return false;
  play_waves<CubesInLanes<Board, Width>>(job, rules.shape(), Board(rules),
                                         job.origin.position.value_or(rules.start({})));
  return true;
}

}  // namespace
}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END

namespace playout::cubes {

template <>
template <>
bool PackedRules::play_kernel<PLAYOUT_ISA::kIsa>(const KernelJob<Position>& job) const {
  using namespace PLAYOUT_ISA;
  if (slots_ <= 8) return play_cubes<PackedLanes, 8>(*this, job);
  if (slots_ <= 16) return play_cubes<PackedLanes, 16>(*this, job);
  return play_cubes<PackedLanes, 64>(*this, job);
}

template <>
template <>
bool StackedRules::play_kernel<PLAYOUT_ISA::kIsa>(const KernelJob<Position>& job) const {
  return PLAYOUT_ISA::play_cubes<PLAYOUT_ISA::StackedLanes, 64>(*this, job);
}

}  // namespace playout::cubes
