// The operations that differ between instruction sets, in AVX-512. This file describes them for all.
#pragma once

#include "base/lanes/x86.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {

using Native = __m512i;

// Looks each byte, which is below 16, up in a table of 16 bytes.
inline Lanes look_up(uint64_t first_eight, uint64_t last_eight, Lanes indices) {
  const auto [a, b] = std::array{first_eight, last_eight};
  return as<Lanes>(_mm512_shuffle_epi8(as<Native>(HalfLanes{a, b, a, b, a, b, a, b}), as<Native>(indices)));
}
// Looks each lane, which is below 8, up in a table.
inline Lanes pick(const std::array<uint32_t, 8>& table, Lanes indices) {
  Lanes entries{};
  std::memcpy(&entries, &table, sizeof table);
  return as<Lanes>(_mm512_maskz_permutexvar_epi32(0xffff, as<Native>(indices), as<Native>(entries)));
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

}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END
