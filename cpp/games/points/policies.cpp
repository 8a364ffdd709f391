// Greedy and careful play, with all the wins of one cube found at once.
#include "game/policy.hpp"
#include "games/points/rules.hpp"

namespace playout::points {
namespace {

// The points that would complete a row with these cubes.
constexpr auto kCompletesRow = [] {
  std::array<uint16_t, 512> table{};
  for (uint32_t cubes = 0; cubes < 512; ++cubes) {
    for (int point = 0; point < 9; ++point) table[cubes] |= kHoldsRow[cubes | bit32(point)] ? bit32(point) : 0;
  }
  return table;
}();

// The moves that win at once, by a row or by blocking.
class Wins {
 public:
  Wins(const Rules& rules, const Position& position)
      : figure_(rules.figure()),
        own_(position.cubes[position.mover]),
        vacant_(rules.vacant(position)),
        places_(rules.places(position)),
        can_block_(figure_.slides && rules.in_hand(position, 1 - position.mover) == 0),
        reached_by_other_(can_block_ ? rules.reach(position, 1 - position.mover) : 0) {}

  bool contains(Move move) const { return has_bit(targets(move.from == Move::kHand ? 0 : bit32(move.from)), move.to); }

  bool any() const {
    if (places_) return (targets(0) & vacant_) != 0;
    uint32_t found = 0;
    for (const int from : Bits(own_)) found |= targets(bit32(from)) & figure_.neighbours[from];
    return (found & vacant_) != 0;
  }

 private:
  // Where a cube would win, if it could get there. `left` is the point that it leaves, if any.
  uint32_t targets(uint32_t left) const {
    const uint32_t rows = figure_.rows_win ? kCompletesRow[own_ ^ left] : 0;
    const uint32_t exits = reached_by_other_ & (vacant_ | left);
    if (!can_block_ || count_bits(exits) > 1) return rows;
    return rows | (exits == 0 ? vacant_ : exits);
  }

  const Figure& figure_;
  uint32_t own_;
  uint32_t vacant_;
  bool places_;
  bool can_block_;
  uint32_t reached_by_other_;
};

// Without slides there are only rows to complete and to stop.
Move place_in_row(const Rules& rules, const Position& position, uint32_t word, bool stops_rows) {
  const uint32_t vacant = rules.vacant(position);
  const uint32_t wins = kCompletesRow[position.cubes[position.mover]] & vacant;
  const uint32_t threats = stops_rows ? kCompletesRow[position.cubes[1 - position.mover]] & vacant : 0;
  uint32_t group = count_bits(threats) == 1 ? threats : vacant;
  group = wins != 0 ? wins : group;
  return Move::place(nth_bit(group, below(word, count_bits(group))));
}

}  // namespace

Move greedy_move(const Rules& rules, const Position& position, uint32_t word) {
  if (!rules.figure().slides) return place_in_row(rules, position, word, false);
  const Wins wins(rules, position);
  if (!wins.any()) return rules.random_move(position, word);
  return best_ranked_move(rules, position, word, [&](Move move) { return wins.contains(move); });
}

Move careful_move(const Rules& rules, const Position& position, uint32_t word) {
  if (!rules.figure().slides) return place_in_row(rules, position, word, true);
  if (Wins(rules, position).any()) return greedy_move(rules, position, word);
  return best_ranked_move(rules, position, word, [&](Move move) {
    const Position next = after(rules, position, move);
    return next.slides >= rules.draw_after() || !Wins(rules, next).any();
  });
}

}  // namespace playout::points
