#include "examine.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <span>

#ifdef NDEBUG
#error "These checks are there to run the asserts, so build them without NDEBUG."
#endif

namespace playout::checks {
namespace {

constexpr auto kOptionSets = std::to_array<std::string_view>({
    "checkers:variant=russian,first=black",
    "checkers:variant=brazilian,draw_after=4",
    "checkers:huffing=true",
    "checkers:variant=brazilian,huffing=true",
    "tic_tac_toe_3d:players=3,width=5,depth=4,height=5,cubes=8,draw_after=30",
    "tic_tac_toe_3d:players=4,width=2,depth=2,height=8,cubes=3,line=3,draw_after=20",
    "tic_tac_toe_3d:width=3,depth=3,height=2,line=3,cubes=4,gravity=false,draw_after=20",
    "tic_tac_toe_3d:width=3,depth=3,height=8,line=8,cubes=35",
    "tic_tac_toe_3d:width=2,depth=1,height=3,line=3,cubes=2",
    "connect_four:width=8,height=8,players=3",
    "score_four:width=5,depth=5,height=5,line=5",
    "einsperren:edges=a1-b1 b1-c1 c1-c2 c2-b2 b2-a2 a2-a1 b1-b2 c2-h8,start=a1 h8/c1 a2,draw_after=30",
    "null_und_nichtig:players=3,deals=2",
    "null_und_nichtig:players=5,deals=1",
});

api::State without_history(const api::State& state) {
  return state.visit([&](const auto& rules, const auto& now) { return api::State(state.game(), rules, now); });
}

void examine_moves(const api::State& state) {
  api::ActionList actions;
  state.legal_actions(actions);
  require(actions.empty() == state.result().over(), "a game is over exactly when it has no move", state);

  std::vector<int8_t> mask(state.game().num_actions(), -1);
  state.write_mask(mask.data());
  for (const int action : actions) --mask.at(action);
  require(mask == std::vector<int8_t>(mask.size()), "the mask holds the legal actions", state);

  for (int i = 0; i < actions.size(); i += 1 + actions.size() / 8) {
    require(state.action_of(state.move_text(actions[i])) == actions[i], "a move's text gives its action", state);
  }

  state.visit([&]<class R>(const R& rules, const PositionOf<R>& position) {
    if constexpr (std::same_as<R, points::Rules>) {
      const auto word = static_cast<uint32_t>(state.key());
      require(actions.empty() || playout::careful_move<R>(rules, position, word) == careful_move(rules, position, word),
              "the careful policy that a new game gets is that of the point games", state);
    }
  });
}

}  // namespace

void require(bool holds, std::string_view claim, const api::State& state) {
  if (holds) return;
  std::cerr << "FAILED: " << claim << "\n  game: " << state.game().spec() << "\n  position: " << state.position_text()
            << '\n';
  std::abort();
}

const std::vector<api::Game>& sample_games() {
  static const auto games = [] {
    std::vector<api::Game> loaded;
    for (const std::string& name : api::Game::names()) loaded.push_back(api::Game::load(name));
    for (const checkers::Variant& variant : std::span(checkers::kVariants).subspan(1)) {
      loaded.push_back(api::Game::load(variant.spec()));
    }
    for (const std::string_view spec : kOptionSets) loaded.push_back(api::Game::load(spec));
    return loaded;
  }();
  return games;
}

std::vector<api::State> random_walk(api::State state, uint64_t seed) {
  Random random(seed);
  std::vector<api::State> states{without_history(state)};
  while (!state.result().over()) {
    api::ActionList actions;
    state.legal_actions(actions);
    state.apply(actions[random.below(actions.size())]);
    states.push_back(without_history(state));
  }
  return states;
}

const std::vector<api::State>& sample_states() {
  static const auto states = [] {
    constexpr size_t kEach = 10;
    std::vector<api::State> chosen;
    for (const api::Game& game : sample_games()) {
      const auto walk = random_walk(api::State::start(game, 1), chosen.size());
      for (size_t i = 0; i < kEach; ++i) chosen.push_back(walk[i * (walk.size() - 1) / (kEach - 1)]);
    }
    return chosen;
  }();
  return states;
}

void examine(const api::State& state) {
  const api::Game& game = state.game();
  const api::State parsed = api::State::parse(game, state.position_text(), 0);
  require(parsed == state && parsed.key() == state.key(), "a position's text gives the position", state);
  examine_moves(state);

  const int player = static_cast<int>(state.key() % game.num_players());
  const api::State imagined = state.resample(player, state.key());
  std::vector<int8_t> seen(game.observation_size(), -1);
  std::vector<int8_t> seen_there(game.observation_size(), -2);
  state.observe(player, seen.data());
  imagined.observe(player, seen_there.data());
  for (const std::string& move : state.threats(state.mover())) {
    api::State next = state;
    next.apply(state.action_of(move));
    require(next.result().winners == bit32(state.mover()), "the mover's threats win", state);
  }
  require(seen == seen_there, "an observation is whole, and shows nothing hidden", state);
  require(state.view(player).fields == imagined.view(player).fields, "a view shows nothing hidden", state);
}

void cap_instruction_set(Isa isa) { setenv("PLAYOUT_SIMD", std::string(isa_name(isa)).c_str(), 1); }

void compare_kernels(const api::Setup& setup, GameRange games, const Policies& policies) {
  const api::State first = setup.first_state(games.seed, games.first);
  const bool has_kernel = setup.game.visit([&]<class R>(const R& rules) {
    if constexpr (std::same_as<R, points::Rules>) return policies.all_random() || !rules.figure().slides;
    return PlaysInLanes<R> && (policies.all_random() || !std::same_as<R, cubes::StackedRules>);
  });
  for (const bool record : {false, true}) {
    compare_paths(cat("plays the portable ", games.count, " games"), first, has_kernel && !first.result().over(), [&] {
      Control control;
      const auto [tally, kept] = api::simulate(setup, games, policies, record, control);
      return std::tuple(tally, kept.actions, kept.offsets, kept.winners, kept.outcomes);
    });
  }
}

void examine_message(const Error& error) {
  const std::string_view message = error.what();
  const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7f; };
  if (!message.empty() && message.size() < 1000 && std::ranges::none_of(message, is_control)) return;
  std::cerr << "FAILED: an error is one short, printable line\n  message: " << quote(message) << '\n';
  std::abort();
}

}  // namespace playout::checks
