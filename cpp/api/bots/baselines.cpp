#include "algo/search/information_set_mcts.hpp"
#include "algo/search/one_ply.hpp"
#include "api/bots/searcher.hpp"

namespace playout::api {

SearchMethod policy_method(const Game& game, Policy policy) {
  return game.visit([policy]<class R>(const R& rules) {
    return SearchMethod{[&rules, policy](const BotSettings&) { return make_searcher<PolicyChoice<R>>(rules, policy); }};
  });
}

SearchMethod mcts_method(const Game& game) {
  return game.visit([]<class R>(const R& rules) {
    const auto make = [&rules](const BotSettings& settings) {
      const MctsSettings mcts{static_cast<float>(settings.exploration), settings.memory_mb, settings.rollout};
      if constexpr (HidesInformation<R>) {
        return make_searcher<InformationSetMcts<R>>(rules, mcts);
      } else {
        return make_searcher<Mcts<R>>(rules, mcts);
      }
    };
    return SearchMethod{.make = make, .rolls_out = true};
  });
}

}  // namespace playout::api
