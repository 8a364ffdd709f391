// A linear evaluation: one weight for each arrangement of men in each of 16 small windows, and a few terms for
// material, kings and mobility. tools/fit_checkers.py fits the weights to self-play.
#pragma once

#include <array>
#include <span>

#include "games/checkers/moves.hpp"

namespace playout::checkers {

// A window is 3 ranks by 4 files, so 6 dark squares. The last 8 are the first 8 as Black sees them.
inline constexpr int kWindows = 16;
inline constexpr int kArrangements = 729;
inline constexpr int kTerms = 14;
// The terms' weights, then those of the first 8 windows.
inline constexpr int kWeights = kTerms + kWindows / 2 * kArrangements;

using Arrangements = uint16_t __attribute__((vector_size(2 * kWindows), aligned(16)));
using Terms = std::array<int, kTerms>;

// What one byte of a word of men adds to the number of each window's arrangement.
struct ArrangementTable {
  Arrangements of_byte[4][256];  // NOLINT(modernize-avoid-c-arrays): std::array drops vector attributes
};
extern const ArrangementTable kArrangementTable;

// The number of each window's arrangement: in base 3, with 1 for a square without a man, 2 for a white man.
inline std::array<uint16_t, kWindows> arrangements_of(const Position& position) {
  const uint32_t white = position.pieces[kWhite] & ~position.kings;
  const uint32_t black = position.pieces[kBlack] & ~position.kings;
  Arrangements numbers = Arrangements{} + kArrangements / 2;
#pragma GCC unroll 4
  for (int byte = 0; byte < 4; ++byte) {
    numbers += kArrangementTable.of_byte[byte][white >> 8 * byte & 255] -
               kArrangementTable.of_byte[byte][black >> 8 * byte & 255];
  }
  return __builtin_bit_cast(std::array<uint16_t, kWindows>, numbers);
}

// Each term is White's count less Black's, in eighths.
inline Terms terms_of(const Position& position) {
  constexpr uint32_t kCentre =
      squares_where([](int file, int rank) { return file > 1 && file < 6 && rank > 1 && rank < 6; });
  constexpr uint32_t kEdge = squares_where([](int file, int rank) { return file % 7 == 0 || rank % 7 == 0; });
  constexpr uint32_t kLongDiagonal = squares_where([](int file, int rank) { return file == rank; });
  constexpr uint32_t kDoubleCorners =
      squares_where([](int file, int rank) { return (file - rank) * (file - rank) > 24; });
  constexpr std::array kRankBits = {squares_where([](int, int rank) { return rank % 2 == 1; }),
                                    ranks(2, 3) | ranks(6, 7), ranks(4, 7)};

  const uint32_t white = position.pieces[kWhite];
  const uint32_t black = position.pieces[kBlack];
  const uint32_t kings = position.kings;
  const uint32_t vacant = position.vacant();
  const auto lead = [&](uint32_t squares) { return count_bits(white & squares) - count_bits(black & squares); };
  const int gone = 2 * kMaxPieces - count_bits(white | black);
  const int pieces = lead(~uint32_t{0});

  int advance = -7 * count_bits(black & ~kings);
  for (int bit = 0; bit < 3; ++bit) advance += count_bits((white | black) & ~kings & kRankBits[bit]) << bit;
  int steps = 0;
  int safe_steps = 0;
#pragma GCC unroll 4
  for (int direction = 0; direction < kDirections; ++direction) {
    const bool up = is_forward(direction, kWhite);
    const uint32_t by_white = step(up ? white : white & kings, direction) & vacant;
    const uint32_t by_black = step(up ? black & kings : black, direction) & vacant;
    steps += count_bits(by_white) - count_bits(by_black);
    // A step straight towards an enemy piece can be jumped, since it leaves its own square empty.
    safe_steps += count_bits(by_white & ~step(black, opposite(direction))) -
                  count_bits(by_black & ~step(white, opposite(direction)));
  }

  Terms terms = {8 * pieces, pieces * gone,  advance * gone / 4,
                 8 * steps,  8 * safe_steps, position.side == kWhite ? 8 : -8};
  if (kings == 0) return terms;
  const int crowned_sides = ((white & kings) != 0 ? 1 : 0) - ((black & kings) != 0 ? 1 : 0);
  terms[6] = 8 * lead(kings);
  terms[7] = lead(kings) * gone;
  terms[8] = 8 * crowned_sides;
  terms[9] = crowned_sides == 0 ? 8 * pieces : 0;
  terms[10] = 8 * lead(kings & kCentre);
  terms[11] = 8 * lead(kings & kEdge);
  terms[12] = 8 * lead(kings & kLongDiagonal);
  terms[13] = 8 * lead(kings & kDoubleCorners);
  return terms;
}

class Evaluation {
 public:
  explicit Evaluation(std::span<const std::int16_t, kWeights> weights);
  static Evaluation fitted(const Variant& variant);

  // For the side to move.
  int operator()(const Position& position) const {
    const Terms terms = terms_of(position);
    const auto arrangements = arrangements_of(position);
    int eighths = 0;
#pragma GCC unroll 16
    for (int term = 0; term < kTerms; ++term) eighths += terms[term] * term_weights_[term];
    int score = eighths / 8;
#pragma GCC unroll 16
    for (int window = 0; window < kWindows; ++window) score += window_weights_[window][arrangements[window]];
    return position.side == kWhite ? score : -score;
  }

 private:
  Terms term_weights_{};
  std::array<std::array<std::int16_t, kArrangements>, kWindows> window_weights_{};
};

// The baseline: 100 a man; a king counts 130, or 300 where it flies.
inline int material(const Variant& variant, const Position& position) {
  const auto lead = [&](uint32_t squares) {
    return count_bits(position.own() & squares) - count_bits(position.enemy() & squares);
  };
  return 100 * lead(~position.kings) + (variant.kings_fly ? 300 : 130) * lead(position.kings);
}

}  // namespace playout::checkers
