// Checkers games in vector lanes. What lanes can't settle, such as a multiple capture, goes to the scalar rules.
#include "game/wave.hpp"
#include "games/checkers/huffing.hpp"
#include "games/checkers/lane_policies.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {
namespace {

using checkers::HuffingRules;
using checkers::kDirections;

enum Field : uint8_t {
  // The board, seen from the side to move.
  kOwn,
  kEnemy,
  kKings,
  kDrawCounter,
  kStrictFields,
  // With huffing, four more fields hold the board before the last ply.
  kBefore = kStrictFields,
  kBlackMoves = kBefore + kStrictFields,
  kHuffable,
  kCorrected,
  kHuffingFields,
};

using StrictWave = Wave<1024, kStrictFields>;
using HuffingWave = Wave<1024, kHuffingFields>;

// How the lanes of a group choose one ply.
struct Choosers {
  Lanes word;
  Lanes greedy;
  Lanes careful;

  Policy policy(int lane) const {
    if (greedy[lane] != 0) return Policy::kGreedy;
    return careful[lane] != 0 ? Policy::kCareful : Policy::kRandom;
  }
};

// What all the groups share at one ply.
struct Turn {
  int ply;
  bool greedy;  // in some lanes, perhaps
  bool careful;
  bool records;

  Choosers choosers(auto group, Lanes seat) const {
    return {group.roll(ply), greedy ? group.follows(Policy::kGreedy, seat, ply) : Lanes{},
            careful ? group.follows(Policy::kCareful, seat, ply) : Lanes{}};
  }
};

LaneBoard board_of(auto group, int at = 0) {
  return {group.word(at + kOwn), group.word(at + kEnemy), group.word(at + kKings)};
}

void set_board(auto group, const LaneBoard& board, Lanes counter, int at = 0) {
  group.set(at + kOwn, board.own);
  group.set(at + kEnemy, board.enemy);
  group.set(at + kKings, board.kings);
  group.set(at + kDrawCounter, counter);
}

void set_board(auto group, int lane, const checkers::Position& board) {
  group.set_lane(kOwn, lane, board.own());
  group.set_lane(kEnemy, lane, board.enemy());
  group.set_lane(kKings, lane, board.kings);
  group.set_lane(kDrawCounter, lane, board.draw_counter);
}

Lanes counter_after(const LaneBoard& board, const LaneMove& move, Lanes counter) {
  return (counter + 1) & is_zero((move.from & ~board.kings) | move.captured);
}

// Makes the move that policy_move would, and returns its action.
[[gnu::noinline]] int play_listed(const checkers::Rules& rules, checkers::Position& position, Policy policy,
                                  uint32_t word, bool records) {
  checkers::MoveList moves;
  rules.generate(position, moves);
  const checkers::Move move = pick_move(rules, position, moves, policy, word);
  const int action = records ? action_among(position.side, moves, move) : 0;
  rules.apply(position, move);
  return action;
}

// Makes one move in each lane, and returns the lanes whose game was already lost or drawn.
template <int Variant>
Masks<2> play_ply(const checkers::Rules& rules, StrictWave::Group group, checkers::Colour side, Turn turn) {
  const Choosers choosers = turn.choosers(group, splat(rules.player_of(side)));
  const LaneBoard board = board_of(group);
  const Lanes black = black_mask(side);
  const LaneMoves<Variant> moves(board, black);
  ByDirection targets = moves.targets();
  if (turn.careful) targets = prefer_safe<Variant>(board, black, choosers.careful & ~moves.captures(), targets);
  const Lanes total = count_targets(targets);
  const auto [to, back] = nth_target(targets, below(choosers.word, total));
  const LaneMove move = moves.move_to(to, back, moves.captures());

  const Lanes counter = group.word(kDrawCounter);
  const Lanes drawn = ~less(counter, splat(rules.draw_after()));
  set_board(group, moves.after(move), counter_after(board, move, counter));
  if (turn.records) group.record(turn.ply, ends_of(black, move));

  Lanes compares = choosers.careful & moves.captures();
  if (turn.greedy) compares |= choosers.greedy & may_win(board, black, moves);
  const Lanes unsettled = moves.multiple() | (compares & less(splat(1), total));
  for (const int lane : Bits(lanes_of(unsettled & ~drawn & group.alive()))) {
    checkers::Position position = board.position(lane, side, counter[lane]);
    const int action = play_listed(rules, position, choosers.policy(lane), choosers.word[lane], turn.records);
    set_board(group, lane, position);
    if (turn.records) group.record(turn.ply, lane, action);
  }
  return {is_zero(total), drawn};
}

[[gnu::noinline]] void play_lane(const HuffingRules& rules, HuffingWave::Group group, int lane,
                                 HuffingRules::Position& position, Policy policy, uint32_t word, Turn turn) {
  const HuffingRules::Move move = policy_move(rules, position, policy, word);
  if (turn.records) group.record(turn.ply, lane, rules.action_of(position, move));
  rules.apply(position, move);
  set_board(group, lane, position.board);
  group.set_lane(kBlackMoves, lane, black_mask(position.board.side)[0]);
  group.set_lane(kHuffable, lane, position.huffable);
  group.set_lane(kCorrected, lane, position.corrected ? ~0U : 0);
}

// Makes one move or answer in each lane, and returns the lanes whose game was already lost by Black, lost by White,
// or drawn. An answer doesn't always pass the turn, so the mover differs between lanes.
template <int Variant>
Masks<3> play_ply(const HuffingRules& rules, HuffingWave::Group group, Turn turn) {
  const LaneBoard board = board_of(group);
  const Lanes black = group.word(kBlackMoves);
  const Choosers choosers = turn.choosers(group, (black & 1) ^ rules.strict().player_of(checkers::kWhite));
  const Lanes huffable = group.word(kHuffable);
  const Lanes corrected = group.word(kCorrected);
  const Lanes answers = ~is_zero(huffable);
  const LaneMoves<Variant, true> moves(board, black);
  const Lanes owes = moves.captures() & ~answers;
  const Lanes may_offend = owes & ~corrected & ~choosers.careful;

  // A word counts the huffs or the quiet moves first, and then the other answers or the captures.
  ByDirection first;
  ByDirection captures;
  Lanes steps{};
#pragma GCC unroll 4
  for (int direction = 0; direction < kDirections; ++direction) {
    steps |= moves.quiet_targets()[direction];
    first[direction] = moves.quiet_targets()[direction] & ~answers & (may_offend | ~owes);
    captures[direction] = choose(may_offend, moves.landings()[direction], moves.targets()[direction]) & owes;
  }
  if (turn.careful) first = prefer_safe<Variant>(board, black, choosers.careful & ~owes, first);
  first[0] |= huffable;
  const Lanes firsts = count_targets(first);
  const Lanes others = count_targets(captures) + (2 & answers & ~choosers.careful);
  const Lanes index = below(choosers.word, firsts + others);
  const Lanes early = less(index, firsts);
#pragma GCC unroll 4
  for (int direction = 0; direction < kDirections; ++direction)
    first[direction] = choose(early, first[direction], captures[direction]);
  const auto [to, back] = nth_target(first, index & early);
  const Lanes takes = owes & ~early;
  const LaneMove move = moves.move_to(to, back, takes);

  const Lanes corrects = answers & equal(index, firsts);
  const Lanes huffed = to & answers & early;
  const Lanes counter = group.word(kDrawCounter);
  const LaneBoard before = board_of(group, kBefore);
  const Lanes counter_before = group.word(kBefore + kDrawCounter);
  const LaneBoard moved = moves.after(move);
  const auto outcome = [&](Lanes if_corrected, Lanes if_answered, Lanes if_moved) {
    return choose(corrects, if_corrected, choose(answers, if_answered, if_moved));
  };
  set_board(group,
            {outcome(before.own, board.own, moved.own), outcome(before.enemy, board.enemy ^ huffed, moved.enemy),
             outcome(before.kings, board.kings & ~huffed, moved.kings)},
            outcome(counter_before, counter & ~early, counter_after(board, move, counter)));
  set_board(group, board, counter, kBefore);
  const Lanes owing = moves.capturers() & owes & early;
  group.set(kHuffable, choose(is_zero(owing & move.from), owing, owing ^ move.from ^ to));
  group.set(kCorrected, corrects);
  group.set(kBlackMoves, black ^ (~answers | corrects));

  if (turn.records) {
    const Lanes ends = ends_of(black, move);
    const Lanes answer = choose(early, HuffingRules::kFirstHuff + (ends & 31), HuffingRules::kCorrect + index - firsts);
    group.record(turn.ply, choose(answers, answer, ends));
  }

  const Lanes lost = is_zero(firsts + others);
  const Lanes drawn = ~answers & ~less(counter, splat(rules.draw_after()));
  Lanes unsettled = (moves.multiple() & owes) | (takes & less(splat(1), others));
  if (turn.greedy) unsettled |= choosers.greedy & choose(answers, is_zero(steps), may_win(board, black, moves));
  for (const int lane : Bits(lanes_of(unsettled & ~lost & ~drawn & group.alive()))) {
    const checkers::Colour side = black[lane] != 0 ? checkers::kBlack : checkers::kWhite;
    HuffingRules::Position position{
        board.position(lane, side, counter[lane]), {}, huffable[lane], corrected[lane] != 0};
    if (position.pending()) position.before = before.position(lane, ~side, counter_before[lane]);
    play_lane(rules, group, lane, position, choosers.policy(lane), choosers.word[lane], turn);
  }
  return {lost & black, lost, drawn};
}

Result lost_by(const checkers::Rules& rules, checkers::Colour colour) {
  return Result::win(Outcome::kNoMove, rules.player_of(~colour));
}

class StrictInLanes {
 public:
  using Games = StrictWave;
  static constexpr int kLongestTurn = 1;

  StrictInLanes(Games& wave, const checkers::Rules& rules, const checkers::Position& first)
      : rules_(rules), side_(first.side) {
    wave.fill({first.own(), first.enemy(), first.kings, first.draw_counter});
  }

  int play(Games& wave, int ply) {
    const Policy policy = wave.policy(rules_.player_of(side_), ply);
    const Turn turn{ply, policy == Policy::kGreedy, policy == Policy::kCareful, wave.records()};
    const std::array endings{lost_by(rules_, side_), Result::draw(Outcome::kDrawAfter)};
    with_variant(rules_.variant(), [&]<int Variant> {
      wave.end_where(endings, ply, [&rules = rules_, side = side_, turn](Games::Group group) {
        return play_ply<Variant>(rules, group, side, turn);
      });
    });
    side_ = ~side_;
    return 1;
  }

 private:
  const checkers::Rules& rules_;
  checkers::Colour side_;
};

class HuffingInLanes {
 public:
  using Games = HuffingWave;
  static constexpr int kLongestTurn = 1;

  HuffingInLanes(Games& wave, const HuffingRules& rules, const HuffingRules::Position& first) : rules_(rules) {
    const auto& [board, before, huffable, corrected] = first;
    wave.fill({board.own(), board.enemy(), board.kings, board.draw_counter, before.own(), before.enemy(), before.kings,
               before.draw_counter, black_mask(board.side)[0], huffable, corrected ? ~0U : 0});
  }

  int play(Games& wave, int ply) const {
    const Turn turn{ply, wave.seats_of(Policy::kGreedy) != 0, wave.seats_of(Policy::kCareful) != 0, wave.records()};
    const std::array endings{lost_by(rules_.strict(), checkers::kBlack), lost_by(rules_.strict(), checkers::kWhite),
                             Result::draw(Outcome::kDrawAfter)};
    with_variant(rules_.strict().variant(), [&]<int Variant> {
      wave.end_where(endings, ply,
                     [&rules = rules_, turn](Games::Group group) { return play_ply<Variant>(rules, group, turn); });
    });
    return 1;
  }

 private:
  const HuffingRules& rules_;
};

}  // namespace
}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END

namespace playout::checkers {

template <>
bool Rules::play_kernel<PLAYOUT_ISA::kIsa>(const KernelJob<Position>& job) const {
  PLAYOUT_ISA::play_waves<PLAYOUT_ISA::StrictInLanes>(job, *this, job.origin.position.value_or(start({})));
  return true;
}

template <>
bool HuffingRules::play_kernel<PLAYOUT_ISA::kIsa>(const KernelJob<Position>& job) const {
  PLAYOUT_ISA::play_waves<PLAYOUT_ISA::HuffingInLanes>(job, *this, job.origin.position.value_or(start({})));
  return true;
}

}  // namespace playout::checkers
