#include "api/families/checkers_self_play.hpp"

#include "api/families/generic.hpp"
#include "games/checkers/engine/guide.hpp"

namespace playout::api {

SelfPlayData checkers_self_play(const Game& game, const std::vector<std::int16_t>& weights, GameRange games,
                                uint64_t nodes, Control& control) {
  const auto* rules = game.rules_as<checkers::Rules>();
  if (rules == nullptr || weights.size() != checkers::kWeights) {
    throw OptionError(cat("self-play needs checkers without huffing, and ", checkers::kWeights, " weights"));
  }
  BotSettings settings;
  settings.hash_mb = 1;
  const checkers::Evaluation evaluation{std::span(weights).first<checkers::kWeights>()};
  const auto engine = make_alpha_beta(*rules, checkers::Guide(*rules, evaluation), settings);

  SelfPlayData data;
  for (uint64_t number = games.first; number < games.first + games.count && !control.stopped(); ++number) {
    Random random(mix(games.seed, number));
    State state = State::start(game, 0);
    engine->forget();
    for (int random_plies = 2 + random.below(10); !state.result().over(); --random_plies) {
      const checkers::Position position = state.positions<checkers::Rules>().back();
      if (random_plies > 0) {
        state.apply(rules->action_of(position, rules->random_move(position, random.word())));
        continue;
      }
      const bool quiet = checkers::capturers(rules->variant(), position) == 0;
      Meter meter({.nodes = nodes}, control);
      const Found found = engine->search(state, 0, meter);
      state.apply(found.line.front());
      if (!quiet || position.draw_counter > 4 || std::abs(found.value) == 1) continue;
      std::ranges::copy(checkers::terms_of(position), std::back_inserter(data.terms));
      std::ranges::copy(checkers::arrangements_of(position), std::back_inserter(data.arrangements));
      data.values.push_back(static_cast<float>(position.side == checkers::kWhite ? found.value : -found.value));
    }
    data.results.resize(data.values.size(),
                        static_cast<float>(state.result().payoff(rules->player_of(checkers::kWhite), 2)));
  }
  return data;
}

}  // namespace playout::api
