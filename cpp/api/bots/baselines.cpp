#include "algo/search/information_set_mcts.hpp"
#include "algo/search/one_ply.hpp"
#include "api/bots/player.hpp"
#include "games/cards/tactics.hpp"

namespace playout::api {
namespace {

// A game may overload this, in its own namespace, with a better idea of what one move ahead is worth.
template <GameRules R>
double greedy_worth(const R& rules, const PositionOf<R>& position, MoveOf<R> move) {
  return rules.result(after(rules, position, move)).payoff(rules.mover(position), rules.num_players());
}

}  // namespace

std::unique_ptr<Player> make_baseline(const Game& game, const BotSettings& settings) {
  return game.visit([&]<class R>(const R& rules) {
    const auto worth = [&rules](const PositionOf<R>& position, MoveOf<R> move) {
      return greedy_worth(rules, position, move);
    };
    if (settings.kind == BotKind::kRandom) return make_player<RandomChoice<R>>(rules);
    if (settings.kind == BotKind::kGreedy) return make_player<Greedy<R, decltype(worth)>>(rules, worth);

    const MctsSettings mcts{static_cast<float>(settings.exploration), settings.memory_mb};
    if constexpr (HidesInformation<R>) {
      return make_player<InformationSetMcts<R>>(rules, mcts);
    } else {
      return make_player<Mcts<R>>(rules, mcts);
    }
  });
}

}  // namespace playout::api
