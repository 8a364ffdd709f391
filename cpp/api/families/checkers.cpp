// What checkers hands over: its engine, its solver and its tables.
#include "api/families/checkers_endgames.hpp"
#include "api/families/generic.hpp"
#include "games/checkers/engine/guide.hpp"

namespace playout::api {
namespace {

checkers::Guide checkers_guide(const checkers::Rules& rules, const BotSettings& settings) {
  if (settings.evaluation != EvaluationKind::kBest) return {rules, std::nullopt};
  if (!settings.tables) return {rules, checkers::Evaluation(rules.variant())};
  return {rules, checkers::Evaluation(rules.variant()),
          std::make_shared<checkers::Tables>(checkers::Tables::on_disk(rules.variant(), settings.cache))};
}

// What checkers has with or without huffing.
Methods checkers_methods(const auto& rules, const checkers::Rules& strict, const auto& make_guide) {
  Methods methods = guided_methods(rules, make_guide);
  methods.alpha_beta.counts_material = true;
  methods.engine.ignores = ignoring();
  methods.tables = [&strict](const std::string& cache) { return checkers_tables(strict, cache); };
  return methods;
}

}  // namespace

Methods family_methods(const checkers::Rules& rules) {
  Methods methods =
      checkers_methods(rules, rules, [&rules](const BotSettings& settings) { return checkers_guide(rules, settings); });
  methods.own_solver = [&rules](const std::string& cache) { return checkers_solver(rules, cache); };
  return methods;
}

Methods family_methods(const checkers::HuffingRules& rules) {
  return checkers_methods(rules, rules.strict(), [&rules](const BotSettings& settings) {
    return checkers::HuffingGuide(rules, checkers_guide(rules.strict(), settings));
  });
}

}  // namespace playout::api
