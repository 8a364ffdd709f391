// What alpha-beta has learned about positions. Threads share it without locks: an entry that two of them tore
// apart fails its check.
#pragma once

#include <array>
#include <optional>

#include "base/bits.hpp"
#include "base/memory.hpp"
#include "base/zeroed_array.hpp"

namespace playout {

class TranspositionTable {
 public:
  enum Bound : uint8_t { kLower = 1, kUpper = 2, kExact = 3 };

  struct Entry {
    int64_t score : 16;
    uint64_t move : 13;
    uint64_t depth : 7;
    uint64_t bound : 2;
    uint64_t draw_counter : 14;
    uint64_t search : 12;  // set by the table
  };

  explicit TranspositionTable(size_t megabytes) {
    require_memory(static_cast<double>(megabytes) * (1 << 20), "the hash table", "lower hash_mb");
    buckets_ = ZeroedArray<Bucket>((megabytes << 20) / sizeof(Bucket));
  }

  // Searches are numbered, so forgetting is only a matter of ignoring the numbers before this one.
  void forget() {
    if (search_ > kSearches / 2) clear();
    first_remembered_ = search_ + 1;
  }

  void begin_search() {
    if (search_ + 1 - first_remembered_ >= kSearches / 2 - 1) forget();
    ++search_;
    assert(search_ >= first_remembered_ && search_ < kSearches);
  }

  void prefetch(uint64_t key) const { __builtin_prefetch(&buckets_.at_hash(key)); }

  std::optional<Entry> find(uint64_t key) const {
    for (const Slot& slot : buckets_.at_hash(key).slots) {
      const auto [slot_key, entry] = slot.read();
      if (slot_key == key && entry.search >= first_remembered_) return entry;
    }
    return std::nullopt;
  }

  // Replaces the entry of this position, or else the one that is shallowest and oldest.
  void store(uint64_t key, Entry fresh) {
    assert(fresh.bound != 0 && fresh.depth > 0);
    Slot* victim = nullptr;
    int least = 0;
    for (Slot& slot : buckets_.at_hash(key).slots) {
      const auto [slot_key, entry] = slot.read();
      if (slot_key == key || entry.search < first_remembered_) {
        victim = &slot;
        break;
      }
      const int worth = static_cast<int>(entry.depth) - kDepthPerAge * (search_ - static_cast<int>(entry.search));
      if (victim == nullptr || worth < least) {
        victim = &slot;
        least = worth;
      }
    }
    fresh.search = search_;
    victim->write(key, fresh);
  }

 private:
  static constexpr int kSearches = 1 << 12;
  static constexpr int kDepthPerAge = 4;  // the plies that an entry loses in worth with each later search

  struct Slot {
    uint64_t check;
    uint64_t data;

    std::pair<uint64_t, Entry> read() const {
      const uint64_t bits = __atomic_load_n(&data, __ATOMIC_RELAXED);
      return {__atomic_load_n(&check, __ATOMIC_RELAXED) ^ bits, std::bit_cast<Entry>(bits)};
    }
    void write(uint64_t key, Entry entry) {
      __atomic_store_n(&data, std::bit_cast<uint64_t>(entry), __ATOMIC_RELAXED);
      __atomic_store_n(&check, key ^ std::bit_cast<uint64_t>(entry), __ATOMIC_RELAXED);
    }
  };

  struct alignas(64) Bucket {
    std::array<Slot, 4> slots;
  };

  void clear() {
    buckets_ = ZeroedArray<Bucket>(buckets_.size());
    search_ = 0;
  }

  ZeroedArray<Bucket> buckets_;
  int search_ = 0;
  int first_remembered_ = 1;
};

}  // namespace playout
