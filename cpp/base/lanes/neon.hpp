// The operations of avx512.hpp and x86.hpp, in NEON.
#pragma once

#include "base/lanes/types.hpp"

namespace playout::neon {

// For each set of lanes, the numbers of their bytes in order.
inline constexpr auto kPackedBytes = [] {
  std::array<std::array<uint32_t, kLanes>, 16> table{};
  for (uint32_t chosen = 0; chosen < 16; ++chosen) {
    for (int place = 0; const int lane : Bits(chosen)) table[chosen][place++] = 0x03020100 + 0x04040404 * lane;
  }
  return table;
}();

inline Lanes pick_bytes(Lanes from, Lanes numbers) {
  return as<Lanes>(vqtbl1q_u8(as<uint8x16_t>(from), as<uint8x16_t>(numbers)));
}

template <size_t Count = 32>
inline void spill_flags(uint32_t set, int8_t* out) {
  for (size_t first = 0; first < Count; first += 16) {
    const Lanes bytes = pick_bytes(Lanes{} + (set >> first), as<Lanes>(HalfLanes{0, detail::kEveryByte}));
    const uint8x16_t flags = vminq_u8(as<uint8x16_t>(as<HalfLanes>(bytes) & 0x8040201008040201), vdupq_n_u8(1));
    std::memcpy(out + first, &flags, sizeof flags);
  }
}

inline Lanes look_up(uint64_t first_eight, uint64_t last_eight, Lanes indices) {
  return pick_bytes(as<Lanes>(HalfLanes{first_eight, last_eight}), indices);
}
inline Lanes pick(const std::array<uint32_t, 8>& table, Lanes indices) {
  return as<Lanes>(vqtbl2q_u8(as<uint8x16x2_t>(table), as<uint8x16_t>(0x03020100 + 0x04040404 * indices)));
}
inline HalfLanes multiply_even(Lanes a, Lanes b) {
  return as<HalfLanes>(vmull_u32(vmovn_u64(as<uint64x2_t>(a)), vmovn_u64(as<uint64x2_t>(b))));
}
inline Lanes multiply_small(Lanes a, Lanes b) { return a * b; }
inline SignedLanes dot_shorts(Lanes a, Lanes b) {
  const auto [x, y] = std::array{as<int16x8_t>(a), as<int16x8_t>(b)};
  return as<SignedLanes>(vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y)));
}
inline SignedLanes dot_bytes(Lanes a, Lanes b) {
  const auto [x, y] = std::array{as<int8x16_t>(a), as<int8x16_t>(b)};
  return as<SignedLanes>(vpaddlq_s16(vpaddq_s16(vmull_s8(vget_low_s8(x), vget_low_s8(y)), vmull_high_s8(x, y))));
}
inline Lanes narrow_to_bytes(Lanes a, Lanes b) { return as<Lanes>(vuzp1q_u8(as<uint8x16_t>(a), as<uint8x16_t>(b))); }
// NEON reads only the low byte of a count, and that with a sign.
inline int32x4_t shift_count(Lanes by) { return as<int32x4_t>(vminq_u32(as<uint32x4_t>(by), vdupq_n_u32(32))); }
inline Lanes shift_left(Lanes a, Lanes by) { return as<Lanes>(vshlq_u32(as<uint32x4_t>(a), shift_count(by))); }
inline Lanes shift_right(Lanes a, Lanes by) { return as<Lanes>(vshlq_u32(as<uint32x4_t>(a), -shift_count(by))); }
inline Lanes interleave(Lanes even, Lanes odd) { return __builtin_shufflevector(even, odd, 0, 5, 2, 7); }
inline uint32_t lanes_of(Lanes mask) {
  return vaddvq_u32(as<uint32x4_t>(as<Lanes>(as<SignedLanes>(mask) < 0) & Lanes{1, 2, 4, 8}));
}
inline Lanes compress(Lanes values, uint32_t chosen) { return pick_bytes(values, as<Lanes>(kPackedBytes[chosen])); }
inline HalfLanes compress(HalfLanes values, uint32_t chosen) {
  return as<HalfLanes>(compress(as<Lanes>(values), 3 * (chosen & 1) + 6 * (chosen & 2)));
}
template <int Half>
inline HalfLanes join_words(Lanes low, Lanes high) {
  constexpr int k = 2 * Half;
  return as<HalfLanes>(__builtin_shufflevector(low, high, k, k + 4, k + 1, k + 5));
}
template <int k>
inline Lanes take_words(HalfLanes first, HalfLanes second) {
  return __builtin_shufflevector(as<Lanes>(first), as<Lanes>(second), k, k + 2, k + 4, k + 6);
}

}  // namespace playout::neon
