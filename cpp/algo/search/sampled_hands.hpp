// Flat Monte Carlo with informed rollouts, for hidden cards. Every candidate move is tried on the same
// determinizations, so that luck cancels between them, and they race: a move is dropped once it is clearly behind.
#pragma once

#include <cmath>
#include <vector>

#include "algo/search/lines.hpp"
#include "game/history.hpp"

namespace playout {

// Rollouts has begin(history, random), sample(random), which imagines the hidden cards, and roll_out(position, move,
// dice), which plays on from that move and gives its worth to the mover from -1 to 1.
template <HidesInformation R, class Rollouts>
class SampledHands {
 public:
  explicit SampledHands(const R& rules) : rules_(rules), rollouts_(rules) {}

  Found search(const History<PositionOf<R>>& history, uint64_t seed, Meter& meter) {
    const PositionOf<R>& root = history.back();
    Random random(seed);
    rollouts_.begin(history, random);
    MoveListOf<R> moves;
    rules_.generate(root, moves);
    std::vector<Candidate> candidates;
    for (const MoveOf<R>& move : moves) candidates.push_back({move});

    for (uint64_t round = 1; try_each(candidates, random, meter); ++round) {
      if (round % kRoundsPerReview != 0) continue;
      drop_laggards(candidates, meter.lines());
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

    double mean() const { return total / rollouts; }
    double squared_error() const { return std::max(squares / rollouts - mean() * mean(), 0.0) / rollouts; }
  };

  bool try_each(std::vector<Candidate>& candidates, Random& random, Meter& meter) {
    const PositionOf<R>& sampled = rollouts_.sample(random);
    const Dice dice = random.dice();
    for (Candidate& candidate : candidates) {
      if (!meter.spend(kRolloutsPerCheck)) return false;
      const double worth = rollouts_.roll_out(sampled, candidate.move, dice);
      assert(worth >= -1 && worth <= 1);
      candidate.total += worth;
      candidate.squares += worth * worth;
      ++candidate.rollouts;
    }
    return true;
  }

  // Those that are clearly behind the last of the lines.
  static void drop_laggards(std::vector<Candidate>& candidates, int lines) {
    const Candidate last = best_few(candidates, lines, &Candidate::mean).back();
    std::erase_if(candidates, [&](const Candidate& other) {
      return last.mean() - other.mean() > kStandardErrors * std::sqrt(last.squared_error() + other.squared_error());
    });
  }

  Found conclude(const PositionOf<R>& root, std::vector<Candidate> candidates, const Meter& meter) const {
    std::erase_if(candidates, [](const Candidate& candidate) { return candidate.rollouts == 0; });
    return with_alternatives(best_few(candidates, meter.lines(), &Candidate::mean), [&](const Candidate& candidate) {
      return meter.found(rules_, root, std::array{candidate.move}, Value::estimate(candidate.mean()), 1);
    });
  }

  const R& rules_;
  Rollouts rollouts_;
};

}  // namespace playout
