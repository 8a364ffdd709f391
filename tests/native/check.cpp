// Exercises the core for a sanitizer to watch: `check [rules] [kernels] [bots] [solvers] [tables] [threads] [seeds]`.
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
#include "base/nnue/network.hpp"
#include "base/parallel.hpp"
#include "examine.hpp"
#include "games/checkers/tables/tables.hpp"
#include "games/checkers/tables/wdl_encoder.hpp"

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

// The bot's value for each move.
std::vector<double> values(const api::State& state, std::string_view bot) {
  const Found found = api::Bot(bot).search(state, 0, Control(), {}, {}, 99);
  std::vector all{found.value};
  for (const Alternative& other : found.alternatives) all.push_back(other.value);
  return all;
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
        if (!state.result().over())
          compare_paths("has the portable evaluation", state, true,
                        [&] { return values(state, "engine:depth=2,hash_mb=1"); });
      }
    });
  }

  if (!game.facts().hides_information) return;
  const auto walk = random_walk(api::State::start(game, 1), 1);
  // Each place in a trick has its turn, since the step is prime to every number of players, and so has the last card.
  for (size_t ply = (walk.size() - 2) % 7; ply + 1 < walk.size(); ply += 7)
    compare_paths("plays the portable rollouts", walk[ply], true, [&] { return values(walk[ply], "engine:nodes=70"); });
}

// Prints what some seeds lead to, which must be the same on every processor.
void print_seeded_results(const api::Game& game) {
  Control control;
  uint64_t digest = 0;
  const auto add = [&](const auto& numbers) {
    for (const auto number : numbers) digest = mix(digest, number);
  };
  for (const Policy policy : {Policy::kRandom, Policy::kGreedy, Policy::kCareful}) {
    const Policies policies{{policy, policy, policy, policy, policy}};
    add(api::simulate({game, {}, {}}, {7, 0, 20}, policies, true, control).recording.actions);
  }
  add(step_batch(game, 70, 3, 1));
  const auto walk = random_walk(api::State::start(game, 1), 1);
  for (const auto* spec : {"mcts:nodes=30", "engine:nodes=100,hash_mb=1", "engine:level=1"}) {
    const Found found = api::Bot(spec).search(walk[walk.size() / 3], 7, control);
    add(found.line);
    digest = mix(digest, static_cast<int64_t>(found.value * 1e9));
  }
  std::cout << game.spec() << ' ' << digest << '\n';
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
                           "engine:nodes=4096,hash_mb=1", "engine:level=1", "alphabeta:nodes=400,eval=none"}) {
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

void write_file(const std::string& path, std::string_view bytes) {
  std::filesystem::create_directories(std::filesystem::path(path).parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
}

// Random values in runs of every length, with gaps, must come back from the code. The later cells are draws.
std::vector<uint8_t> encode_random_values(const api::State& state, const checkers::TableName& name) {
  const uint32_t armies = checkers::ArmyIndex(0, 2).size();
  Random random(1);
  std::vector<int> values;
  for (int run = 0; values.size() < 80'000; ++run) {
    values.insert(values.end(), 1 + random.below(run % 1000 == 0 ? 9000 : run % 20 == 0 ? 99 : 3), random.below(3) - 1);
  }
  values.resize(armies * armies, 0);

  checkers::WdlEncoder encoder;
  std::vector<uint32_t> kept;
  for (uint32_t cell = 0; cell < values.size();) {
    const int count = std::min<int>(1 + random.below(64), values.size() - cell);
    const uint64_t keep = (cell < 80'000 ? random.next() | random.next() : ~uint64_t{0}) & low_bits(count);
    std::array<uint64_t, 3> by_value{};
    for (const int bit : Bits(keep)) {
      by_value[values[cell + bit] + 1] |= bit64(bit);
      kept.push_back(cell + bit);
    }
    encoder.add(count, keep, by_value[2], by_value[0]);
    cell += count;
  }
  std::vector<uint8_t> content = encoder.finish({});
  const checkers::WdlTable table(std::make_shared<const checkers::LineFile>(name, content));
  const auto comes_back = [&](uint32_t cell) { return table.at(cell) == values[cell]; };
  require(std::ranges::all_of(kept, comes_back), "the code keeps every value", state);
  return content;
}

// Two threads probe a file that changes under them. Each probe is right or throws, and a repair ends the errors. The
// file is made up, since a true one of several pages would take long to build here.
void change_a_table_in_use(const api::Game& game, const std::string& cache, checkers::TableKind kind) {
  using checkers::Tables;
  const api::State state = api::State::parse(game, "W:WKa1,Kc1:BKb8,Kd8", 0);
  const checkers::Position& position = state.positions<checkers::Rules>().back();
  const checkers::TableName name{checkers::kVariants.front().name, kind, checkers::Material::of(position)};
  const bool wdl = kind == checkers::TableKind::kWdl;
  const std::vector<uint8_t> content =
      wdl ? encode_random_values(state, name) : std::vector<uint8_t>(checkers::TableIndex(name.material).size());
  const std::string path = name.path(cache);
  const std::string sound = checkers::LineFile(name, content).bytes();

  const auto probe = [&](const Tables& tables) {
    return wdl ? tables.probe_wdl(position) : tables.probe(position)->value;
  };
  const auto open = [&] { return Tables::on_disk(checkers::kVariants.front(), cache); };
  const auto errors_of_two_threads = [&](const Tables& tables) {
    Control control;
    std::atomic<int> errors = 0;
    run_on_threads(2, control, [&](int /*worker*/) {
      try {
        require(probe(tables) == 0, "the tables know a draw", state);
      } catch (const Error& error) {
        require(std::string_view(error.what()).find(path) != std::string::npos, "an error names its file", state);
        ++errors;
      }
    });
    return errors.load();
  };

  write_file(path, sound);
  const Tables tables = open();
  const Tables others = open();
  write_file(path, "");
  require(errors_of_two_threads(tables) == 2, "a shortened table is refused", state);
  write_file(path, std::string(sound.size(), '\0'));
  require(errors_of_two_threads(tables) == 2, "a damaged table is refused", state);
  if (wdl) {
    std::vector<uint8_t> other = content;
    ++other.front();
    write_file(path, checkers::LineFile(name, other).bytes());
    require(errors_of_two_threads(tables) == 2, "the lines of two files don't mix", state);
  }
  std::filesystem::remove(path);
  require(errors_of_two_threads(tables) == 2, "a removed table is refused", state);
  write_file(path, sound);
  require(errors_of_two_threads(tables) == 0, "a repaired table is read", state);
  std::filesystem::remove(path);
  require(errors_of_two_threads(others) == 0, "bots share what has been read", state);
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
      // KK-K is the first with work for two threads, and with captures that lead to another table.
      if (file.wdl != wdl || (file.pieces > 2 && (!wdl || file.material != "KK-K"))) continue;
      for (const auto& [path, contents] : tables->build(place, 2, control)) write_file(path, contents);
      tables->verify(place, 1000, 1, 2, control);
    }
    require(api::probe_tables(state, cache) == 1, "the tables know a win", state);
    change_a_table_in_use(game, cache + "/made up", wdl ? checkers::TableKind::kWdl : checkers::TableKind::kDistances);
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
      {"rules", check_rules},   {"kernels", check_kernels}, {"bots", check_bots},           {"solvers", check_solvers},
      {"tables", check_tables}, {"threads", check_threads}, {"seeds", print_seeded_results}};

  if (count < 2 || std::getenv("PLAYOUT_CACHE") == nullptr) {
    std::cerr << "name the parts to check, and set PLAYOUT_CACHE to a scratch folder\n";
    return 2;
  }
  nnue::set_weights_folder(std::filesystem::path(__FILE__).replace_filename("../../python/playout/_weights"));
  cap_instruction_set(Isa::kAvx512);
  std::cerr << "widest instruction set: " << isa_name(active_isa()) << '\n' << std::flush;
  for (const std::string_view name : std::span(arguments, count).subspan(1)) {
    for (const api::Game& game : sample_games()) parts.at(name)(game);
    std::cout << name << ": ok\n" << std::flush;
  }
}
