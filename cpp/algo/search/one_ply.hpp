// The two baselines that look at most one move ahead.
#pragma once

#include "algo/search/budget.hpp"

namespace playout {

template <GameRules R>
class RandomChoice {
 public:
  explicit RandomChoice(const R& rules) : rules_(rules) {}

  Found search(const PositionOf<R>& root, uint64_t seed, Meter& meter) const {
    meter.add_nodes(1);
    return meter.found(rules_, root, std::array{rules_.random_move(root, Random(seed).word())}, 0, 0);
  }

 private:
  const R& rules_;
};

// Plays the move for which worth(position, move), from -1 to 1, is highest. Chance settles ties.
template <GameRules R, class Worth>
class Greedy {
 public:
  Greedy(const R& rules, Worth worth) : rules_(rules), worth_(worth) {}

  Found search(const PositionOf<R>& root, uint64_t seed, Meter& meter) const {
    Random random(seed);
    MoveListOf<R> moves;
    rules_.generate(root, moves);
    MoveOf<R> chosen{};
    double best = -2;
    int equals = 0;
    for (const MoveOf<R>& move : moves) {
      const double worth = worth_(root, move);
      if (worth > best) equals = 0;
      if (worth >= best && random.below(++equals) == 0) chosen = move;
      best = std::max(best, worth);
    }
    meter.add_nodes(moves.size());
    return meter.found(rules_, root, std::array{chosen}, best, 1);
  }

 private:
  const R& rules_;
  Worth worth_;
};

}  // namespace playout
