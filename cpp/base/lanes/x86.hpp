// What AVX2 and AVX-512 share.
#pragma once

#include "base/lanes/types.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {

// Writes the first `Count` bits, 16 or 32, as bytes of 0 or 1. The caller overwrites those that it does not need.
template <size_t Count = 32>
inline void spill_flags(uint32_t set, int8_t* out) {
  using Quads = uint64_t __attribute__((vector_size(32)));
  using Bytes = uint8_t __attribute__((vector_size(32)));
  const Quads byte_numbers = Quads{0, 1, 2, 3} * detail::kEveryByte;
  const Quads bytes =
      as<Quads>(_mm256_shuffle_epi8(_mm256_set1_epi32(static_cast<int>(set)), as<__m256i>(byte_numbers)));
  const auto bits = as<Bytes>(bytes & 0x8040201008040201);
  const Bytes one = Bytes{} + 1;
  const Bytes flags = bits < one ? bits : one;
  std::memcpy(out, &flags, Count);
}

}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END
