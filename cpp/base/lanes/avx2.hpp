// The operations of avx512.hpp, in AVX2.
#pragma once

#include "base/lanes/x86.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {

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
inline Lanes pick(const std::array<uint32_t, 8>& table, Lanes indices) {
  Native entries;
  std::memcpy(&entries, &table, sizeof table);
  return as<Lanes>(_mm256_permutevar8x32_epi32(entries, as<Native>(indices)));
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

}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END
