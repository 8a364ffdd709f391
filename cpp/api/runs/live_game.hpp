// One game of a plan, while it is being played.
#pragma once

#include "api/runs/plan.hpp"

namespace playout::api {

// What a player spent on a move, and made of the position. NaN is what it didn't say.
struct MoveStats {
  double seconds;
  double depth;
  double nodes;
  double value;
};

// The game's number, the ply and the player, and then the move's stats.
using StatsRow = std::array<double, 7>;

// Finished games with consecutive numbers.
struct Part {
  uint64_t first = 0;
  uint64_t count = 0;
  Simulation games;
  // Two hashes for each game: of its start, seating and opening, and of those and all its moves. A kernel gives none.
  std::vector<uint64_t> keys = {};
  std::vector<StatsRow> stats = {};
};

class LiveGame {
 public:
  // `slot` is its place among the games that are under way at once. The plan must outlive it.
  LiveGame(const Plan& plan, size_t slot, uint64_t number, State opening);

  size_t slot() const { return slot_; }
  uint64_t number() const { return number_; }
  const State& state() const { return state_; }
  Result result() const { return result_; }

  const std::vector<int>& seating() const { return plan_->seatings[number_ % plan_->seatings.size()]; }
  int player_to_move() const { return seating()[state_.mover()]; }
  uint64_t seed() const { return game_dice(plan_->seed, Purpose::kBots, number_).key(); }
  uint64_t seed_of_move() const;

  // One for each seat, or none.
  const std::vector<GameClock>& clocks() const { return clocks_; }

  // Then come the moves that the plan leaves to chance.
  void play(int64_t action);
  // The same for a move that took time, which loses instead if that was too much.
  void play(int64_t action, const MoveStats& stats);
  // The mover loses, and the others share the win.
  void forfeit(Outcome reason);
  Part finished() const;

 private:
  void play_on_by_chance();

  const Plan* plan_;
  size_t slot_;
  uint64_t number_;
  State state_;
  size_t opening_plies_;
  std::vector<GameClock> clocks_;
  std::vector<StatsRow> stats_;
  Adjudicator adjudicator_;
  Result result_;
};

}  // namespace playout::api
