// A hash table from a hash to the numbers of the items that may have it. The items live elsewhere.
#pragma once

#include "base/abandon.hpp"
#include "base/bits.hpp"
#include "base/mapping.hpp"

namespace playout {

class Numbering {
 public:
  static constexpr uint32_t kAbsent = UINT32_MAX;

  size_t bytes() const { return size_ * sizeof(Slot); }
  bool has_room_for(size_t items) const { return items <= size_ / 4 * 3; }

  void prefetch(uint32_t hash) const { __builtin_prefetch(&slots_[home(hash)]); }

  // The first number with this hash for which matches(number) holds.
  uint32_t find(uint32_t hash, const auto& matches) const {
    for (size_t at = home(hash); slots_[at].successor != 0; at = (at + 1) & (size_ - 1)) {
      if (slots_[at].hash == hash && matches(slots_[at].successor - 1)) return slots_[at].successor - 1;
    }
    return kAbsent;
  }

  void add(uint32_t hash, uint32_t number) {
    assert(number != kAbsent);
    size_t at = home(hash);
    while (slots_[at].successor != 0) at = (at + 1) & (size_ - 1);
    slots_[at] = {hash, number + 1};
  }

  // Slots lie in the order of their hashes, so this reads and writes memory in order.
  Numbering doubled(const Control& control) const {
    Numbering larger(2 * size_);
    for (size_t at = 0; at < size_; ++at) {
      abandon_if_stopped(control);
      if (slots_[at].successor != 0) larger.add(slots_[at].hash, slots_[at].successor - 1);
    }
    return larger;
  }

  explicit Numbering(size_t size = 1024) : size_(size), slots_(map_zeroed<Slot>(size)) {
    assert(std::has_single_bit(size) && size <= bit64(32));
  }

 private:
  struct Slot {
    uint32_t hash;
    uint32_t successor;  // of the number, so that 0 is an empty slot
  };

  size_t home(uint32_t hash) const { return hash * size_ >> 32; }

  size_t size_;
  Mapping<Slot> slots_;
};

}  // namespace playout
