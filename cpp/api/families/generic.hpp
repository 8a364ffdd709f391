// The methods that need little more than the rules. A family's file starts from these, and replaces what it does
// better. They find what the family declares in its namespace: `greedy_worth`, and the hooks of game/solving.hpp.
#pragma once

#include "algo/search/alpha_beta.hpp"
#include "algo/search/one_ply.hpp"
#include "api/families/general_solver.hpp"
#include "api/families/methods.hpp"

namespace playout::api {

template <GameRules R>
double greedy_worth(const R& rules, const PositionOf<R>& position, MoveOf<R> move) {
  return rules.result(after(rules, position, move)).payoff(rules.mover(position), rules.num_players());
}

template <GameRules R, GuideFor<R> Guide>
std::unique_ptr<Searcher> make_alpha_beta(const R& rules, Guide guide, const BotSettings& settings) {
  return make_searcher<AlphaBeta<R, Guide>>(
      rules, std::move(guide),
      AlphaBetaSettings{settings.hash_mb, settings.threads, settings.reductions, settings.quiescence,
                        settings.evaluation != EvaluationKind::kNone});
}

// Greedy play and, where two players see everything, the general solver and alpha-beta with make_guide(settings).
template <GameRules R>
Methods guided_methods(const R& rules, const auto& make_guide) {
  Methods methods;
  methods.greedy.make = [&rules](const BotSettings&) {
    const auto worth = [&rules](const PositionOf<R>& position, MoveOf<R> move) {
      return greedy_worth(rules, position, move);
    };
    return make_searcher<Greedy<R, decltype(worth)>>(rules, worth);
  };
  if constexpr (!HidesInformation<R>) {
    if (rules.num_players() != 2) return methods;
    methods.general_solver = [&rules] { return std::make_unique<GeneralMethod<R>>(rules); };
    methods.alpha_beta.make = [&rules, make_guide](const BotSettings& settings) {
      return make_alpha_beta(rules, make_guide(settings), settings);
    };
    methods.engine = {methods.alpha_beta.make, ignoring("tables")};
  }
  return methods;
}

template <GameRules R>
Methods plain_methods(const R& rules) {
  Methods methods = guided_methods(rules, [&rules](const BotSettings&) { return PlainGuide(rules); });
  methods.alpha_beta.ignores = ignoring("eval", "quiescence");
  return methods;
}

}  // namespace playout::api
