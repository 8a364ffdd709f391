#include "games/cubes/engine/evaluation.hpp"

#include <algorithm>

namespace playout::cubes {
namespace {

// The steps of a count grow with it: 0 1 2 3 4 5-6 7-9 10+ for a few, and 0 1-2 3-4 5-7 8-11 12-17 18-27 28+ for many.
constexpr auto steps_from(std::array<int, 7> firsts) {
  std::array<uint8_t, 64> steps{};
  for (int count = 0; count < 64; ++count) steps[count] = std::ranges::upper_bound(firsts, count) - firsts.begin();
  return steps;
}
constexpr auto kStepOfFew = steps_from({1, 2, 3, 4, 5, 7, 10});
constexpr auto kStepOfMany = steps_from({1, 3, 5, 8, 12, 18, 28});

int few(int count) { return kStepOfFew[std::min(count, 63)]; }
int few(uint64_t slots) { return few(count_bits(slots)); }
int many(int count) { return kStepOfMany[std::min(count, 63)]; }
int many(uint64_t slots) { return many(count_bits(slots)); }

// Eight numbers below 8, as one bit in each byte.
uint64_t one_hot(const std::array<int, 8>& numbers) {
  uint64_t word = 0;
#pragma GCC unroll 8
  for (int index = 0; index < 8; ++index) word |= bit64(8 * index + numbers[index]);
  return word;
}

// A rough sum of the rows. It is finer than the steps, and so tells quiet positions apart.
int potential_of(const Prospects& own) {
  return 14 * (own.rows[0] + own.ready_rows[0]) + 5 * own.rows[1] + 8 * own.ready_rows[1] + own.rows[2] +
         2 * own.ready_rows[2];
}

}  // namespace

template <class Board>
Summary::Summary(const Rules<Board>& rules, const PositionOf<Rules<Board>>& position,
                 const EveryonesProspects& prospects)
    : shape_(rules.shape()), mover_(position.mover), places_(rules.places(position)) {
  int empties = shape_.cells();
  for (int player = 0; player < shape_.players; ++player) {
    Prospects others;
    for (int other = 0; other < shape_.players; ++other) {
      if (other == player) continue;
      others.underlies |= prospects[other].underlies;
      others.threatens |= prospects[other].threatens;
      others.forks |= prospects[other].forks;
      for (int kind = 0; kind < 2; ++kind) others.pins[kind] |= prospects[other].pins[kind];
    }
    const Prospects& own = prospects[player];
    const uint64_t tops = shape_.can_shift() ? rules.board().tops(position.cubes, player) : 0;
    const uint64_t loose = tops & ~others.pins[0];
    const uint64_t safe = ~others.underlies;
    players_[player] = {
        one_hot({few(own.ready_rows[0]), few(own.rows[0] - own.ready_rows[0]), few(own.ready_rows[1]),
                 many(own.rows[1] - own.ready_rows[1]), many(own.ready_rows[2]), many(own.rows[2] - own.ready_rows[2]),
                 few(own.gaps[0]), few(own.gaps[1])}),
        one_hot({few(own.underlies), few(own.threatens & safe), few(own.forks & safe), many(own.builds & safe),
                 few(own.builds_twice & safe), few(own.threatens & own.builds & safe),
                 few(own.threatens & own.builds_twice & safe), few(own.underlies & (own.wins | own.threatens))}),
        one_hot({shape_.can_shift() ? few(position.in_hand[player]) : 7, few(own.threatens & others.threatens),
                 few(own.builds & others.forks), few(tops & others.pins[0]), few(loose),
                 few(loose & ~own.busy[0] & ~own.busy[1]), few(loose & ~own.busy[0] & ~own.busy[1] & ~others.pins[1]),
                 few(own.underlies & others.underlies)})};
    potential_[player] = potential_of(own);
    empties -= shape_.cubes - position.in_hand[player];
  }
  const int rounds_left = shape_.can_shift() ? (shape_.draw_after - position.shifts) / shape_.players : empties / 2;
  game_ = one_hot({shape_.line - 1, shape_.gravity ? shape_.height - 1 : 0, many(shape_.slots() / 2), many(rounds_left),
                   many((shape_.cells() - empties) / 2), many(rules.room(position)),
                   (shape_.cells() - empties) % 2 + 2 * (empties % 2), shape_.players});
}

std::array<uint64_t, kInputWords> Summary::inputs(int player) const {
  std::array<uint64_t, kInputWords> words{game_};
  int rival = 0;
  for (int steps = 0; steps < shape_.players; ++steps) {
    const int seat = seat_after(player, steps, shape_.players);
    std::ranges::copy(players_[seat], words.begin() + 2 + steps * kWordsAPlayer);
    rival = std::max(rival, steps > 0 ? potential_[seat] : 0);
  }
  const int lead = potential_[player] - rival;
  words[1] = bit64(32 + lead * 32 / (std::abs(lead) + 48));
  return words;
}

int Summary::head(int player) const {
  if (shape_.players > 2) return (shape_.players == 3 ? 0 : 3) + seats_between(player, mover_, shape_.players);
  return (!shape_.can_shift() ? 0 : places_ ? 1 : 2) + (shape_.line > 4 ? 3 : 0);
}

template Summary::Summary(const PackedRules&, const PackedRules::Position&, const EveryonesProspects&);
template Summary::Summary(const StackedRules&, const StackedRules::Position&, const EveryonesProspects&);

}  // namespace playout::cubes
