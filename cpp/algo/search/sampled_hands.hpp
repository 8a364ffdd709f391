// Flat Monte Carlo with informed rollouts, for hidden cards. Every candidate move is tried on the same
// determinizations, so that luck cancels between them, and they race: a move is dropped once it is clearly behind.
#pragma once

#include <cmath>
#include <vector>

#include "algo/search/budget.hpp"

namespace playout {

// rollout(position, move, dice) plays on from that move, and gives its worth to the mover from -1 to 1.
template <HidesInformation R, class Rollout>
class SampledHands {
 public:
  SampledHands(const R& rules, Rollout rollout) : rules_(rules), rollout_(rollout) {}

  Found search(const PositionOf<R>& root, uint64_t seed, Meter& meter) const {
    Random random(seed);
    MoveListOf<R> moves;
    rules_.generate(root, moves);
    std::vector<Candidate> candidates;
    for (const MoveOf<R>& move : moves) candidates.push_back({move});

    for (uint64_t round = 1;
         try_each(rules_.resample(root, rules_.mover(root), random.dice()), candidates, random.dice(), meter);
         ++round) {
      if (round % kRoundsPerReview != 0) continue;
      drop_laggards(candidates);
      if (std::has_single_bit(round)) meter.report(conclude(root, candidates, meter));
      if (candidates.size() == 1) break;
    }
    return conclude(root, candidates, meter);
  }

 private:
  static constexpr uint64_t kRolloutsPerCheck = 16;
  static constexpr uint64_t kRoundsPerReview = 64;
  static constexpr double kStandardErrors = 2.5;

  struct Candidate {
    MoveOf<R> move;
    double total = 0;
    double squares = 0;
    double rollouts = 0;

    double mean() const { return rollouts > 0 ? total / rollouts : -1; }
    double squared_error() const { return std::max(squares / rollouts - mean() * mean(), 0.0) / rollouts; }
  };

  bool try_each(const PositionOf<R>& sampled, std::vector<Candidate>& candidates, Dice dice, Meter& meter) const {
    for (Candidate& candidate : candidates) {
      if (!meter.spend(kRolloutsPerCheck)) return false;
      const double worth = rollout_(sampled, candidate.move, dice);
      assert(worth >= -1 && worth <= 1);
      candidate.total += worth;
      candidate.squares += worth * worth;
      ++candidate.rollouts;
    }
    return true;
  }

  static void drop_laggards(std::vector<Candidate>& candidates) {
    const Candidate best = std::ranges::max(candidates, {}, &Candidate::mean);
    std::erase_if(candidates, [&](const Candidate& other) {
      return best.mean() - other.mean() > kStandardErrors * std::sqrt(best.squared_error() + other.squared_error());
    });
  }

  Found conclude(const PositionOf<R>& root, const std::vector<Candidate>& candidates, const Meter& meter) const {
    const Candidate best = std::ranges::max(candidates, {}, &Candidate::mean);
    return meter.found(rules_, root, std::array{best.move}, best.mean(), 1);
  }

  const R& rules_;
  Rollout rollout_;
};

}  // namespace playout
