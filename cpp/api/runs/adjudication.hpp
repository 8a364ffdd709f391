// Ends a two-player game once both players' own values have agreed on its result for some moves.
#pragma once

#include <cmath>
#include <optional>

#include "game/result.hpp"

namespace playout::api {

struct Adjudication {
  std::optional<double> win;   // one player's value is at least this, and the other's as far below zero
  std::optional<double> draw;  // both are at most this far from zero
  int moves = 1;               // of each player, in a row
  size_t draw_from = 0;        // the first ply that counts towards a draw
};

class Adjudicator {
 public:
  // `value` is the mover's, for the move at `ply`. Returns the result, once it is agreed.
  Result hear(const Adjudication& rule, int mover, size_t ply, double value) {
    Result opinion;
    if (rule.win && std::abs(value) >= *rule.win) {
      opinion = Result::win(Outcome::kAdjudication, value > 0 ? mover : 1 - mover);
    } else if (rule.draw && std::abs(value) <= *rule.draw && ply >= rule.draw_from) {
      opinion = Result::draw(Outcome::kAdjudication);
    }
    if (opinion != opinion_) moves_ = {};
    opinion_ = opinion;
    ++moves_[mover];
    return moves_[0] >= rule.moves && moves_[1] >= rule.moves ? opinion : Result{};
  }

 private:
  Result opinion_;
  std::array<int, 2> moves_{};  // for which each player has held it
};

}  // namespace playout::api
