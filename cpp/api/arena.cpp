#include "api/arena.hpp"

#include <algorithm>
#include <memory>

#include "api/bot.hpp"
#include "api/tables.hpp"
#include "base/parallel.hpp"

namespace playout::api {
namespace {

// One thread's bots. A bot that also plays the next game is kept, which saves making its tables again.
class Seats {
 public:
  void fill(const std::vector<std::string>& specs, const std::vector<int>& seating, const std::string& cache) {
    seats_.resize(seating.size());
    for (auto seat = seats_.begin(); const int entrant : seating) {
      const auto kept = std::ranges::find(seat, seats_.end(), entrant, &Seat::entrant);
      if (kept != seats_.end()) {
        std::iter_swap(seat, kept);
        seat->bot->forget();
      } else {
        *seat = {entrant, std::make_unique<Bot>(specs[entrant], Settings(), cache)};
      }
      ++seat;
    }
  }

  Bot& operator[](int seat) { return *seats_[seat].bot; }

 private:
  struct Seat {
    int entrant = -1;
    std::unique_ptr<Bot> bot;
  };

  std::vector<Seat> seats_;
};

}  // namespace

State Referee::opening(uint64_t number) const {
  const uint64_t shared = number / games_an_opening;
  const Dice dice = game_dice(seed, Purpose::kMoves, shared);
  State state = setup.first_state(seed, shared);
  for (int ply = 0; ply < opening_plies && !state.result().over(); ++ply) {
    state.apply(state.visit([&](const auto& rules, const auto& position) {
      return rules.action_of(position, rules.random_move(position, dice.roll(ply)));
    }));
    if (state.result().over()) {
      state.undo();
      break;
    }
  }
  return state;
}

Call Referee::call(const State& state) const {
  if (state.result().over()) return Call::kNone;
  if (calls_repetitions && state.repetitions() >= 3) return Call::kRepetition;
  if (calls_proven_draws && probe_tables(state, cache) == 0) return Call::kProvenDraw;
  return Call::kNone;
}

uint64_t Referee::seed_of_bots(uint64_t number) const { return game_dice(seed, Purpose::kBots, number).key(); }

uint64_t Referee::seed_of_move(uint64_t number, size_t ply) const { return mix(seed_of_bots(number), ply); }

void FinishedGames::add(uint64_t number, const State& last, Call call) {
  const std::vector<int> actions = last.actions();
  Entry entry{last.result(), call, {}, {actions.begin(), actions.end()}};
  if (last.game().facts().scores_points) {
    std::ranges::transform(last.scores(), entry.points.begin(), [](double sum) { return static_cast<uint64_t>(sum); });
  }
  const std::scoped_lock lock(mutex_);
  games_.emplace_hint(games_.end(), number, std::move(entry));
}

std::optional<Stretch> FinishedGames::take(size_t most) {
  const std::scoped_lock lock(mutex_);
  if (games_.empty()) return std::nullopt;
  Stretch stretch{games_.begin()->first, {}, {}};
  auto& [tally, recording] = stretch.run;
  auto next = games_.begin();
  for (size_t taken = 0; taken < most && next != games_.end() && next->first == stretch.first + taken; ++taken) {
    const Entry& game = (next++)->second;
    tally.add(game.result, game.actions.size());
    for (int player = 0; player < kMaxPlayers; ++player) tally.points[player] += game.points[player];
    recording.actions.insert(recording.actions.end(), game.actions.begin(), game.actions.end());
    recording.end_game(game.result);
    stretch.endings.push_back(game.result.over() ? kOutcomeNames[static_cast<size_t>(game.result.outcome)]
                                                 : kCallNames[static_cast<size_t>(game.call)]);
  }
  games_.erase(games_.begin(), next);
  return stretch;
}

void play_games(const Referee& referee, const Lineup& lineup, uint64_t first, uint64_t count, int threads,
                FinishedGames& finished, Control& control) {
  std::vector<Seats> seats_of_worker(threads);
  parallel_for(count, threads, control, [&](int worker, uint64_t index) {
    const uint64_t number = first + index;
    Seats& seats = seats_of_worker[worker];
    seats.fill(lineup.specs, lineup.seatings[number % lineup.seatings.size()], referee.cache);

    State state = referee.opening(number);
    Call call = referee.call(state);
    while (!state.result().over() && call == Call::kNone) {
      const uint64_t seed = referee.seed_of_move(number, state.plies());
      const int action = seats[state.mover()].search(state, seed, control).action;
      if (control.stopped()) return;  // the search was cut short, so this is not the bot's move
      state.apply(action);
      call = referee.call(state);
    }
    finished.add(number, state, call);
  });
}

}  // namespace playout::api
