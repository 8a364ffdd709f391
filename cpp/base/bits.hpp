// Sets of up to 64 squares, held in one word.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <concepts>
#include <cstdint>
#include <cstring>

namespace playout {

using std::int64_t;
using std::int8_t;
using std::size_t;
using std::uint16_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;

constexpr uint32_t bit32(int index) {
  assert(index >= 0 && index < 32);
  return uint32_t{1} << index;
}
constexpr uint64_t bit64(int index) {
  assert(index >= 0 && index < 64);
  return uint64_t{1} << index;
}
constexpr uint64_t low_bits(int count) { return count >= 64 ? ~uint64_t{0} : bit64(count) - 1; }
constexpr bool has_bit(uint64_t set, int index) {
  assert(index >= 0 && index < 64);
  return (set >> index & 1) != 0;
}
constexpr int count_bits(std::unsigned_integral auto set) { return std::popcount(set); }
constexpr int first_bit(std::unsigned_integral auto set) { return std::countr_zero(set); }

// The members of a set in ascending order: `for (int square : Bits(set))`.
template <std::unsigned_integral Word>
class Bits {
 public:
  constexpr explicit Bits(Word set) : set_(set) {}
  constexpr Bits begin() const { return *this; }
  constexpr Bits end() const { return Bits(0); }
  constexpr int operator*() const { return first_bit(set_); }
  constexpr void operator++() { set_ &= set_ - 1; }
  constexpr bool operator==(const Bits&) const = default;

 private:
  Word set_;
};

namespace detail {

inline constexpr uint64_t kEveryByte = 0x0101010101010101;

inline constexpr auto kNthBitOfByte = [] {
  std::array<std::array<uint8_t, 8>, 256> table{};
  for (unsigned byte = 0; byte < 256; ++byte) {
    int found = 0;
    for (const int index : Bits(byte)) table[byte][found++] = static_cast<uint8_t>(index);
  }
  return table;
}();

inline constexpr auto kFlagsOfByte = [] {
  std::array<std::array<int8_t, 8>, 256> table{};
  for (unsigned byte = 0; byte < 256; ++byte) {
    for (const int index : Bits(byte)) table[byte][index] = 1;
  }
  return table;
}();

}  // namespace detail

// The member that has `n` members below it. Avoids pdep, which is slow up to Zen 2 and absent off x86.
constexpr int nth_bit(uint64_t set, int n) {
  assert(n >= 0 && n < count_bits(set));
  using detail::kEveryByte;
  if (set < 256) return detail::kNthBitOfByte[set][n];
  uint64_t counts = set - (set >> 1 & 0x55 * kEveryByte);
  counts = (counts & 0x33 * kEveryByte) + (counts >> 2 & 0x33 * kEveryByte);
  const uint64_t running = ((counts + (counts >> 4)) & 0x0f * kEveryByte) * kEveryByte;
  const int shift = 8 * count_bits(((n | 0x80U) * kEveryByte - running) & 0x80 * kEveryByte);
  const int below = static_cast<int>(running << 8 >> shift & 0xff);
  return shift + detail::kNthBitOfByte[set >> shift & 0xff][n - below];
}

// Writes the first `count` bits as bytes of 0 or 1, and returns the end of what it wrote. The last store
// overlaps the one before, so that nothing beyond that end is touched.
inline int8_t* write_flags(uint64_t set, int count, int8_t* out) {
  assert(count >= 0 && count <= 64);
  const auto write = [&](int at, size_t bytes) {
    std::memcpy(out + at, &detail::kFlagsOfByte[set >> at & 0xff], bytes);
  };
  if (count >= 8) {
    write(0, 8);
#pragma GCC unroll 6
    for (int at = 8; at < 56; at += 8) {
      if (at + 8 >= count) break;
      write(at, 8);
    }
    write(count - 8, 8);
  } else if (count >= 4) {
    write(0, 4);
    write(count - 4, 4);
  } else {
    for (int at = 0; at < count; ++at) write(at, 1);
  }
  return out + count;
}

}  // namespace playout
