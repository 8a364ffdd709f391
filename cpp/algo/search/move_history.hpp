// The history heuristic: moves that have been best elsewhere are tried first.
#pragma once

#include "game/guide.hpp"

namespace playout {

class MoveHistory {
 public:
  void clear() { merits_.fill(0); }
  int merit(int player, int code) const { return merits_[index_of(player, code)]; }

  // With gravity: a merit moves the less, the nearer it is to its limit.
  void update(int player, int code, int depth, bool was_best) {
    constexpr int kLimit = 1 << 10;
    constexpr int kBonusPerPly = 16;
    const int bonus = std::min(kBonusPerPly * depth, kLimit / 8);
    std::int16_t& merit = merits_[index_of(player, code)];
    merit = static_cast<std::int16_t>(merit + (was_best ? bonus : -bonus) - merit * bonus / kLimit);
    assert(std::abs(merit) <= kLimit);
  }

 private:
  static int index_of(int player, int code) {
    assert(code >= 0 && code < kMoveCodes);
    return player * kMoveCodes + code;
  }

  std::array<std::int16_t, size_t{2} * kMoveCodes> merits_{};
};

}  // namespace playout
