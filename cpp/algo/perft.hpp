// Counts the move sequences of exactly a given length.
#pragma once

#include <atomic>
#include <vector>

#include "base/errors.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/zeroed_array.hpp"
#include "game/rules.hpp"

namespace playout {

// Bounds the recursion, whose frames each hold a move list.
inline constexpr int kMaxPerftDepth = 128;

// Shared between threads without locks: an entry that two of them tore apart fails its check.
class CountTable {
 public:
  explicit CountTable(size_t megabytes) {
    require_memory(static_cast<double>(megabytes) * (1 << 20), "the hash table", "lower hash_mb");
    if (megabytes > 0) entries_ = ZeroedArray<Entry>((megabytes << 20) / sizeof(Entry));
  }

  bool enabled() const { return entries_.size() > 0; }

  std::optional<uint64_t> find(uint64_t key) const {
    Entry& entry = entries_.at_hash(key);
    const uint64_t count = __atomic_load_n(&entry.count, __ATOMIC_RELAXED);
    return (__atomic_load_n(&entry.check, __ATOMIC_RELAXED) ^ count) == key ? std::optional(count) : std::nullopt;
  }

  void store(uint64_t key, uint64_t count) {
    Entry& entry = entries_.at_hash(key);
    __atomic_store_n(&entry.count, count, __ATOMIC_RELAXED);
    __atomic_store_n(&entry.check, key ^ count, __ATOMIC_RELAXED);
  }

 private:
  struct Entry {
    uint64_t check;
    uint64_t count;
  };

  ZeroedArray<Entry> entries_;
};

template <GameRules R>
class Perft {
 public:
  Perft(const R& rules, size_t hash_mb, Control& control) : rules_(rules), control_(control), table_(hash_mb) {}

  // One count for each root. They mean nothing if `control` was stopped.
  std::vector<uint64_t> run(const std::vector<PositionOf<R>>& roots, int depth, int threads) {
    std::vector<Task> tasks;
    for (size_t root = 0; root < roots.size(); ++root) tasks.push_back({roots[root], root, 0});
    for (; depth > kShallowestTask && !tasks.empty() && tasks.size() < kEnoughTasks; --depth) tasks = split(tasks);

    control_.expect(tasks.size());
    parallel_for(tasks.size(), threads, control_, [&](int /*worker*/, uint64_t index) {
      tasks[index].leaves = count(tasks[index].position, depth);
      control_.advance(1);
    });
    std::vector<uint64_t> counts(roots.size());
    for (const Task& task : tasks) add(counts[task.root], task.leaves);
    return counts;
  }

 private:
  // Enough to keep threads busy and a progress bar moving.
  static constexpr size_t kEnoughTasks = 200;
  static constexpr int kShallowestTask = 3;
  static constexpr int kDeepestInLanesWithTable = 4;

  struct Task {
    PositionOf<R> position;
    size_t root;
    uint64_t leaves;
  };

  static void add(uint64_t& sum, uint64_t term) {
    if (__builtin_add_overflow(sum, term, &sum)) throw LimitError("the count does not fit 64 bits; lower the depth");
  }

  std::vector<Task> split(const std::vector<Task>& tasks) const {
    std::vector<Task> children;
    for (const Task& task : tasks) {
      if (rules_.result(task.position).over()) continue;
      MoveListOf<R> moves;
      rules_.generate(task.position, moves);
      for (const auto& move : moves) children.push_back({after(rules_, task.position, move), task.root, 0});
    }
    return children;
  }

  uint64_t count(const PositionOf<R>& position, int depth) {
    assert(depth >= 0 && depth <= kMaxPerftDepth);
    if (depth == 0) return 1;
    if (rules_.result(position).over() || control_.stopped()) return 0;
    if (depth == 1 || !table_.enabled()) return expand(position, depth);

    const uint64_t key = rules_.key(position) ^ mix(rules_.draw_counter(position) * 256 + depth);
    if (const auto known = table_.find(key)) return *known;
    const uint64_t leaves = expand(position, depth);
    table_.store(key, leaves);
    return leaves;
  }

  uint64_t expand(const PositionOf<R>& position, int depth) {
    if constexpr (CountsInLanes<R>) {
      // Lanes do not use the table, so with one they get only the plies where it saves least.
      if (!table_.enabled() || depth <= kDeepestInLanesWithTable) {
        if (const auto leaves = rules_.count_in_lanes(isa_, position, depth, control_)) return *leaves;
      }
    }
    MoveListOf<R> moves;
    rules_.generate(position, moves);
    if (depth == 1) return moves.size();
    uint64_t leaves = 0;
    for (const auto& move : moves) add(leaves, count(after(rules_, position, move), depth - 1));
    return leaves;
  }

  const R& rules_;
  Control& control_;
  CountTable table_;
  Isa isa_ = active_isa();
};

}  // namespace playout
