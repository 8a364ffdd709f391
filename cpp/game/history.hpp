// The positions of a game, from its origin to the present. A copy takes constant time and no memory: copies share
// their past, which nobody changes while it is shared, so each may go to a thread of its own.
#pragma once

#include <atomic>
#include <cassert>
#include <cstddef>
#include <utility>
#include <vector>

namespace playout {

template <class Position>
class History {
 public:
  static constexpr int kNoAction = -1;

  explicit History(const Position& origin)
      : chunk_(new Chunk{.entries = {{origin, kNoAction}}}), last_(chunk_->entries.data()) {
    chunk_->root = chunk_;
  }
  History(const History& other) : History(other.chunk_, other.last_) {}
  History(History&& other) noexcept : chunk_(std::exchange(other.chunk_, nullptr)), last_(other.last_) {}
  History& operator=(History other) noexcept {
    std::swap(chunk_, other.chunk_);
    last_ = other.last_;
    return *this;
  }
  // A loop, since a chain of chunks can be as long as the game.
  ~History() {
    while (chunk_ != nullptr && chunk_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) {
      delete std::exchange(chunk_, chunk_->earlier);
    }
  }

  std::size_t plies() const { return chunk_->first_ply + (last_ - chunk_->entries.data()); }
  const Position& front() const { return chunk_->root->entries.front().position; }
  const Position& back() const { return last_->position; }
  int last_action() const { return last_->action; }

  // Calls visit(position, the action that led to it), latest first, until it returns false.
  void look_back(const auto& visit) const {
    const Entry* last = last_;
    for (const Chunk* chunk = chunk_; chunk != nullptr; last = chunk->fork, chunk = chunk->earlier) {
      for (const Entry* end = last + 1; end != chunk->entries.data(); --end) {
        if (!visit(end[-1].position, end[-1].action)) return;
      }
    }
  }

  // Changes nothing if memory runs out.
  void push(int action, const Position& position) {
    if (chunk_->owners.load(std::memory_order_acquire) == 1) {
      std::vector<Entry>& entries = chunk_->entries;
      entries.erase(entries.begin() + (last_ + 1 - entries.data()), entries.end());  // what was taken back
      entries.emplace_back(position, action);
    } else {
      // The new chunk takes over this history's share of the old one.
      chunk_ = new Chunk{{{position, action}}, plies() + 1, chunk_, last_, chunk_->root};
    }
    last_ = &chunk_->entries.back();
  }

  void pop() {
    assert(plies() > 0);
    if (last_ == chunk_->entries.data()) {
      *this = History(chunk_->earlier, chunk_->fork);
    } else {
      --last_;
    }
  }

 private:
  struct Entry {
    Entry(const Position& reached, int played) : position(reached), action(played) {}

    Position position;
    int action;
  };

  // Consecutive plies. They change only while the chunk has a single owner.
  struct Chunk {
    std::vector<Entry> entries;
    std::size_t first_ply = 0;
    Chunk* earlier = nullptr;
    const Entry* fork = nullptr;  // the entry of `earlier` that this chunk goes on from
    const Chunk* root = nullptr;
    std::atomic<std::size_t> owners = 1;  // histories that end here, and later chunks
  };

  History(Chunk* chunk, const Entry* last) : chunk_(chunk), last_(last) {
    chunk_->owners.fetch_add(1, std::memory_order_relaxed);
  }

  Chunk* chunk_;
  const Entry* last_;
};

}  // namespace playout
