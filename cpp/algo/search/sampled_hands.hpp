// Flat Monte Carlo with informed rollouts, for hidden cards. Every candidate move is tried on the same
// determinizations, so that luck cancels between them, and they race: a move is dropped once it is clearly behind.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "algo/search/lines.hpp"
#include "game/history.hpp"

namespace playout {

// Rollouts has begin(history, random); prior(position, move), a guess at how much better the move is than the others;
// sample(random), which imagines the hidden cards; and roll_out(position, move, dice), which plays on from that move
// and gives its worth to the mover from -1 to 1.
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
    for (const MoveOf<R>& move : moves) candidates.push_back({move, kPriorRollouts * rollouts_.prior(root, move)});
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::lead);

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
  static constexpr uint64_t kRoundsPerReview = 32;
  static constexpr double kStandardErrors = 1.5;
  static constexpr double kPriorRollouts = 24;  // as many as the prior is worth

  struct Candidate {
    MoveOf<R> move;
    double lead;         // the prior's, and the sum of its worths over each round's mean
    double squares = 0;  // of those
    double total = 0;
    double latest = 0;
    int rollouts = 0;
  };

  // Luck cancels only in a whole round, so an unfinished one counts only if it is the first.
  bool try_each(std::vector<Candidate>& candidates, Random& random, Meter& meter) {
    const PositionOf<R>& sampled = rollouts_.sample(random);
    const Dice dice = random.dice();
    size_t tried = 0;
    double sum = 0;
    for (; tried < candidates.size() && meter.spend(kRolloutsPerCheck); ++tried) {
      sum += candidates[tried].latest = rollouts_.roll_out(sampled, candidates[tried].move, dice);
      assert(std::abs(candidates[tried].latest) <= 1);
    }
    const bool is_whole = tried == candidates.size();
    if (!is_whole && candidates.front().rollouts > 0) return false;
    candidates.resize(tried);
    for (Candidate& candidate : candidates) {
      const double lead = candidate.latest - sum / static_cast<double>(tried);
      candidate.lead += lead;
      candidate.squares += lead * lead;
      candidate.total += candidate.latest;
      ++candidate.rollouts;
    }
    return is_whole;
  }

  // Those that are clearly behind the last of the lines.
  void drop_laggards(std::vector<Candidate>& candidates, int lines) const {
    const Candidate last = best_few(candidates, lines, &Candidate::lead).back();
    std::erase_if(candidates, [&](const Candidate& other) {
      return last.lead - other.lead > kStandardErrors * std::sqrt(2 * (last.squares + other.squares));
    });
  }

  Found conclude(const PositionOf<R>& root, const std::vector<Candidate>& candidates, const Meter& meter) const {
    return with_alternatives(best_few(candidates, meter.lines(), &Candidate::lead), [&](const Candidate& one) {
      return meter.found(rules_, root, std::array{one.move}, Value::estimate(one.total / one.rollouts), 1);
    });
  }

  const R& rules_;
  Rollouts rollouts_;
};

}  // namespace playout
