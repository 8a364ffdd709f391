// The vector types.
#pragma once

#include <array>
#include <cstring>

#include "base/bits.hpp"
#include "base/lanes/target.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {

// One 32-bit word for each game. As a mask, a lane is all ones or all zeros.
using Lanes = uint32_t __attribute__((vector_size(4 * kLanes)));
using SignedLanes = int __attribute__((vector_size(4 * kLanes)));
using ByteLanes = int8_t __attribute__((vector_size(4 * kLanes)));
using FloatLanes = float __attribute__((vector_size(4 * kLanes)));
// One 64-bit word for each of half the games.
using HalfLanes = uint64_t __attribute__((vector_size(4 * kLanes)));

template <class To, class From>
inline To as(From value) {
  return __builtin_bit_cast(To, value);
}

}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END
