// A referee, and the threads that move for the built-in bots. The caller moves for every other player.
#pragma once

#include <future>
#include <thread>

#include "api/bot.hpp"
#include "api/runs/referee.hpp"

namespace playout::api {

// One thread at a time may call it, apart from the two methods for players aside.
class Run {
 public:
  // For each player, a built-in bot's spec, or nothing for one of the caller's.
  using Specs = std::vector<std::optional<std::string>>;

  // The players `aside` are the caller's too, but wait for something else, and so get threads of the caller's making.
  Run(Plan plan, Specs specs, Assignment assignment, const std::vector<int>& aside = {});
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() { stop(); }

  // Games that wait for one and the same of the caller's players, or after about 20 ms none. The first call starts
  // the threads, and a later one throws what they threw.
  std::vector<LiveGame*> next_batch();
  // A game that waits for a player aside, or after about 20 ms none.
  LiveGame* next_aside();
  // After a move or a forfeit. False if the game no longer waits for a player aside, and so has been handed back.
  bool stays_aside(LiveGame& game);
  Referee& referee() { return referee_; }
  // Returns once the threads have ended. The games that were under way are dropped.
  void stop();

 private:
  struct Seat {
    int player = -1;
    std::unique_ptr<Bot> bot;
  };
  // The bots of one slot's game.
  struct Seats {
    std::optional<uint64_t> game;
    std::vector<Seat> seats;
  };

  void play_whole_games();
  void play_turns();
  // False if the run was stopped.
  bool move_while(const std::vector<bool>& players, LiveGame& game);
  Bot& bot_to_move(const LiveGame& game);

  const Specs specs_;
  const std::optional<Policies> policies_;
  // Which players each side moves for. A bot that answers at once is not worth waking a thread for.
  std::vector<bool> for_threads_;
  std::vector<bool> for_caller_;
  std::vector<bool> for_aside_;
  std::vector<bool> built_in_;
  std::vector<bool> instant_;
  Referee referee_;
  std::vector<Seats> seats_;
  Control control_;
  std::future<void> ended_;
  std::thread threads_;
};

}  // namespace playout::api
