// The methods that need little more than the rules. A family's file starts from these, and replaces what it does
// better. They find what the family declares in its namespace: the hooks of game/solving.hpp.
#pragma once

#include "algo/search/alpha_beta.hpp"
#include "api/families/general_solver.hpp"
#include "api/families/methods.hpp"

namespace playout::api {

template <GameRules R, GuideFor<R> Guide>
std::unique_ptr<Searcher> make_alpha_beta(const R& rules, const Guide& guide, const BotSettings& settings) {
  return make_searcher<AlphaBeta<R, Guide>>(
      rules, guide,
      AlphaBetaSettings{settings.hash_mb, settings.threads, settings.reductions, settings.quiescence,
                        settings.evaluation != EvaluationKind::kNone});
}

// Where two players see everything, the general solver and alpha-beta with make_guide(settings).
template <GameRules R>
Methods guided_methods(const R& rules, const auto& make_guide) {
  Methods methods;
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
