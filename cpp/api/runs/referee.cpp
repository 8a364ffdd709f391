#include "api/runs/referee.hpp"

#include <algorithm>
#include <numeric>

namespace playout::api {
namespace {

constexpr size_t kMostParts = 16384;
constexpr std::chrono::milliseconds kLongestWait(20);

}  // namespace

Referee::Referee(Plan plan, Assignment assignment)
    : plan_(std::move(plan)),
      assignment_(assignment),
      slots_(assignment.games_at_once),
      free_slots_(assignment.games_at_once) {
  std::iota(free_slots_.rbegin(), free_slots_.rend(), 0);
}

std::vector<LiveGame*> Referee::claim(const std::vector<bool>& players, size_t most, bool collects) {
  const auto is_theirs = [&](const LiveGame* game) { return players[game->player_to_move()]; };
  const bool plays = std::ranges::count(players, true) > 0;
  std::unique_lock lock(mutex_);
  // One game is enough for a player that takes one at a time. Any other is better served by all that fit.
  while (plays && may_begin() && !free_slots_.empty() && (most > 1 || std::ranges::none_of(waiting_, is_theirs))) {
    const size_t slot = free_slots_.back();
    const uint64_t number = assignment_.first + begun_++;
    free_slots_.pop_back();
    under_way_.insert(number);
    lock.unlock();
    LiveGame& game = slots_[slot].emplace(plan_, slot, number, openings_.of_game(number));
    if (most == 1 && !game.result().over() && is_theirs(&game)) return {&game};
    hand_back(game);
    lock.lock();
  }

  // Games trickle in from the other players. Half of them make a batch, while those players work on the rest.
  const auto is_ready = [&] { return 2 * std::ranges::count_if(waiting_, is_theirs) >= std::ssize(under_way_); };
  if (most > 1 && assignment_.fills_batches() && !changed_.wait_for(lock, kLongestWait, is_ready)) return {};

  std::vector<LiveGame*> batch;
  std::erase_if(waiting_, [&](LiveGame* game) {
    const bool joins = batch.empty() ? is_theirs(game) : game->player_to_move() == batch.front()->player_to_move();
    if (!joins || batch.size() == most) return false;
    batch.push_back(game);
    return true;
  });
  if (batch.empty() && !(collects && full())) wait(lock);
  return batch;
}

void Referee::hand_back(LiveGame& game) {
  std::optional<Part> part;
  if (game.result().over()) part = game.finished();
  const std::scoped_lock lock(mutex_);
  if (part) {
    free_slots_.push_back(game.slot());
    under_way_.erase(game.number());
    file(std::move(*part));
  } else {
    waiting_.push_back(&game);
  }
  if (!part || assignment_.fills_batches()) changed_.notify_all();
}

GameRange Referee::claim_whole(uint64_t most) {
  std::unique_lock lock(mutex_);
  // Ranges shrink towards the end, so that the threads finish together.
  const uint64_t share = (assignment_.count - begun_ - 1) / assignment_.threads + 1;
  const uint64_t count =
      may_begin()
          ? std::min({most, std::max(share, kKernelBlock), assignment_.largest_part, assignment_.count - begun_})
          : 0;
  const GameRange games{plan_.seed, assignment_.first + begun_, count};
  begun_ += count;
  if (count == 0) wait(lock);
  return games;
}

void Referee::hand_back(Part part) {
  const std::scoped_lock lock(mutex_);
  file(std::move(part));
}

bool Referee::has_full_part() const {
  const std::scoped_lock lock(mutex_);
  return full();
}

std::vector<Part> Referee::take_finished(bool all) {
  std::map<uint64_t, Part> taken;
  {
    const std::scoped_lock lock(mutex_);
    if (!may_begin() && !finished_.empty()) changed_.notify_all();
    if (all || !assignment_.fills_batches() || under_way_.empty() || finished_.size() > kMostParts / 2) {
      taken.swap(finished_);
    } else {  // The others can't be counted yet, and are far cheaper to hand over once they have joined up.
      while (!finished_.empty() && finished_.begin()->first < *under_way_.begin())
        taken.insert(finished_.extract(finished_.begin()));
    }
    taken_ = ended_;
  }
  std::vector<Part> parts;
  for (auto& [first, part] : taken) {
    Part* last = parts.empty() ? nullptr : &parts.back();
    if (last != nullptr && last->first + last->count == first && last->count + part.count <= assignment_.largest_part) {
      last->count += part.count;
      last->games.append(part.games);
      last->keys.insert(last->keys.end(), part.keys.begin(), part.keys.end());
      last->stats.insert(last->stats.end(), part.stats.begin(), part.stats.end());
    } else {
      parts.push_back(std::move(part));
    }
  }
  return parts;
}

bool Referee::over() const {
  const std::scoped_lock lock(mutex_);
  return ended_ == assignment_.count;
}

// Play pauses when finished games pile up, so that a slow disk or callback costs no memory.
bool Referee::may_begin() const {
  return begun_ < assignment_.count && ended_ - taken_ < 2 * assignment_.largest_part && finished_.size() < kMostParts;
}

void Referee::wait(std::unique_lock<std::mutex>& lock) {
  if (ended_ < assignment_.count) changed_.wait_for(lock, kLongestWait);
}

void Referee::file(Part part) {
  const bool was_full = full();
  ended_ += part.count;
  finished_.emplace_hint(finished_.end(), part.first, std::move(part));
  if (ended_ == assignment_.count || (!was_full && full())) changed_.notify_all();
}

}  // namespace playout::api
