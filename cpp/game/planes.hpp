// The pieces that observations are made of. Each writer returns the end of what it wrote.
#pragma once

#include <algorithm>

#include "base/bits.hpp"

namespace playout {

inline int8_t* write_constant(int value, int count, int8_t* out) {
  assert(value >= 0 && value <= INT8_MAX);
  // Small planes are the common ones, and a call to memset would cost more than they do.
  if (count < 8 || count > 64) return std::fill_n(out, count, static_cast<int8_t>(value));
  const uint64_t eight = static_cast<uint8_t>(value) * detail::kEveryByte;
  std::memcpy(out, &eight, 8);
#pragma GCC unroll 6
  for (int at = 8; at < 56; at += 8) {
    if (at + 8 >= count) break;
    std::memcpy(out + at, &eight, 8);
  }
  std::memcpy(out + count - 8, &eight, 8);
  return out + count;
}

// A number up to 12,799 as two constant planes: its hundreds, then the rest.
inline int8_t* write_number(int value, int count, int8_t* out) {
  return write_constant(value % 100, count, write_constant(value / 100, count, out));
}

}  // namespace playout
