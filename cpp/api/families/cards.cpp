// The card game's engine plays each card out on sampled hands.
#include "algo/search/sampled_hands.hpp"
#include "api/families/generic.hpp"
#include "games/cards/tactics.hpp"

namespace playout::api {

Methods family_methods(const cards::Rules& rules) {
  const auto make_engine = [&rules](const BotSettings&) {
    const auto rollout = [&rules](const cards::Position& position, uint8_t card, Dice dice) {
      return cards::roll_out_deal(rules, position, card, dice);
    };
    return make_searcher<SampledHands<cards::Rules, decltype(rollout)>>(rules, rollout);
  };
  Methods methods = plain_methods(rules);
  methods.engine = {.make = make_engine, .ignores = ignoring("hash_mb", "threads", "tables"), .rolls_out = true};
  return methods;
}

}  // namespace playout::api
