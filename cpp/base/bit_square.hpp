// A matrix of 64 by 64 bits, with a word for each row.
#pragma once

#include "base/bits.hpp"

namespace playout {

using BitSquare = std::array<uint64_t, 64>;

// Swaps the two quarters off the diagonal, then does the same within all four quarters at once, and so on down.
inline void transpose(BitSquare& rows) {
  uint64_t left = low_bits(32);
#pragma GCC unroll 6
  for (int half = 32; half > 0; half /= 2, left ^= left << half) {
    for (int top = 0; top < 64; top += 2 * half) {
      for (int row = top; row < top + half; ++row) {
        const uint64_t differ = (rows[row] >> half ^ rows[row + half]) & left;
        rows[row] ^= differ << half;
        rows[row + half] ^= differ;
      }
    }
  }
}

}  // namespace playout
