// The card game's engine plays each card out on sampled hands.
#include "algo/search/sampled_hands.hpp"
#include "api/families/generic.hpp"
#include "games/cards/engine/practice.hpp"
#include "games/cards/engine/rollouts.hpp"

namespace playout::api {

Methods family_methods(const cards::Rules& rules) {
  const auto make_engine = [&rules](const BotSettings&) {
    return make_searcher<SampledHands<cards::Rules, cards::Rollouts>>(rules);
  };
  Methods methods = plain_methods(rules);
  methods.engine = {.make = make_engine, .ignores = ignoring("hash_mb", "threads", "tables"), .rolls_out = true};
  methods.practise = [&rules](uint64_t seed, Examples& examples) {
    cards::practise(rules, seed, [&](const cards::Judge::Inputs& inputs, int head, double target) {
      examples.numbers.insert(examples.numbers.end(), inputs.begin(), inputs.end());
      examples.heads.push_back(head);
      examples.targets.push_back(static_cast<float>(target));
    });
  };
  return methods;
}

}  // namespace playout::api
