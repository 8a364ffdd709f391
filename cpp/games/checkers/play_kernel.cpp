// Random checkers games in vector lanes.
#include "game/wave.hpp"
#include "games/checkers/lane_moves.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {
namespace {

enum Field : uint8_t { kWhitePieces, kBlackPieces, kKings, kDrawCounter, kFields };
constexpr checkers::ByColour<Field> kPieces = {kWhitePieces, kBlackPieces};
using CheckersWave = Wave<1024, kFields>;
using Group = CheckersWave::Group;

// Makes one move in each lane, and returns the lanes whose game was already lost or drawn.
template <int Variant, checkers::Colour Side>
Masks<2> move(const checkers::Rules& rules, Group group, int ply) {
  const LaneBoard board{group.word(kPieces[Side]), group.word(kPieces[~Side]), group.word(kKings)};
  const LaneMoves<Variant, Side> moves(board);
  const Lanes word = group.roll(ply);

  Lanes counts[checkers::kDirections];  // NOLINT(modernize-avoid-c-arrays): std::array drops vector alignment
  Lanes total{};
  for (int direction = 0; direction < checkers::kDirections; ++direction)
    total += counts[direction] = count_bits(moves.targets(direction));
  Lanes left = below(word, total);
  Lanes index{};
  Lanes targets{};
  Heading<Lanes> back{};
#pragma GCC unroll 4
  for (int direction = 0; direction < checkers::kDirections; ++direction) {
    const Lanes passed = less(left, Lanes{});
    const auto way_back = heading(checkers::opposite(direction));
    back = {choose(passed, back.rotation, splat(way_back.rotation)),
            choose(passed, back.reachable, splat(way_back.reachable))};
    targets = choose(passed, targets, moves.targets(direction));
    index = choose(passed, index, left);
    left -= counts[direction];
  }
  const LaneBoard next = moves.after(splat(1) << nth_bit(targets, index), back);

  const Lanes counter = group.word(kDrawCounter);
  const Lanes men_stayed = equal(board.own & ~board.kings, next.enemy & ~next.kings);
  const Lanes goes_on = ~is_zero(total) & less(counter, splat(rules.draw_after()));
  group.set(kPieces[~Side], next.own);
  group.set(kPieces[Side], next.enemy);
  group.set(kKings, next.kings);
  group.set(kDrawCounter, (counter + 1) & men_stayed & ~moves.captures());

  for (const int lane : Bits(lanes_of(moves.multiple() & goes_on & group.alive()))) {
    checkers::Position played = board.position(lane, Side);
    rules.apply(played, rules.random_move(played, word[lane]));
    group.set_lane(kWhitePieces, lane, played.pieces[checkers::kWhite]);
    group.set_lane(kBlackPieces, lane, played.pieces[checkers::kBlack]);
    group.set_lane(kKings, lane, played.kings);
  }
  return {is_zero(total), ~goes_on};
}

template <int Variant>
class CheckersInLanes {
 public:
  using Games = CheckersWave;
  static constexpr int kLongestTurn = 1;

  CheckersInLanes(Games& wave, const checkers::Rules& rules, const checkers::Position& first)
      : rules_(rules), side_(first.side) {
    wave.fill({first.pieces[checkers::kWhite], first.pieces[checkers::kBlack], first.kings, first.draw_counter});
  }

  int play(Games& wave, int ply) {
    side_ == checkers::kWhite ? turn<checkers::kWhite>(wave, ply) : turn<checkers::kBlack>(wave, ply);
    side_ = ~side_;
    return 1;
  }

 private:
  template <checkers::Colour Side>
  void turn(Games& wave, int ply) const {
    const std::array endings{Result::win(Outcome::kNoMove, rules_.player_of(~Side)), Result::draw(Outcome::kDrawAfter)};
    wave.end_where(endings, ply, [&](Group group) { return move<Variant, Side>(rules_, group, ply); });
  }

  const checkers::Rules& rules_;
  checkers::Colour side_;
};

void play_checkers(const checkers::Rules& rules, const KernelJob<checkers::Position>& job) {
  const checkers::Position first = job.origin.position.value_or(rules.start({}));
  with_variant(rules.variant(), [&]<int Variant> { play_waves<CheckersInLanes<Variant>>(job, rules, first); });
}

}  // namespace
}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END

namespace playout::checkers {

template <>
bool Rules::play_kernel<PLAYOUT_ISA::kIsa>(const KernelJob<Position>& job) const {
  if (job.recording != nullptr || !job.policies.all_random()) return false;
  PLAYOUT_ISA::play_checkers(*this, job);
  return true;
}

}  // namespace playout::checkers
