// The openings of a plan's games. Random ones lead to different positions for as long as there are any left.
#pragma once

#include <mutex>
#include <unordered_set>

#include "api/runs/plan.hpp"

namespace playout::api {

// Any thread may call it. An opening depends only on the plan and the game's number.
class Openings {
 public:
  // The plan must outlive it.
  explicit Openings(const Plan& plan) : plan_(plan) {}

  State of_game(uint64_t number);

 private:
  State start(uint64_t index) const;
  State drawn(uint64_t index) const;
  void find_another();
  void add_all_others();
  bool add_if_new(const State& opening);

  const Plan& plan_;
  std::mutex mutex_;
  std::vector<std::vector<int>> found_;  // the actions of each
  std::unordered_set<uint64_t> keys_;
  uint64_t draws_ = 0;
  bool searching_ = true;
  bool complete_ = false;  // no other opening exists
};

}  // namespace playout::api
