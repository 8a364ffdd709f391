// The bots that need no search. Each turns one random word into a move, uniformly among those that it likes best.
#pragma once

#include <array>

#include "game/rules.hpp"

namespace playout {

enum class Policy : uint8_t { kRandom, kGreedy, kCareful };

// The moves that are left to chance, whoever has the seat.
struct Variety {
  // Ply `n` takes its move from roll `n`, and whether that is random from roll `n + kEpsilonRolls`.
  static constexpr uint32_t kEpsilonRolls = 0x3c6ef372;

  uint32_t opening_plies = 0;
  uint64_t epsilon = 0;  // the chance of a random move after the opening, in units of 2^-32

  bool is_random(uint32_t ply, Dice dice) const {
    return ply < opening_plies || (epsilon > 0 && dice.roll(ply + kEpsilonRolls) < epsilon);
  }
};

struct Policies {
  std::array<Policy, kMaxPlayers> of_seat{};
  Variety variety = {};

  Policy at(int seat, uint32_t ply, Dice dice) const {
    return variety.is_random(ply, dice) ? Policy::kRandom : of_seat[seat];
  }
  bool all_random() const { return of_seat == decltype(of_seat){}; }
};

// One of the legal moves for which rank(move) is highest.
template <GameRules R>
MoveOf<R> best_ranked_move(const R& rules, const PositionOf<R>& position, uint32_t word, const auto& rank) {
  MoveListOf<R> moves;
  rules.generate(position, moves);
  auto best = rank(moves[0]);
  int equals = 1;
  for (int index = 1; index < moves.size(); ++index) {
    const auto worth = rank(moves[index]);
    if (worth > best) equals = 0;
    if (worth >= best) moves[equals++] = moves[index];
    best = std::max(best, worth);
  }
  return moves[below(word, equals)];
}

// A family overloads the next three beside its rules, where it has another rule or a faster way.

// The mover's result one move ahead, from -1 to 1.
template <GameRules R>
double greedy_worth(const R& rules, const PositionOf<R>& position, MoveOf<R> move) {
  return rules.result(after(rules, position, move)).payoff(rules.mover(position), rules.num_players());
}

template <GameRules R>
MoveOf<R> greedy_move(const R& rules, const PositionOf<R>& position, uint32_t word) {
  return best_ranked_move(rules, position, word, [&](MoveOf<R> move) { return greedy_worth(rules, position, move); });
}

// A move that wins at once; else one after which the next player can't; else any.
template <GameRules R>
MoveOf<R> careful_move(const R& rules, const PositionOf<R>& position, uint32_t word) {
  const auto wins = [&](const PositionOf<R>& from, MoveOf<R> move) {
    return has_bit(rules.result(after(rules, from, move)).winners, rules.mover(from));
  };
  return best_ranked_move(rules, position, word, [&](MoveOf<R> move) {
    if (wins(position, move)) return 2;
    const PositionOf<R> next = after(rules, position, move);
    if (rules.result(next).over()) return 1;
    MoveListOf<R> replies;
    rules.generate(next, replies);
    return std::ranges::any_of(replies, [&](MoveOf<R> reply) { return wins(next, reply); }) ? 0 : 1;
  });
}

template <GameRules R>
MoveOf<R> policy_move(const R& rules, const PositionOf<R>& position, Policy policy, uint32_t word) {
  if (policy == Policy::kRandom) return rules.random_move(position, word);
  return policy == Policy::kGreedy ? greedy_move(rules, position, word) : careful_move(rules, position, word);
}

}  // namespace playout
