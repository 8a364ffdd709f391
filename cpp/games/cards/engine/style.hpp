// How a player chooses cards: each by the exponential of a weighted sum of its traits. One trait is the network's
// advice, and the others can express most rules of thumb.
#pragma once

#include <span>
#include <vector>

#include "games/cards/engine/judge.hpp"

namespace playout::cards {

inline constexpr int kTraits = 8;
using Traits = std::array<double, kTraits>;

// `advantage` is the network's.
Traits traits_of(const Position& position, const TrickOutlook& outlook, int card, double advantage);

// A card that was chosen, first, and those that are known to have been passed over.
using Choice = std::vector<Traits>;

struct Style {
  // Of a player about whom nothing is known.
  Traits weights = {2};

  // The likeliest, given these choices.
  static Style fit(std::span<const Choice> choices);

  bool follows_advice() const { return weights[0] != 0; }
  double liking(const Traits& traits) const {
    double sum = 0;
    for (int trait = 0; trait < kTraits; ++trait) sum += weights[trait] * traits[trait];
    return sum;
  }
};

// For each player: in tricks, and when laying.
using Styles = std::array<std::array<Style, 2>, kMaxPlayers>;

}  // namespace playout::cards
