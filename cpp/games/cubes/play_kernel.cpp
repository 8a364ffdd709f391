// Cube games in vector lanes.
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

Wide unless_empty(Wide set, Wide otherwise) {
  return {set.first != 0 ? set.first : otherwise.first, set.second != 0 ? set.second : otherwise.second};
}

// The landings that leave none of these gaps open.
Wide stopping(Wide gaps, Wide landings) {
  const Wide needed = unless_empty(gaps, landings);
  return {(gaps.first & (gaps.first - 1)) == 0 ? needed.first : HalfLanes{},
          (gaps.second & (gaps.second - 1)) == 0 ? needed.second : HalfLanes{}};
}

template <class Rules, class Board, int Width>
class CubesInLanes {
 public:
  using Games = typename Board::Games;
  static constexpr int kLongestTurn = 1;
  static constexpr bool kHasPolicies = std::same_as<Board, PackedLanes>;

  CubesInLanes(Games& wave, const Rules& rules, const Board& board, const PositionOf<Rules>& first, bool all_random)
      : rules_(rules), board_(board), now_(first), keeps_gaps_(kHasPolicies && !all_random) {
    const int players = rules.num_players();
    for (int player = 0; player < players; ++player) filled_ += placed(player);
    wave.fill({}, Board::fields_of(first.cubes), board.fields_in_use() + (keeps_gaps_ ? players : 0));
    if constexpr (kHasPolicies) {
      for (int player = 0; keeps_gaps_ && player < players; ++player)
        wave.change([=, &board](Group group) { board.rows_and_gaps(group, player); });
    }
  }

  int play(Games& wave, int ply) {
    const cubes::Shape& shape = rules_.shape();
    if (rules_.places(now_)) {
      place(wave, ply);
      --now_.in_hand[now_.mover];
      ++filled_;
    } else {
      shift(wave, ply);
      ++now_.shifts;
    }
    wave.record(ply, [](Group group) { return group.handed(); });
    end_rows(wave, ply + 1);
    if (filled_ == shape.cells()) wave.end_all(Result::draw(Outcome::kBoardFull), ply + 1);
    if (now_.shifts == shape.draw_after) wave.end_all(Result::draw(Outcome::kDrawAfter), ply + 1);
    now_.mover = static_cast<uint8_t>(next_player());
    return 1;
  }

 private:
  using Group = typename Games::Group;
  // What the passes hand on. The first is a random word until it is the action.
  enum Handed : uint8_t { kChoice, kSlotsLow, kSlotsHigh };

  int placed(int player) const { return rules_.shape().cubes - now_.in_hand[player]; }
  int next_player() const { return seat_after(now_.mover, 1, rules_.num_players()); }

  void place(Games& wave, int ply) const {
    const Board& board = board_;
    const auto pick = [](Group group, WordPair slots) {
      group.hand_on(nth_bit<Width>(slots, below(group.handed(), count_bits<Width>(slots))));
    };
    const Policy policy = wave.policy(now_.mover, ply);
    if (policy == Policy::kRandom && filled_ < rules_.shape().cells() / board.slots()) {  // no slot is full
      wave.change([=, &board](Group group) { group.hand_on(below(group.roll(ply), splat(board.slots()))); });
    } else if (policy == Policy::kRandom) {
      wave.change([=](Group group) { group.hand_on(group.roll(ply)); });
      wave.change([=, &board](Group group) { pick(group, board.room(group).words()); });
    } else if constexpr (kHasPolicies) {
      const bool stops_rows = policy == Policy::kCareful && now_.in_hand[next_player()] > 0;
      find_liked_slots(wave, ply, stops_rows);
      wave.change([=](Group group) { pick(group, {group.handed(kSlotsLow), group.handed(kSlotsHigh)}); });
      if (policy == Policy::kCareful && !stops_rows) {
        wave.change([=, this](Group group) {
          group.hand_on(ask_rules(group, ply, policy, {Lanes{}, group.handed(), ~Lanes{}}).to);
        });
      }
    }
    wave.change([&board, mover = now_.mover](Group group) {
      board.drop(group, board.levels_in_use(group), mover, group.handed(), ~Wide{});
    });
  }

  // Those that win; else, if it `stops_rows`, those that leave the next player no gap to place a cube in; else all.
  void find_liked_slots(Games& wave, int ply, bool stops_rows) const {
    wave.change(
        [=, &board = board_, mover = now_.mover, next = next_player(), varied = wave.has_epsilon()](Group group) {
          const Wide landings = board.landings(group);
          Wide liked = landings;
          if (stops_rows) {
            const Wide gaps = board.gaps(group, next);
            liked = unless_empty(stopping(gaps & landings, landings) & ~board.beneath(gaps), landings);
          }
          liked = unless_empty(board.gaps(group, mover) & landings, liked);
          if (varied) {
            const Lanes by_chance = ~group.deliberate(ply);
            liked = liked | (landings & Wide::join(by_chance, by_chance));
          }
          const WordPair slots = board.slots_of(liked).words();
          group.hand_on(slots.low, kSlotsLow);
          if (Width > 32) group.hand_on(slots.high, kSlotsHigh);
          group.hand_on(group.roll(ply));
        });
  }

  void shift(Games& wave, int ply) const {
    const Board& board = board_;
    const int mover = now_.mover;
    const Policy policy = wave.policy(mover, ply);
    wave.change([=](Group group) { group.hand_on(group.roll(ply)); });
    wave.change([&, mover](Group group) {
      const int levels = board.levels_in_use(group);
      const Wide room = board.room(group);
      const Wide tops = board.tops(group, levels, mover);
      Shift move = any(room ^ Wide::all(low_bits(board.slots())))
                       ? random_shift<Width>(tops, room, group.handed())
                       : random_free_shift<Width>(tops, board.slots(), group.handed());
      if constexpr (kHasPolicies) {
        if (policy != Policy::kRandom) move = ask_rules(group, ply, policy, move);
      }
      const Wide moving = Wide::join(move.possible, move.possible);
      board.lift(group, levels, mover, move.from, moving);
      board.drop(group, levels, mover, move.to, moving);
      const Lanes slots = splat(board.slots());
      group.hand_on(multiply_small(choose(move.possible, move.from, slots) + 1, slots) + (move.to & move.possible));
    });
  }

  // A shifted cube may be missed in its row, or uncover a gap. So wherever a gap is within reach, the rules choose
  // what replaces `move`.
  [[gnu::noinline]] Shift ask_rules(Group group, int ply, Policy policy, Shift move) const {
    const Wide landings = board_.landings(group);
    Wide near = board_.gaps(group, now_.mover) & landings;
    if (policy == Policy::kCareful) {
      const Wide gaps = board_.gaps(group, next_player());
      near = near | ((gaps | board_.beneath(gaps)) & landings) | (gaps & board_.uncovered(group, now_.mover));
    }
    const Lanes words = group.roll(ply);
    PositionOf<Rules> position = now_;
    for (const int lane : Bits(lanes_of(~is_zero(near) & move.possible & group.alive() & group.deliberate(ply)))) {
      position.cubes = board_.cubes_in(group, lane);
      const cubes::Move chosen = policy_move(rules_, position, policy, words[lane]);
      move.from[lane] = chosen.from;
      move.to[lane] = chosen.to;
    }
    return move;
  }

  void end_rows(Games& wave, int plies) const {
    const Board& board = board_;
    const int mover = now_.mover;
    const int lacking = rules_.shape().line - placed(mover);
    const Result row = Result::win(Outcome::kRow, mover);
    if constexpr (kHasPolicies) {
      if (keeps_gaps_ && lacking <= 1)
        return wave.end_where(row, plies,
                              [=, &board](Group group) { return ~is_zero(board.rows_and_gaps(group, mover)); });
    }
    if (lacking <= 0)
      wave.end_where(row, plies, [=, &board](Group group) { return ~is_zero(board.rows(group, mover)); });
  }

  const Rules& rules_;
  const Board& board_;
  PositionOf<Rules> now_;  // of every game, but for its cubes
  bool keeps_gaps_;
  int filled_ = 0;
};

template <class Board, int Width, class Rules>
bool play_cubes(const Rules& rules, const KernelJob<PositionOf<Rules>>& job) {
  using Family = CubesInLanes<Rules, Board, Width>;
  const bool all_random = job.policies.all_random();
  if (!all_random && !Family::kHasPolicies) return false;
  play_waves<Family>(job, rules, Board(rules), job.origin.position.value_or(rules.start({})), all_random);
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
