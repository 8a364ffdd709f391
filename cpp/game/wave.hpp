// A wave of random games that advance together, one ply at a time, each field in an array of its own.
// All are at the same ply, so whose turn it is needs no lane, and a ply's endings are a single count.
// A finished game idles in its lane until enough have ended to make closing the gaps worthwhile.
#pragma once

#include <algorithm>
#include <array>

#include "base/control.hpp"
#include "base/lanes/lanes.hpp"
#include "game/tally.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {

// Each game has `Words` fields of 32 bits and `Wides` of 64.
template <int Size, int Words, int Wides = 0>
class Wave {
 public:
  // One vector of games.
  class Group {
   public:
    Group(Wave& wave, int at) : wave_(wave), at_(at) {}

    Lanes alive() const { return word(kAlive); }
    Lanes roll(uint32_t ply) const { return LaneDice{word(kDiceLow), word(kDiceHigh)}.roll(ply); }
    // A word that one pass hands to the next, since short passes overlap better than a long one. Closing gaps loses it.
    Lanes handed() const { return word(kHanded); }
    void hand_on(Lanes value) const { set(kHanded, value); }
    Lanes word(int field) const { return load(&wave_.words_[field][at_]); }
    Wide wide(int field) const { return Wide::load(&wave_.wides_[field][at_]); }
    void set(int field, Lanes value) const { store(&wave_.words_[field][at_], value); }
    void set(int field, Wide value) const { store(&wave_.wides_[field][at_], value); }
    void set_lane(int field, int lane, uint32_t value) const { wave_.words_[field][at_ + lane] = value; }

   private:
    Wave& wave_;
    int at_;
  };

  // Calls play(wave) for each wave of the range. Every game starts with these fields, of which only the first
  // `wides_in_use` wide ones count.
  template <class Play>
  static void run(GameRange games, const std::array<uint32_t, Words>& words, const std::array<uint64_t, Wides>& wides,
                  int wides_in_use, const Play& play) {
    const DiceBox box(games.seed, Purpose::kMoves, games.first);
    Wave wave;
    wave.wides_in_use_ = wides_in_use;
    for (uint64_t done = 0; done < games.count; done += Size) {
      wave.span_ = wave.living_ = static_cast<int>(std::min<uint64_t>(Size, games.count - done));
      for (int at = 0; at < wave.span_; at += kLanes) {
        const Group group(wave, at);
        const LaneDice dice = LaneDice::take(box, games.first + done + at);
        group.set(kDiceLow, dice.low);
        group.set(kDiceHigh, dice.high);
        for (int field = 0; field < Words; ++field) group.set(field, splat(words[field]));
        for (int field = 0; field < wides_in_use; ++field) group.set(field, Wide::all(wides[field]));
      }
      wave.mark_alive();
      play(wave);
    }
  }

  int living() const { return living_; }

  // Calls step(group) for each group.
  template <class Step>
  [[gnu::flatten]] void change(const Step step) {
    for (int at = 0, span = span_; at < span; at += kLanes) step(Group(*this, at));
  }

  // Calls step(group) for each group, which returns the mask of games that go on. Returns how many ended.
  template <class Step>
  [[gnu::flatten]] int sweep(const Step step) {
    Lanes survivors{};
    for (int at = 0, span = span_; at < span; at += kLanes) {
      const Group group(*this, at);
      const Lanes alive = step(group) & group.alive();
      group.set(kAlive, alive);
      survivors -= alive;
    }
    const int before = living_;
    living_ = static_cast<int>(sum(survivors));
    assert(living_ >= 0 && living_ <= before);
    if (4 * living_ <= 3 * span_ && span_ > kLanes) close_gaps();
    return before - living_;
  }

 private:
  enum Field : uint8_t { kDiceLow = Words, kDiceHigh, kAlive, kHanded, kWordFields };

  void mark_alive() {
    for (int at = 0; at < span_; at += kLanes) store(&words_[kAlive][at], less(lane_numbers(), splat(span_ - at)));
  }

  void close_gaps() {
    constexpr int kHalf = kLanes / 2;
    for (int at = 0, kept = 0, span = span_; at < span; at += kLanes) {
      const uint32_t alive = lanes_of(load(&words_[kAlive][at]));
      const uint32_t first_half = alive & low_bits(kHalf);
      for (int field = 0; field < kAlive; ++field)
        store(&words_[field][kept], compress(load(&words_[field][at]), alive));
      for (int field = 0; Wides > 0 && field < wides_in_use_; ++field) {
        const Wide values = Wide::load(&wides_[field][at]);
        store(&wides_[field][kept], compress(values.first, first_half));
        store(&wides_[field][kept + std::popcount(first_half)], compress(values.second, alive >> kHalf));
      }
      kept += std::popcount(alive);
    }
    span_ = living_;
    mark_alive();
  }

  // The padding keeps the fields of one game from competing for one cache set.
  alignas(64) std::array<std::array<uint32_t, Size + 16>, kWordFields> words_;
  alignas(64) std::array<std::array<uint64_t, Size + 16>, Wides> wides_;
  int wides_in_use_ = 0;
  int span_ = 0;  // the lanes in use, idle ones included
  int living_ = 0;
};

}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END
