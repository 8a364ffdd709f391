// Keeps many games going. It knows a player only by number: whoever moves for one claims a batch of the games that
// wait for it, plays, and hands them back. Any thread may call it.
#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <set>

#include "api/runs/live_game.hpp"
#include "api/runs/openings.hpp"

namespace playout::api {

// Which games of a plan to play, and how they are handed over.
struct Assignment {
  uint64_t first = 0;
  uint64_t count = 0;
  size_t threads = 1;
  size_t games_at_once = 1;  // more than the threads, for a player that needs large batches
  uint64_t largest_part = 1;
  bool record = false;  // whether the parts need their games' actions

  bool fills_batches() const { return games_at_once > threads; }
};

class Referee {
 public:
  Referee(Plan plan, Assignment assignment);

  const Plan& plan() const { return plan_; }
  const Assignment& assignment() const { return assignment_; }

  // Up to `most` games that wait for one and the same of the flagged `players`. If there are none, it waits
  // until anything happens, at most 20 ms, and returns none. The thread that `collects` finished games does not
  // wait while there is a full part.
  std::vector<LiveGame*> claim(const std::vector<bool>& players, size_t most, bool collects = false);
  void hand_back(LiveGame& game);

  // Up to `most` games that have not begun, for a kernel that plays them whole. It waits as `claim` does.
  GameRange claim_whole(uint64_t most);
  void hand_back(Part part);

  // Whether finished games should be taken without delay.
  bool has_full_part() const;
  // Unless `all` are wanted, it may keep games that wait behind an unfinished one.
  std::vector<Part> take_finished(bool all);
  // Whether every game has finished.
  bool over() const;
  void wake_all() { changed_.notify_all(); }

 private:
  bool full() const { return ended_ - taken_ >= assignment_.largest_part; }
  bool may_begin() const;
  void wait(std::unique_lock<std::mutex>& lock);
  void file(Part part);

  const Plan plan_;
  const Assignment assignment_;
  Openings openings_{plan_};

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::optional<LiveGame>> slots_;
  std::vector<size_t> free_slots_;
  std::deque<LiveGame*> waiting_;
  std::set<uint64_t> under_way_;       // the numbers of the games in the slots
  std::map<uint64_t, Part> finished_;  // by their first games
  uint64_t begun_ = 0;
  uint64_t ended_ = 0;
  uint64_t taken_ = 0;
};

}  // namespace playout::api
