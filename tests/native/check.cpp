// Exercises the core for a sanitizer to watch: `check [rules] [kernels] [bots] [solvers] [tables] [threads]`.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <span>

#include "api/batch.hpp"
#include "api/bot.hpp"
#include "api/perft.hpp"
#include "api/runs/run.hpp"
#include "api/solve.hpp"
#include "api/tables.hpp"
#include "examine.hpp"

namespace playout::checks {
namespace {

uint64_t count_leaves(const api::State& state, int depth, int threads, size_t hash_mb) {
  Control control;
  return api::perft({state}, depth, threads, hash_mb, control).front();
}

// The observations after some random steps. Every array has its exact size, so that an overrun shows.
std::vector<int8_t> step_batch(const api::Game& game, size_t size, int steps, int threads) {
  api::Batch batch(game, size, 1, threads);
  std::vector<int8_t> observations(size * game.observation_size());
  std::vector<int8_t> masks(size * game.num_actions());
  std::vector<int8_t> players(size);
  std::vector<float> returns(size * game.num_players());
  std::vector<int64_t> actions(size);
  const auto done = std::make_unique<bool[]>(size);
  const auto truncated = std::make_unique<bool[]>(size);
  for (int step = 0; step < steps; ++step) {
    batch.random_actions(actions.data());
    batch.step({actions.data(), nullptr}, {observations.data(), masks.data(), players.data()},
               {returns.data(), done.get(), truncated.get()});
  }
  return observations;
}

// Each thread takes over a copy of one game, undoes half, and plays that half again through copies of its own.
void share_history(const api::State& start) {
  constexpr int kThreads = 3;
  api::State end = start;
  while (!end.result().over() && end.plies() < 40) {
    api::ActionList legal;
    end.legal_actions(legal);
    end.apply(legal[0]);
  }
  const std::vector<int> actions = end.actions();
  const uint64_t key = end.key();
  std::vector<api::State> copies(kThreads, end);
  end = start;  // so that the last thread to let go of the shared plies frees or overwrites them
  Control control;
  run_on_threads(kThreads, control, [&](int thread) {
    api::State state = std::move(copies[thread]);
    while (state.plies() > actions.size() / 2) state.undo();
    while (state.plies() < actions.size()) {
      const api::State kept = state;
      state.apply(actions[kept.plies()]);
    }
    require(state.key() == key && state.actions() == actions, "copies on other threads change no history", state);
  });
}

void check_rules(const api::Game& game) {
  for (uint64_t seed = 0; seed < 2; ++seed) {
    for (const api::State& state : random_walk(api::State::start(game, seed), seed)) examine(state);
  }
  step_batch(game, 5, 250, 1);
  share_history(api::State::start(game, 1));
}

void check_kernels(const api::Game& game) {
  // Runs of every length share their first games, so a difference in any one lane shows.
  for (uint64_t count = 1; count <= 17; ++count) compare_kernels({game, {}, {}}, {5, 0, count});
  compare_kernels({game, {}, {}}, {~uint64_t{0}, (uint64_t{1} << 32) - 77, 200});
  using enum Policy;
  const Policies mixed{{kCareful, kGreedy, kRandom, kCareful, kGreedy}, {3, uint64_t{1} << 30}};
  compare_kernels({game, {}, {}}, {5, 0, 40}, mixed);
  compare_kernels({game, {}, {}}, {5, 0, 40}, {{kCareful, kCareful, kCareful, kCareful, kCareful}});

  const bool steps_in_lanes = game.visit([]<class R>(const R& rules) {
    if constexpr (StepsInLanes<R>) return rules.steps_in_lanes();
    return false;
  });
  compare_paths("steps the portable batch", api::State::start(game, 0), steps_in_lanes,
                [&] { return step_batch(game, 70, game.observation_size() < 200 ? 40 : 2, 1); });

  for (const api::State& state : sample_states()) {
    if (state.game() != game) continue;
    const api::Setup setup{game, state, game.facts().hides_information ? std::optional(1) : std::nullopt};
    compare_kernels(setup, {2, 0, 20});
    compare_kernels(setup, {2, 0, 3}, mixed);
    state.visit([&]<class R>(const R& /*rules*/, const auto& /*position*/) {
      if constexpr (CountsInLanes<R>) {
        // Later in a game, every line may end before it reaches the kernel.
        compare_paths("counts the portable perft", state, state == api::State::start(game, 1),
                      [&] { return count_leaves(state, 4, 1, 0); });
      }
    });
  }
}

// One bot searches a few states in turn, so that its tables carry over.
void search_with(std::string_view spec, const api::Game& game) {
  api::Bot bot(spec);
  try {
    bot.ignored_options(game);
  } catch (const OptionError&) {
    return;
  }
  const auto walk = random_walk(api::State::start(game, 3), 3);
  for (const size_t ply : {size_t{0}, walk.size() / 2, walk.size() - 2}) {
    const Control control;
    api::State state = walk[ply];
    for (const int action : bot.search(walk[ply], ply, control, {}, {}, 1 + ply % 3).line) state.apply(action);
    require(state.plies() > 0, cat(spec, " finds a line of legal moves"), walk[ply]);
  }
}

void check_bots(const api::Game& game) {
  for (const auto* spec : {"random", "greedy", "mcts:nodes=40", "engine:nodes=400,hash_mb=1",
                           "engine:nodes=4096,hash_mb=1", "alphabeta:nodes=400,eval=none"}) {
    search_with(spec, game);
  }
}

// Small games are solved from the start, and cube games from near their end.
void check_solvers(const api::Game& game) {
  if (game.num_players() != 2 || game.name() == "checkers" || game.name() == "tic_tac_toe_3d") return;
  const auto walk = random_walk(api::State::start(game, 1), 1);
  const api::State& state = game.observation_size() < 50 ? walk.front() : walk[walk.size() - 2];
  Control control;
  const Limits limits{16 << 20, 2, control};
  api::State end = state;
  for (const auto& move : api::Solver(game, "").solve(state, false, true, limits).line) end.apply(move.action);
  require(end.plies() > 0, "a solution has a line of legal moves", state);
}

// Builds the smallest endgame tables of both kinds on two threads, and reads them back. PLAYOUT_CACHE says where.
void check_tables(const api::Game& game) {
  if (game.spec() != "checkers") return;
  Control control;
  const std::string cache = std::getenv("PLAYOUT_CACHE");  // NOLINT(concurrency-mt-unsafe)
  const auto tables = api::EndgameTables::of(game, cache);
  const auto files = tables->files();
  const api::State state = api::State::parse(game, "W:WKa1:Bd4", 0);
  for (const bool wdl : {true, false}) {
    for (size_t place = 0; place < files.size(); ++place) {
      const api::TableFile& file = files[place];
      // Three kings are the first table with work for two threads, and with captures that lead to another.
      if (file.wdl != wdl || (file.pieces > 2 && !(wdl && file.material == "KK-K"))) continue;
      for (const auto& [path, contents] : tables->build(place, 2, control)) {
        std::filesystem::create_directories(std::filesystem::path(path).parent_path());
        if (!std::filesystem::exists(path)) std::ofstream(path, std::ios::binary) << contents;
      }
      tables->verify(place, 1000, 1, 2, control);
    }
    require(api::probe_tables(state, cache) == 1, "the tables know a win", state);
  }
}

// The actions of some games, in order. A player without a spec plays its first legal action, from this thread.
std::vector<std::int16_t> play_run(const api::State& start, const api::Run::Specs& specs, uint64_t games,
                                   size_t threads, size_t games_at_once) {
  api::Plan plan{.setup = {start.game(), start, {}}, .seatings = {std::vector<int>(start.game().num_players())}};
  plan.seatings.front()[start.mover()] = 1;
  api::Run run(plan, specs, {1000, games, threads, games_at_once, 4, true});
  std::map<uint64_t, Recording> parts;
  for (bool over = false; !over;) {
    for (api::LiveGame* game : run.next_batch()) {
      api::ActionList actions;
      game->state().legal_actions(actions);
      game->play(actions[0]);
      run.referee().hand_back(*game);
    }
    over = run.referee().over();
    for (const api::Part& part : run.referee().take_finished(false)) parts[part.first] = part.games.recording;
  }
  Recording whole;
  for (const auto& [first, part] : parts) whole.append(part);
  require(whole.winners.size() == games, "a run finishes each game once", start);
  return whole.actions;
}

void check_threads(const api::Game& game) {
  const api::State start = api::State::start(game, 1);
  const auto walk = random_walk(start, 1);
  // Few plies from the end, games cost little.
  const api::State& late = walk[walk.size() - std::min<size_t>(walk.size(), 4)];
  for (const api::Run::Specs& specs :
       {api::Run::Specs{"random", "random"}, {"greedy", "mcts:nodes=5"}, {std::nullopt, "mcts:nodes=5"}}) {
    const std::vector<std::int16_t> alone = play_run(late, specs, 20, 1, 1);
    require(play_run(late, specs, 20, 3, 3) == alone, "threads change no game", late);
    require(play_run(late, specs, 20, 2, 9) == alone, "batches change no game", late);
  }

  api::ActionList actions;
  start.legal_actions(actions);
  const int depth = actions.size() < 10 ? 5 : 2;
  require(count_leaves(start, depth, 3, 1) == count_leaves(start, depth, 1, 0), "threads change no perft", start);
  require(step_batch(game, 4096, 2, 3) == step_batch(game, 4096, 2, 1), "threads change no batch", start);
  share_history(start);
  search_with("alphabeta:nodes=3000,threads=3,hash_mb=1", game);
}

}  // namespace
}  // namespace playout::checks

int main(int count, char** arguments) {
  using namespace playout;
  using namespace playout::checks;
  const std::map<std::string_view, void (*)(const api::Game&)> parts = {
      {"rules", check_rules},     {"kernels", check_kernels}, {"bots", check_bots},
      {"solvers", check_solvers}, {"tables", check_tables},   {"threads", check_threads}};

  if (count < 2 || std::getenv("PLAYOUT_CACHE") == nullptr) {
    std::cerr << "name the parts to check, and set PLAYOUT_CACHE to a scratch folder\n";
    return 2;
  }
  cap_instruction_set(Isa::kAvx512);
  std::cout << "widest instruction set: " << isa_name(active_isa()) << '\n' << std::flush;
  for (const std::string_view name : std::span(arguments, count).subspan(1)) {
    for (const api::Game& game : sample_games()) parts.at(name)(game);
    std::cout << name << ": ok\n" << std::flush;
  }
}
