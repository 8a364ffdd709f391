// Random numbers that depend on nothing but their seed: not on threads, lanes or the standard library.
#pragma once

#include "base/bits.hpp"

namespace playout {

// The SplitMix64 step: a bijection that scatters neighbouring inputs.
constexpr uint64_t mix(uint64_t x) {
  x += 0x9e3779b97f4a7c15;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

constexpr uint64_t mix(uint64_t a, uint64_t b) { return mix(mix(a) ^ b); }

// Scales a random word to 0 ... count - 1. Each value's probability is within 2^-32 of 1 / count.
constexpr int below(uint32_t word, int count) {
  assert(count > 0);
  return static_cast<int>(uint64_t{word} * static_cast<uint32_t>(count) >> 32);
}

// One game's random words. Word `index` is a hash of the key and the index, in 32-bit arithmetic, so that
// a vector lane can compute it with no state to carry. The multipliers are from Wellons's hash prospector.
struct Dice {
  static constexpr uint32_t kStride = 0x9e3779b9;
  static constexpr uint32_t kFirstMultiplier = 0x21f0aaad;
  static constexpr uint32_t kSecondMultiplier = 0x735a2d97;

  uint32_t low = 0;
  uint32_t high = 0;

  static constexpr Dice of(uint64_t key) { return {static_cast<uint32_t>(key), static_cast<uint32_t>(key >> 32)}; }
  constexpr uint64_t key() const { return uint64_t{high} << 32 | low; }

  // The high bits are the good ones, and the ones that `below` uses.
  constexpr uint32_t roll(uint32_t index) const {
    uint32_t x = low + index * kStride;
    x = (x ^ x >> 16) * kFirstMultiplier + high;
    return (x ^ x >> 15) * kSecondMultiplier;
  }
};

// What a game's dice are used for. Each purpose has streams of its own.
enum class Purpose : uint8_t { kMoves, kDeals, kBots };

// Hands out the dice of the 2^32 games that share the high half of their game number.
struct DiceBox {
  Dice for_low;
  Dice for_high;

  constexpr DiceBox(uint64_t seed, Purpose purpose, uint64_t game)
      : for_low(Dice::of(mix(seed, (game >> 32 << 8) + static_cast<uint8_t>(purpose)))),
        for_high(Dice::of(mix(for_low.key()))) {}

  constexpr Dice take(uint64_t game) const {
    const uint32_t low = for_low.roll(static_cast<uint32_t>(game));
    const uint32_t high = for_high.roll(static_cast<uint32_t>(game));
    return {low ^ low >> 15, high ^ high >> 15};
  }
};

constexpr Dice game_dice(uint64_t seed, Purpose purpose, uint64_t game) {
  return DiceBox(seed, purpose, game).take(game);
}

// A sequential generator, for searches.
class Random {
 public:
  constexpr explicit Random(uint64_t seed) : state_(mix(seed)) {}
  constexpr uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15); }
  constexpr uint32_t word() { return static_cast<uint32_t>(next() >> 32); }
  constexpr int below(int count) { return playout::below(word(), count); }
  // At least 0, and below 1.
  constexpr double fraction() { return word() * 0x1p-32; }
  constexpr Dice dice() { return Dice::of(next()); }

 private:
  uint64_t state_;
};

}  // namespace playout
