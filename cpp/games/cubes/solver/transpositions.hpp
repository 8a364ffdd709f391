// Transposition tables that threads share. They keep whole keys, so no collision can spoil a proof.
#pragma once

#include <array>

#include "base/abandon.hpp"
#include "base/mapping.hpp"
#include "base/random.hpp"
#include "games/cubes/solver/bounds.hpp"

namespace playout::cubes {

inline constexpr size_t kSmallestTable = size_t{1} << 20;

// For keys of one word. A key is multiplied by an odd number, which loses nothing: the top of the product picks
// the bucket, and the other 48 bits share a word with the bounds.
class WordTable {
 public:
  using Key = uint64_t;

  // `bytes` is a power of two, and at least kSmallestTable.
  explicit WordTable(size_t bytes)
      : buckets_(map_zeroed<Bucket>(bytes / sizeof(Bucket))), shift_(64 - first_bit(bytes / sizeof(Bucket))) {}

  size_t bytes() const { return buckets_.get_deleter().bytes; }
  size_t capacity() const { return bytes() / sizeof(uint64_t); }

  void prefetch(Key key) const { __builtin_prefetch(&buckets_[key * kOdd >> shift_]); }

  Bounds find(Key key) const {
    const uint64_t hash = key * kOdd;
    const Bucket& bucket = buckets_[hash >> shift_];
    return Bounds::unpack(bits_if_same(load(bucket.dearest), hash) | bits_if_same(load(bucket.latest), hash));
  }

  void store(Key key, Bounds bounds) { put(key * kOdd, bounds); }

  void copy_from(const WordTable& other, const Control& control) {
    for (uint64_t place = 0; place < other.bytes() / sizeof(Bucket); ++place) {
      abandon_if_stopped(control);
      for (const uint64_t entry : {other.buckets_[place].dearest, other.buckets_[place].latest}) {
        if (entry != 0) put(place << other.shift_ | entry >> 16, Bounds::unpack(entry));
      }
    }
  }

 private:
  static constexpr uint64_t kOdd = 0x9e3779b97f4a7c15;

  struct Bucket {
    uint64_t dearest;
    uint64_t latest;
  };
  static_assert(kSmallestTable / sizeof(Bucket) >= 1 << 16);

  static uint64_t load(const uint64_t& entry) { return __atomic_load_n(&entry, __ATOMIC_RELAXED); }
  static void save(uint64_t& entry, uint64_t value) { __atomic_store_n(&entry, value, __ATOMIC_RELAXED); }
  static bool same(uint64_t entry, uint64_t hash) { return (entry ^ hash << 16) >> 16 == 0; }
  static uint64_t bits_if_same(uint64_t entry, uint64_t hash) { return entry & -uint64_t{same(entry, hash)}; }

  void put(uint64_t hash, Bounds bounds) {
    Bucket& bucket = buckets_[hash >> shift_];
    const uint64_t dearest = load(bucket.dearest);
    const uint64_t entry = hash << 16 | bounds.packed();
    if (same(dearest, hash)) return save(bucket.dearest, entry);
    if (bounds.work < Bounds::unpack(dearest).work) return save(bucket.latest, entry);
    save(bucket.latest, dearest);
    save(bucket.dearest, entry);
  }

  Mapping<Bucket> buckets_;
  int shift_;
};

// For keys of two words, which can't be written at one stroke: a bucket has a lock.
class PairTable {
 public:
  using Key = std::array<uint64_t, 2>;

  explicit PairTable(size_t bytes)
      : buckets_(map_zeroed<Bucket>(bytes / sizeof(Bucket))), shift_(64 - first_bit(bytes / sizeof(Bucket))) {}

  size_t bytes() const { return buckets_.get_deleter().bytes; }
  size_t capacity() const { return bytes() / sizeof(Bucket) * kWays; }

  void prefetch(const Key& key) const { __builtin_prefetch(&bucket_of(key)); }

  Bounds find(const Key& key) const {
    Bucket& bucket = bucket_of(key);
    if (!bucket.try_lock()) return {};
    uint32_t bits = 0;
    for (int way = 0; way < kWays; ++way) bits |= same(bucket.keys[way], key) ? bucket.bounds[way] : 0;
    bucket.unlock();
    return Bounds::unpack(bits);
  }

  void store(const Key& key, Bounds bounds) {
    Bucket& bucket = bucket_of(key);
    if (!bucket.try_lock()) return;
    int chosen = 0;
    for (int way = 0; way < kWays; ++way) {
      const bool known = same(bucket.keys[way], key);
      if (known || bucket.bounds[way] < bucket.bounds[chosen]) chosen = way;  // the work is in the top bits
      if (known) break;
    }
    bucket.keys[chosen] = key;
    bucket.bounds[chosen] = bounds.packed();
    bucket.unlock();
  }

  void copy_from(const PairTable& other, const Control& control) {
    for (uint64_t place = 0; place < other.bytes() / sizeof(Bucket); ++place) {
      abandon_if_stopped(control);
      const Bucket& bucket = other.buckets_[place];
      for (int way = 0; way < kWays; ++way) {
        if (bucket.bounds[way] != 0) store(bucket.keys[way], Bounds::unpack(bucket.bounds[way]));
      }
    }
  }

 private:
  static constexpr int kWays = 3;

  // Nobody waits for the lock: a table may always forget.
  struct Bucket {
    std::array<Key, kWays> keys;
    std::array<uint32_t, kWays> bounds;
    uint32_t locked;

    bool try_lock() { return __atomic_exchange_n(&locked, 1, __ATOMIC_ACQUIRE) == 0; }
    void unlock() { __atomic_store_n(&locked, 0, __ATOMIC_RELEASE); }
  };

  static bool same(const Key& a, const Key& b) { return ((a[0] ^ b[0]) | (a[1] ^ b[1])) == 0; }
  Bucket& bucket_of(const Key& key) const { return buckets_[mix(key[0], key[1]) >> shift_]; }

  Mapping<Bucket> buckets_;
  int shift_;
};

}  // namespace playout::cubes
