// A player's chance of winning, by a network. Its inputs are counts of rows and threats, and no cells, so that one
// network serves every board.
#pragma once

#include "base/nnue/evaluator.hpp"
#include "games/cubes/engine/prospects.hpp"

namespace playout::cubes {

inline constexpr int kWordsAPlayer = 3;
inline constexpr int kInputWords = 2 + kWordsAPlayer * kMaxCubePlayers;

// What the network sees of a position.
class Summary {
 public:
  template <class Board>
  Summary(const Rules<Board>& rules, const PositionOf<Rules<Board>>& position, const EveryonesProspects& prospects);

  // Two words for the game, and then each player's from this one on.
  std::array<uint64_t, kInputWords> inputs(int player) const;
  int head(int player) const;

 private:
  const Shape& shape_;
  int mover_;
  bool places_;
  uint64_t game_ = 0;
  std::array<int, kMaxCubePlayers> potential_{};
  std::array<std::array<uint64_t, kWordsAPlayer>, kMaxCubePlayers> players_{};
};

// Serves one thread.
class Evaluation {
 public:
  explicit Evaluation(const Shape& shape)
      : network_(nnue::load<nnue::kNarrow>(shape.players == 2 ? "cubes_for_two" : "cubes_for_more", kInputWords)) {}

  // tanh(score / kScoreScale) is twice the player's share of the win, less 1.
  int score(const Summary& summary, int player) {
    return network_.score(player, summary.inputs(player), summary.head(player));
  }

 private:
  nnue::Evaluator<nnue::kNarrow, kMaxCubePlayers> network_;
};

}  // namespace playout::cubes
