// What the engine has learned: a policy for the cards, and a value for the standings after a deal. Both are linear, and
// share a network of one layer.
#pragma once

#include <cmath>

#include "base/nnue/network.hpp"
#include "games/cards/engine/traits.hpp"

namespace playout::cards {

// The last trick has no choices.
inline constexpr int kChoosingRounds = kHandSize - 1;

class Judge {
 public:
  // The policy's inputs are the traits, and the value's follow them.
  static constexpr int kInputs = kTraits + 2;
  using Inputs = std::array<float, kInputs>;
  static constexpr double kPointsOfAdvantage = 16;  // what a policy's output of 1 stands for

  explicit Judge(const Rules& rules)
      : players_(rules.num_players()), network_(nnue::load_linear("cards", kInputs, first_head(kMaxPlayers + 1))) {}

  // Each number of players has a head for each number of cards played, and then one for the value.
  int policy_head(int played) const {
    assert(played < kChoosingRounds * players_);
    return first_head(players_) + played;
  }
  int value_head() const { return first_head(players_ + 1) - 1; }

  static Inputs policy_inputs(const Traits& traits) {
    Inputs inputs{};
    for (int trait = 0; trait < kTraits; ++trait)
      inputs[trait] = static_cast<float>(traits[trait]) / static_cast<float>(kUnits[trait]);
    return inputs;
  }

  // Of one player's total over another's.
  static Inputs value_inputs(int lead, int deals_left) {
    constexpr double kUsualLead = 10;
    Inputs inputs{};
    inputs[kTraits] = static_cast<float>(lead / kUsualLead / std::sqrt(deals_left));
    inputs[kTraits + 1] = static_cast<float>(lead / kUsualLead / deals_left);
    return inputs;
  }

  // What 1 more of a trait adds to a card's advantage.
  double points_for(int played, int trait) const {
    return kPointsOfAdvantage * network_->weights(policy_head(played))[trait] / kUnits[trait];
  }

  // In points. Only the differences between a hand's cards mean anything.
  double advantage(int played, const Traits& traits) const {
    return kPointsOfAdvantage * network_->score(policy_head(played), policy_inputs(traits));
  }

  // What a point of lead adds to the logarithm of the odds of ending ahead.
  double steepness(int deals_left) const { return 2 * network_->score(value_head(), value_inputs(1, deals_left)); }

 private:
  static constexpr int first_head(int players) {
    return players == kFewestPlayers ? 0 : first_head(players - 1) + kChoosingRounds * (players - 1) + 1;
  }

  int players_;
  std::shared_ptr<const nnue::LinearNetwork> network_;
};

}  // namespace playout::cards
