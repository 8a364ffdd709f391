// Joins each game's knowledge to the search that suits it. A game that has none still gets an engine.
#include "algo/search/alpha_beta.hpp"
#include "algo/search/max_n.hpp"
#include "algo/search/sampled_hands.hpp"
#include "api/bots/player.hpp"
#include "api/bots/proving.hpp"
#include "api/bots/self_play.hpp"
#include "games/cards/tactics.hpp"
#include "games/checkers/engine/guide.hpp"
#include "games/cubes/engine/guide.hpp"

namespace playout::api {
namespace {

template <GameRules R, GuideFor<R> Guide>
std::unique_ptr<Player> alpha_beta(const R& rules, Guide guide, const BotSettings& settings) {
  return make_player<AlphaBeta<R, Guide>>(
      rules, std::move(guide),
      AlphaBetaSettings{settings.hash_mb, settings.threads, settings.reductions, settings.quiescence,
                        settings.evaluation != EvaluationKind::kNone});
}

template <GameRules R>
std::unique_ptr<Player> engine_for(const Game& game, const R& rules, BotSettings settings) {
  if constexpr (!HidesInformation<R>) {
    if (rules.num_players() == 2) return alpha_beta(rules, PlainGuide(rules), settings);
  }
  settings.kind = BotKind::kMcts;
  return make_baseline(game, settings);
}

checkers::Guide checkers_guide(const checkers::Rules& rules, const BotSettings& settings) {
  if (settings.evaluation == EvaluationKind::kMaterial) return {rules, std::nullopt};
  if (!settings.tables) return {rules, checkers::Evaluation::fitted(rules.variant())};
  return {rules, checkers::Evaluation::fitted(rules.variant()),
          std::make_shared<checkers::Tables>(checkers::Tables::on_disk(rules.variant()))};
}

std::unique_ptr<Player> engine_for(const Game& /*unused*/, const checkers::Rules& rules, const BotSettings& settings) {
  return alpha_beta(rules, checkers_guide(rules, settings), settings);
}

std::unique_ptr<Player> engine_for(const Game& /*unused*/, const checkers::HuffingRules& rules,
                                   const BotSettings& settings) {
  return alpha_beta(rules, checkers::HuffingGuide(rules, checkers_guide(rules.strict(), settings)), settings);
}

template <class Board>
std::unique_ptr<Player> engine_for(const Game& /*unused*/, const cubes::Rules<Board>& rules,
                                   const BotSettings& settings) {
  if (rules.num_players() > 2)
    return make_player<MaxN<cubes::Rules<Board>, cubes::Guide<Board>>>(rules, cubes::Guide(rules));
  std::unique_ptr<Player> search = alpha_beta(rules, cubes::Guide(rules), settings);
  if constexpr (std::is_same_v<Board, cubes::PackedBoard>) {
    if (settings.kind == BotKind::kEngine) return proving_first(rules, std::move(search), settings);
  }
  return search;
}

std::unique_ptr<Player> engine_for(const Game& /*unused*/, const points::Rules& rules, const BotSettings& settings) {
  std::unique_ptr<Player> search = alpha_beta(rules, PlainGuide(rules), settings);
  return settings.kind == BotKind::kEngine ? proving_first(rules, std::move(search)) : std::move(search);
}

std::unique_ptr<Player> engine_for(const Game& /*unused*/, const cards::Rules& rules, const BotSettings& /*unused*/) {
  const auto rollout = [&rules](const cards::Position& position, uint8_t card, Dice dice) {
    return cards::roll_out_deal(rules, position, card, dice);
  };
  return make_player<SampledHands<cards::Rules, decltype(rollout)>>(rules, rollout);
}

}  // namespace

std::unique_ptr<Player> make_engine(const Game& game, const BotSettings& settings) {
  return game.visit([&](const auto& rules) { return engine_for(game, rules, settings); });
}

std::unique_ptr<Player> make_checkers_engine(const checkers::Rules& rules, const checkers::Evaluation& evaluation,
                                             const BotSettings& settings) {
  return alpha_beta(rules, checkers::Guide(rules, evaluation), settings);
}

}  // namespace playout::api
