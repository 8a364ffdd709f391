// Games between bots.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "api/simulate.hpp"

namespace playout::api {

// A draw that the referee calls in a game that the rules would let go on.
enum class Call : uint8_t { kNone, kRepetition, kProvenDraw };

inline constexpr auto kCallNames = std::to_array<std::string_view>({"", "repetition", "proven_draw"});

// How the games of a run begin and end. Each depends on nothing but the seed and its own number.
struct Referee {
  Setup setup;
  uint64_t seed = 0;
  int games_an_opening = 1;  // this many in a row share their deals and their opening
  int opening_plies = 0;
  bool calls_repetitions = false;
  bool calls_proven_draws = false;
  std::string cache = {};  // the folder under which the endgame tables are

  // The game after its random opening, which stops short of a move that would end it.
  State opening(uint64_t number) const;
  Call call(const State& state) const;
  uint64_t seed_of_bots(uint64_t number) const;
  uint64_t seed_of_move(uint64_t number, size_t ply) const;
};

// Finished games with consecutive numbers.
struct Stretch {
  uint64_t first = 0;
  Simulation run;
  std::vector<std::string_view> endings;  // for each game, the name of its outcome or of the call
};

// Where games wait between the threads that play them and the one that counts them.
class FinishedGames {
 public:
  void add(uint64_t number, const State& last, Call call);
  // Removes the lowest-numbered game and those that follow it without a gap, `most` in all.
  std::optional<Stretch> take(size_t most);

 private:
  struct Entry {
    Result result;
    Call call;
    std::array<uint64_t, kMaxPlayers> points;
    std::vector<std::int16_t> actions;
  };

  std::mutex mutex_;
  std::map<uint64_t, Entry> games_;
};

// Who plays: game `n` seats the bots `seatings[n % seatings.size()]`, given as indices of `specs`.
struct Lineup {
  std::vector<std::string> specs;
  std::vector<std::vector<int>> seatings;
};

// Plays games `first` ... `first + count - 1`. Those under way when `control` stops are dropped.
void play_games(const Referee& referee, const Lineup& lineup, uint64_t first, uint64_t count, int threads,
                FinishedGames& finished, Control& control);

}  // namespace playout::api
