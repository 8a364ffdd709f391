#include "games/checkers/engine/evaluation.hpp"

#include <algorithm>

namespace playout::checkers {
namespace {

struct FittedWeights {
  std::string_view name;
  std::array<std::int16_t, kWeights> values;
};

// Each array takes its size from its file, so a file of the wrong length does not compile.
constexpr auto kFittedWeights = std::to_array<FittedWeights>({
    {"czech", std::to_array<std::int16_t>({
#include "games/checkers/engine/weights/czech.txt"
              })},
    {"english", std::to_array<std::int16_t>({
#include "games/checkers/engine/weights/english.txt"
                })},
    {"russian", std::to_array<std::int16_t>({
#include "games/checkers/engine/weights/russian.txt"
                })},
    {"brazilian", std::to_array<std::int16_t>({
#include "games/checkers/engine/weights/brazilian.txt"
                  })},
});

constexpr auto find_weights(const Variant& variant) {
  return std::ranges::find(kFittedWeights, variant.weights, &FittedWeights::name);
}

static_assert(std::ranges::count(kVariants, kFittedWeights.end(), &find_weights) == 0,
              "every variant must name weights that exist");

// The lower left corners of the first 8 windows, as file and rank.
constexpr std::array<std::array<int, 2>, kWindows / 2> kCorners = {
    {{0, 0}, {2, 0}, {4, 0}, {0, 1}, {4, 1}, {0, 2}, {2, 2}, {4, 2}}};

ArrangementTable make_arrangement_table() noexcept {
  ArrangementTable table{};
  for (int window = 0; window < kWindows; ++window) {
    const auto [left, bottom] = kCorners[window % kCorners.size()];
    uint16_t place_value = 1;
    for (int number = 0; number < 32; ++number) {
      const int file = file_of(kSquareOfNumber[number]) - left;
      const int rank = rank_of(kSquareOfNumber[number]) - bottom;
      if (file < 0 || file >= 4 || rank < 0 || rank >= 3) continue;
      const Square square = square_for(window < kWindows / 2 ? kWhite : kBlack, number);
      for (int byte = 0; byte < 256; ++byte)
        table.of_byte[square / 8][byte][window] += has_bit(byte, square % 8) ? place_value : 0;
      place_value *= 3;
    }
  }
  return table;
}

}  // namespace

const ArrangementTable kArrangementTable = make_arrangement_table();

Evaluation::Evaluation(std::span<const std::int16_t, kWeights> weights) {
  std::copy_n(weights.begin(), kTerms, term_weights_.begin());
  for (int window = 0; window < kWindows / 2; ++window) {
    for (int number = 0; number < kArrangements; ++number) {
      const std::int16_t weight = weights[kTerms + window * kArrangements + number];
      window_weights_[window][number] = weight;
      // Swapping the colours turns each digit d into 2 - d.
      window_weights_[window + kWindows / 2][kArrangements - 1 - number] = static_cast<std::int16_t>(-weight);
    }
  }
}

Evaluation Evaluation::fitted(const Variant& variant) { return Evaluation(find_weights(variant)->values); }

}  // namespace playout::checkers
