// Flat Monte Carlo with informed rollouts, for hidden cards. Every candidate move is tried on the same
// determinizations, so that luck cancels between them, and they race: a move is dropped once it is clearly behind.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "algo/search/lines.hpp"
#include "game/history.hpp"

namespace playout {

// Rollouts is made from (rules, history, random), and has prior(move), a guess at how much better the move is than the
// others, and roll_out(moves, samples, random). That imagines the hidden cards up to kMostSamples times, plays on from
// each move in all of them, and gives each move's summed worth to the mover, from -1 to 1 a sample.
template <HidesInformation R, class Rollouts>
class SampledHands {
 public:
  explicit SampledHands(const R& rules) : rules_(rules) {}

  Found search(const History<PositionOf<R>>& history, uint64_t seed, Meter& meter) const {
    const PositionOf<R>& root = history.back();
    Random random(seed);
    Rollouts rollouts(rules_, history, random);
    MoveListOf<R> moves;
    rules_.generate(root, moves);
    std::vector<Candidate> candidates;
    for (const MoveOf<R>& move : moves) candidates.push_back({move, kPriorRollouts * rollouts.prior(move)});
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::lead);

    for (uint64_t round = 1; try_each(candidates, rollouts, random, meter); ++round) {
      if (round % kRoundsPerReview != 0) continue;
      drop_laggards(candidates, meter.lines());
      if (std::has_single_bit(round)) meter.report(conclude(root, candidates, meter));
      if (candidates.size() == 1) break;
    }
    return conclude(root, candidates, meter);
  }

 private:
  static constexpr uint64_t kRolloutsPerCheck = 128;
  static constexpr uint64_t kRoundsPerReview = 4;
  static constexpr double kStandardErrors = 1.9;
  static constexpr double kPriorRollouts = 16;  // as many as the prior is worth

  struct Candidate {
    MoveOf<R> move;
    double lead;         // the prior's, and the sum of its worths over each round's mean
    double squares = 0;  // of those, round by round
    double total = 0;
    double rollouts = 0;
  };

  // Luck cancels only between moves that have had the same samples. Too few nodes for one each drop the last moves.
  static bool try_each(std::vector<Candidate>& candidates, Rollouts& rollouts, Random& random, Meter& meter) {
    size_t granted = 0;
    while (granted < Rollouts::kMostSamples * candidates.size() && meter.spend(kRolloutsPerCheck)) ++granted;
    if (granted < candidates.size()) {
      if (candidates.front().rollouts > 0) return false;
      candidates.resize(granted);
    }
    MoveListOf<R> moves;
    for (const Candidate& candidate : candidates) moves.push(candidate.move);
    const int samples = static_cast<int>(granted) / moves.size();
    const auto worths = rollouts.roll_out(moves, samples, random);
    const double mean = std::accumulate(worths.begin(), worths.end(), 0.0) / moves.size();
    for (int tried = 0; Candidate& candidate : candidates) {
      const double worth = worths[tried++];
      candidate.lead += worth - mean;
      candidate.squares += (worth - mean) * (worth - mean);
      candidate.total += worth;
      candidate.rollouts += samples;
    }
    return !meter.exhausted();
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
};

}  // namespace playout
