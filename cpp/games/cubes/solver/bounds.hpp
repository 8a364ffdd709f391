// What a table remembers of a position.
#pragma once

#include <algorithm>

#include "base/bits.hpp"

namespace playout::cubes {

// A win scores the turns that the winner still had, the winning one included, and a loss the negative of that.
// So a score is the same wherever the search began. No board has more than 32 turns, and a win in one is never
// stored.
struct Bounds {
  static constexpr int kWidest = 31;

  int least = -kWidest;
  int most = kWidest;
  int work = 0;  // 0 to 15: the logarithm of the nodes that it took

  // 16 bits, which are 0 where nothing is known.
  uint32_t packed() const {
    assert(-kWidest <= least && least <= most && most <= kWidest && work >= 0 && work < 16);
    return work << 12 | (kWidest - most) << 6 | (least + kWidest);
  }
  static Bounds unpack(uint64_t bits) {
    return {static_cast<int>(bits & 63) - kWidest, kWidest - static_cast<int>(bits >> 6 & 63),
            static_cast<int>(bits >> 12 & 15)};
  }

  Bounds operator&(Bounds other) const {
    return {std::max(least, other.least), std::min(most, other.most), std::max(work, other.work)};
  }
};

}  // namespace playout::cubes
