// The vector types, and the few operations on them that differ between instruction sets.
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

#if PLAYOUT_LANES == 16

using Native = __m512i;

// Looks each byte, which is below 16, up in a table of 16 bytes.
inline Lanes look_up(uint64_t first_eight, uint64_t last_eight, Lanes indices) {
  const auto [a, b] = std::array{first_eight, last_eight};
  return as<Lanes>(_mm512_shuffle_epi8(as<Native>(HalfLanes{a, b, a, b, a, b, a, b}), as<Native>(indices)));
}
// The full products of the even lanes. The masked forms spare GCC 12 a false warning in its own header.
inline HalfLanes multiply_even(Lanes a, Lanes b) {
  return as<HalfLanes>(_mm512_maskz_mul_epu32(0xff, as<Native>(a), as<Native>(b)));
}
// Where the products fit 15 bits.
inline Lanes multiply_small(Lanes a, Lanes b) { return as<Lanes>(_mm512_mullo_epi16(as<Native>(a), as<Native>(b))); }
// In each lane, the sum of the products of its two shorts; or of its four bytes, those of `a` being from 0 to 127.
inline SignedLanes dot_shorts(Lanes a, Lanes b) {
  return as<SignedLanes>(_mm512_madd_epi16(as<Native>(a), as<Native>(b)));
}
inline SignedLanes dot_bytes(Lanes a, Lanes b) {
  return dot_shorts(as<Lanes>(_mm512_maddubs_epi16(as<Native>(a), as<Native>(b))), Lanes{} + 0x10001);
}
// The shorts of `a` and then those of `b`, which are all below 256.
inline Lanes narrow_to_bytes(Lanes a, Lanes b) {
  const auto mixed = as<HalfLanes>(_mm512_packus_epi16(as<Native>(a), as<Native>(b)));
  return as<Lanes>(__builtin_shufflevector(mixed, mixed, 0, 2, 4, 6, 1, 3, 5, 7));
}
// Unlike the operators, these allow shifts of 32 and more.
inline Lanes shift_left(Lanes a, Lanes by) { return by < 32 ? a << (by & 31) : Lanes{}; }
inline Lanes shift_right(Lanes a, Lanes by) { return by < 32 ? a >> (by & 31) : Lanes{}; }
inline Lanes interleave(Lanes even, Lanes odd) {
  return as<Lanes>(_mm512_mask_blend_epi32(0xaaaa, as<Native>(even), as<Native>(odd)));
}
// One bit for each lane of a mask.
inline uint32_t lanes_of(Lanes mask) { return _mm512_movepi32_mask(as<Native>(mask)); }
// Moves the chosen lanes to the front. The rest is unspecified.
inline Lanes compress(Lanes values, uint32_t chosen) {
  return as<Lanes>(_mm512_maskz_compress_epi32(static_cast<uint16_t>(chosen), as<Native>(values)));
}
inline HalfLanes compress(HalfLanes values, uint32_t chosen) {
  return as<HalfLanes>(_mm512_maskz_compress_epi64(static_cast<uint8_t>(chosen), as<Native>(values)));
}
// Joins the low and high words of the first (0) or second (1) half of the games.
template <int Half>
inline HalfLanes join_words(Lanes low, Lanes high) {
  constexpr int k = 8 * Half;
  return as<HalfLanes>(__builtin_shufflevector(low, high, k, k + 16, k + 1, k + 17, k + 2, k + 18, k + 3, k + 19, k + 4,
                                               k + 20, k + 5, k + 21, k + 6, k + 22, k + 7, k + 23));
}
// The low (0) or high (1) words of both halves.
template <int k>
inline Lanes take_words(HalfLanes first, HalfLanes second) {
  return __builtin_shufflevector(as<Lanes>(first), as<Lanes>(second), k, k + 2, k + 4, k + 6, k + 8, k + 10, k + 12,
                                 k + 14, k + 16, k + 18, k + 20, k + 22, k + 24, k + 26, k + 28, k + 30);
}

#else

using Native = __m256i;

// For each set of lanes, their indices in order, four bits each.
inline constexpr auto kPackedIndices = [] {
  std::array<uint32_t, 256> table{};
  for (uint32_t chosen = 0; chosen < 256; ++chosen) {
    for (int lane = 7; lane >= 0; --lane)
      table[chosen] = has_bit(chosen, lane) ? table[chosen] << 4 | lane : table[chosen];
  }
  return table;
}();

inline Lanes look_up(uint64_t first_eight, uint64_t last_eight, Lanes indices) {
  const HalfLanes table{first_eight, last_eight, first_eight, last_eight};
  return as<Lanes>(_mm256_shuffle_epi8(as<Native>(table), as<Native>(indices)));
}
inline HalfLanes multiply_even(Lanes a, Lanes b) {
  return as<HalfLanes>(_mm256_mul_epu32(as<Native>(a), as<Native>(b)));
}
inline Lanes multiply_small(Lanes a, Lanes b) { return as<Lanes>(_mm256_madd_epi16(as<Native>(a), as<Native>(b))); }
inline SignedLanes dot_shorts(Lanes a, Lanes b) { return as<SignedLanes>(multiply_small(a, b)); }
inline SignedLanes dot_bytes(Lanes a, Lanes b) {
  return dot_shorts(as<Lanes>(_mm256_maddubs_epi16(as<Native>(a), as<Native>(b))), Lanes{} + 0x10001);
}
inline Lanes narrow_to_bytes(Lanes a, Lanes b) {
  return as<Lanes>(_mm256_permute4x64_epi64(_mm256_packus_epi16(as<Native>(a), as<Native>(b)), 0xd8));
}
inline Lanes shift_left(Lanes a, Lanes by) { return as<Lanes>(_mm256_sllv_epi32(as<Native>(a), as<Native>(by))); }
inline Lanes shift_right(Lanes a, Lanes by) { return as<Lanes>(_mm256_srlv_epi32(as<Native>(a), as<Native>(by))); }
inline Lanes interleave(Lanes even, Lanes odd) {
  return as<Lanes>(_mm256_blend_epi32(as<Native>(even), as<Native>(odd), 0xaa));
}
inline uint32_t lanes_of(Lanes mask) { return _mm256_movemask_ps(as<__m256>(mask)); }
inline Lanes compress(Lanes values, uint32_t chosen) {
  const Lanes indices = (Lanes{} + kPackedIndices[chosen]) >> Lanes{0, 4, 8, 12, 16, 20, 24, 28};
  return as<Lanes>(_mm256_permutevar8x32_epi32(as<Native>(values), as<Native>(indices)));
}
inline HalfLanes compress(HalfLanes values, uint32_t chosen) {
  constexpr uint64_t kEachBitTwice = 0xf0'c0'30'00'0f'0c'03'00;
  const uint32_t words = (kEachBitTwice >> 8 * (chosen & 3) | kEachBitTwice >> (32 + 8 * (chosen >> 2))) & 0xff;
  return as<HalfLanes>(compress(as<Lanes>(values), words));
}
template <int Half>
inline HalfLanes join_words(Lanes low, Lanes high) {
  constexpr int k = 4 * Half;
  return as<HalfLanes>(__builtin_shufflevector(low, high, k, k + 8, k + 1, k + 9, k + 2, k + 10, k + 3, k + 11));
}
template <int k>
inline Lanes take_words(HalfLanes first, HalfLanes second) {
  const __m256 mixed = _mm256_shuffle_ps(as<__m256>(first), as<__m256>(second), 0x88 + 0x55 * k);
  return as<Lanes>(_mm256_permute4x64_epi64(as<Native>(mixed), 0xd8));
}

#endif

}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END
