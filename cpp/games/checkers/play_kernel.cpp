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

// Makes one move in each lane, and returns the lanes whose game was not over. Counts those lost in `losses`.
template <int Variant, checkers::Colour Side>
Lanes move(const checkers::Rules& rules, Group group, int ply, Lanes& losses) {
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
  losses -= is_zero(total) & group.alive();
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
  return goes_on;
}

template <int Variant, checkers::Colour Side>
void turn(const checkers::Rules& rules, CheckersWave& wave, int ply, Tally& tally) {
  Lanes losses{};
  const int ended = wave.sweep([&](Group group) { return move<Variant, Side>(rules, group, ply, losses); });
  tally.add(Result::win(Outcome::kNoMove, rules.player_of(~Side)), ply, sum(losses));
  tally.add(Result::draw(Outcome::kDrawAfter), ply, ended - sum(losses));
}

void play_checkers(const checkers::Rules& rules, const checkers::Position& first, GameRange games, Tally& tally,
                   const Control& control) {
  with_variant(rules.variant(), [&]<int Variant> {
    CheckersWave::run(games,
                      {first.pieces[checkers::kWhite], first.pieces[checkers::kBlack], first.kings, first.draw_counter},
                      {}, 0, [&](CheckersWave& wave) {
                        for (int ply = 0; wave.living() > 0 && !control.stopped(); ++ply) {
                          if ((ply % 2 == 0) == (first.side == checkers::kWhite)) {
                            turn<Variant, checkers::kWhite>(rules, wave, ply, tally);
                          } else {
                            turn<Variant, checkers::kBlack>(rules, wave, ply, tally);
                          }
                        }
                      });
  });
}

}  // namespace
}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END

namespace playout::checkers {

template <>
void Rules::play_kernel<PLAYOUT_ISA::kIsa>(const Origin<Position>& origin, GameRange games, Tally& tally,
                                           const Control& control) const {
  const Position first = origin.position.value_or(start({}));
  PLAYOUT_ISA::play_checkers(*this, first, games, tally, control);
}

}  // namespace playout::checkers
