// One side's pieces, numbered without regard to the other's. A position is then a cell of a matrix.
#pragma once

#include "games/checkers/tables/index.hpp"

namespace playout::checkers {

// As its own side sees it: playing up the board.
struct Army {
  uint32_t men = 0;
  uint32_t kings = 0;

  static Army of(const Position& position, Colour colour) {
    const Army army{position.pieces[colour] & ~position.kings, position.pieces[colour] & position.kings};
    return colour == kWhite ? army : army.turned();
  }

  // As the other side sees it.
  Army turned() const { return {turn(men), turn(kings)}; }
  uint32_t squares() const { return men | kings; }

  // Both take the enemy as this side sees it.
  bool overlaps(Army enemy) const { return (squares() & enemy.squares()) != 0; }
  Position against(Army enemy) const { return Placement{men, kings, enemy.men, enemy.kings}.position(); }
};

// Numbers the armies of so many men and kings from 0, without gaps: by their men, and then by their kings.
class ArmyIndex {
 public:
  ArmyIndex(int men, int kings)
      : men_(men),
        kings_(kings),
        king_ways_(kChoose[kings][32 - men]),
        size_(kChoose[men][count_bits(kForMen)] * king_ways_) {}

  uint32_t size() const { return size_; }
  uint32_t number(Army army) const {
    return subset_number(army.men, kForMen) * king_ways_ + subset_number(army.kings, ~army.men);
  }

  // In order.
  std::vector<Army> all() const {
    std::vector<Army> armies;
    armies.reserve(size());
    for_each_subset(kForMen, men_, [&](uint32_t men) {
      for_each_subset(~men, kings_, [&](uint32_t kings) { armies.push_back({men, kings}); });
    });
    return armies;
  }

 private:
  static constexpr uint32_t kForMen = ~kCrowningRow[kWhite];

  int men_;
  int kings_;
  uint32_t king_ways_;
  uint32_t size_;
};

}  // namespace playout::checkers
