// Bit sets and random numbers for many games at once. Each function mirrors its scalar namesake.
#pragma once

#include "base/lanes/vectors.hpp"
#include "base/random.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {

inline Lanes splat(uint32_t value) { return Lanes{} + value; }

inline Lanes lane_numbers() {
  Lanes numbers{};
  for (int lane = 0; lane < kLanes; ++lane) numbers[lane] = lane;
  return numbers;
}

template <class Vector = Lanes>
inline Vector load(const void* from) {
  Vector value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

inline void store(uint32_t* to, Lanes value) { std::memcpy(to, &value, sizeof value); }
inline void store(uint64_t* to, HalfLanes value) { std::memcpy(to, &value, sizeof value); }

inline Lanes equal(Lanes a, Lanes b) { return as<Lanes>(a == b); }
inline Lanes is_zero(Lanes a) { return equal(a, Lanes{}); }
// Compares as signed numbers, which is all that AVX2 can do.
inline Lanes less(Lanes a, Lanes b) { return as<Lanes>(as<SignedLanes>(a) < as<SignedLanes>(b)); }
inline Lanes choose(Lanes mask, Lanes yes, Lanes no) { return as<SignedLanes>(mask) < 0 ? yes : no; }
inline Lanes maximum(Lanes a, Lanes b) { return a > b ? a : b; }
inline bool any(Lanes values) { return lanes_of(is_zero(values)) != low_bits(kLanes); }
inline Lanes lowest_bit(Lanes set) { return set & -set; }

inline uint64_t sum(Lanes values) {
  uint64_t total = 0;
  for (int lane = 0; lane < kLanes; ++lane) total += values[lane];
  return total;
}

// Exact for numbers below 2^16: the half keeps rounding away from every whole quotient.
inline Lanes divide(Lanes dividend, Lanes divisor) {
  const FloatLanes quotient = (__builtin_convertvector(as<SignedLanes>(dividend), FloatLanes) + 0.5F) /
                              __builtin_convertvector(as<SignedLanes>(maximum(divisor, splat(1))), FloatLanes);
  return as<Lanes>(__builtin_convertvector(quotient, SignedLanes));
}

// The highest member of a set below 2^24, or the only one of any set, read from a float's exponent.
inline Lanes highest_bit(Lanes set) {
  return ((as<Lanes>(__builtin_convertvector(as<SignedLanes>(set), FloatLanes)) >> 23) + 1) & 31;
}

// The bits in the low four of each byte.
inline Lanes count_low_nibbles(Lanes set) { return look_up(0x0302020102010100, 0x0403030203020201, set & 0x0f0f0f0f); }
inline Lanes count_in_bytes(Lanes set) { return count_low_nibbles(set) + count_low_nibbles(set >> 4); }
inline Lanes add_bytes(Lanes counts) { return counts * 0x01010101 >> 24; }

// `Width` bounds the set, so that small sets take fewer steps.
template <int Width = 32>
inline Lanes count_bits(Lanes set) {
  return Width <= 8 ? count_in_bytes(set) : add_bytes(count_in_bytes(set));
}

// Below 32 even where the set has no such member.
template <int Width = 32>
inline Lanes nth_bit(Lanes set, Lanes n) {
  Lanes index{};
  const auto skip_if_passed = [&](Lanes count, uint32_t width) {
    const Lanes within = less(n, count);
    n -= count & ~within;
    index += width & ~within;
  };
  const Lanes bytes = count_in_bytes(set);
  if constexpr (Width > 16) skip_if_passed((bytes + (bytes >> 8)) & 0xff, 16);
  if constexpr (Width > 8) skip_if_passed(bytes >> index & 0xff, 8);
  skip_if_passed(count_low_nibbles(set) >> index & 0xff, 4);
  // For each nibble, the places of its members, two bits each.
  const Lanes places = look_up(0x2409080204010000, 0xe439380e340d0c03, set >> index & 15);
  return index + (places >> (2 * n & 7) & 3);
}

// A set of up to 64 members, as its low and high words.
struct WordPair {
  Lanes low;
  Lanes high;
};

template <int Width = 64>
inline Lanes count_bits(WordPair set) {
  if constexpr (Width <= 32) return count_bits<Width>(set.low);
  return add_bytes(count_in_bytes(set.low) + count_in_bytes(set.high));
}

template <int Width = 64>
inline Lanes nth_bit(WordPair set, Lanes n) {
  if constexpr (Width <= 32) return nth_bit<Width>(set.low, n);
  const Lanes in_low = count_bits(set.low);
  const Lanes within = less(n, in_low);
  return nth_bit(choose(within, set.low, set.high), n - (in_low & ~within)) + (32 & ~within);
}

// One 64-bit word for each game.
struct Wide {
  HalfLanes first;
  HalfLanes second;

  static Wide all(uint64_t value) { return {HalfLanes{} + value, HalfLanes{} + value}; }
  static Wide join(Lanes low, Lanes high) { return {join_words<0>(low, high), join_words<1>(low, high)}; }
  static Wide load(const uint64_t* from) {
    return {PLAYOUT_ISA::load<HalfLanes>(from), PLAYOUT_ISA::load<HalfLanes>(from + kLanes / 2)};
  }

  WordPair words() const { return {take_words<0>(first, second), take_words<1>(first, second)}; }

  Wide operator&(Wide other) const { return {first & other.first, second & other.second}; }
  Wide operator|(Wide other) const { return {first | other.first, second | other.second}; }
  Wide operator^(Wide other) const { return {first ^ other.first, second ^ other.second}; }
  Wide operator~() const { return {~first, ~second}; }
  Wide operator<<(Wide shift) const { return {first << shift.first, second << shift.second}; }
  Wide operator>>(Wide shift) const { return {first >> shift.first, second >> shift.second}; }
  Wide operator<<(int shift) const { return {first << shift, second << shift}; }
  Wide operator>>(int shift) const { return {first >> shift, second >> shift}; }
};

inline void store(uint64_t* to, Wide value) {
  store(to, value.first);
  store(to + kLanes / 2, value.second);
}

inline Lanes is_zero(Wide value) {
  return take_words<0>(as<HalfLanes>(value.first == 0), as<HalfLanes>(value.second == 0));
}
inline bool any(Wide value) { return any(as<Lanes>(value.first | value.second)); }
inline Wide rotate_right(Wide value, int shift) { return value >> (shift & 63) | value << (-shift & 63); }

inline Lanes odd_lanes(Lanes values) { return as<Lanes>(as<HalfLanes>(values) >> 32); }

inline Lanes below(Lanes word, Lanes count) {
  return interleave(odd_lanes(as<Lanes>(multiply_even(word, count))),
                    as<Lanes>(multiply_even(odd_lanes(word), odd_lanes(count))));
}

struct LaneDice {
  Lanes low;
  Lanes high;

  // The dice of games `first`, `first + 1` and so on.
  static LaneDice take(const DiceBox& box, uint64_t first) {
    const Lanes games = lane_numbers() + static_cast<uint32_t>(first);
    const auto half = [&](Dice dice) {
      const Lanes word = LaneDice{splat(dice.low), splat(dice.high)}.roll(games);
      return word ^ word >> 15;
    };
    return {half(box.for_low), half(box.for_high)};
  }

  Lanes roll(uint32_t index) const { return scramble(low + index * Dice::kStride); }
  Lanes roll(Lanes index) const { return scramble(low + index * Dice::kStride); }

  Lanes scramble(Lanes x) const {
    x = (x ^ x >> 16) * Dice::kFirstMultiplier + high;
    return (x ^ x >> 15) * Dice::kSecondMultiplier;
  }
};

}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END
