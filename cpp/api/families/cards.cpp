// The card game's engine plays each card out on sampled hands.
#include "algo/search/sampled_hands.hpp"
#include "api/families/generic.hpp"
#include "games/cards/engine/rollouts.hpp"

namespace playout::api {

Methods family_methods(const cards::Rules& rules) {
  const auto make_engine = [&rules](const BotSettings&) {
    return make_searcher<SampledHands<cards::Rules, cards::Rollouts>>(rules);
  };
  Methods methods = plain_methods(rules);
  methods.engine = {.make = make_engine, .ignores = ignoring("hash_mb", "threads", "tables"), .rolls_out = true};
  // A topic is one of the mover's cards, with or without sight of the hand, or kKinds more than a player.
  methods.describe = [&rules](const State& state, Examples& examples) {
    const cards::Position& position = state.positions<cards::Rules>().back();
    const cards::Decision decision(rules, position, /*sees_hand=*/rules.key(position) % 4 != 0);
    rules.for_each_action(position, [&](int card) { examples.add(decision.inputs(card), decision.head(), card); });
    for (int player = 0; player < rules.num_players() && position.trick_size == 0 && !rules.laying(position);
         ++player) {
      examples.add(value_inputs(rules, position, player), value_head(rules, position), cards::kKinds + player);
    }
  };
  return methods;
}

}  // namespace playout::api
