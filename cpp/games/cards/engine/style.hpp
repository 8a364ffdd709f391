// How a player chooses cards: each by the exponential of a weighted sum of its merits. One merit is the policy's
// advice. The others are the first few traits, which can express most rules of thumb.
#pragma once

#include <span>
#include <vector>

#include "games/cards/engine/judge.hpp"

namespace playout::cards {

inline constexpr int kMerits = 1 + kOwnTop + 1;
using Merits = std::array<double, kMerits>;

// `advantage` is the policy's.
Merits merits_of(const Traits& traits, double advantage);

// A card that was chosen, first, and those that are known to have been passed over.
using Choice = std::vector<Merits>;

struct Style {
  // Of a player about whom nothing is known. To expect the policy's own choices more firmly makes the engine weaker.
  Merits weights = {0.8};

  // Of one who leaves almost nothing to chance.
  static Style sure() { return {{32}}; }
  // The likeliest, given these choices.
  static Style fit(std::span<const Choice> choices);

  double liking(const Merits& merits) const {
    double sum = 0;
    for (int merit = 0; merit < kMerits; ++merit) sum += weights[merit] * merits[merit];
    return sum;
  }
  // For 1 more of a trait, which the policy takes to be worth these points.
  double liking_for(int trait, double points) const {
    return weights[0] * points + (trait + 1 < kMerits ? weights[trait + 1] / kUnits[trait] : 0);
  }
};

// For each player: in tricks, and when laying.
using Styles = std::array<std::array<Style, 2>, kMaxPlayers>;

}  // namespace playout::cards
