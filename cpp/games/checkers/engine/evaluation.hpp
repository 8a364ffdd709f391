// What a position is worth to the side to move: by the variant's network, or by bare material.
#pragma once

#include "base/nnue/evaluator.hpp"
#include "game/guide.hpp"
#include "games/checkers/tables/material.hpp"
#include "games/checkers/variant.hpp"

namespace playout::checkers {

// Serves one thread. Copies share their network.
class Evaluation {
 public:
  explicit Evaluation(const Variant& variant)
      : network_(nnue::load(variant.weights, kBitOfInput)),
        forward_(nnue::forward_for(active_isa())),
        accumulators_{nnue::Accumulator(*network_), nnue::Accumulator(*network_)} {}

  int operator()(const Position& position) {
    const Placement at = Placement::of(position);
    const nnue::Inputs inputs = {uint64_t{at.enemy_men} << 32 | at.men, uint64_t{at.enemy_kings} << 32 | at.kings};
    const uint64_t key = mix(inputs[0], inputs[1]);
    Cached& cached = cache_[key % kCached];
    if (cached.check != key >> 16) {
      const int output = forward_(*network_, accumulators_[position.side], inputs, phase_of(position));
      cached = {key >> 16, std::clamp(output, -kMaxEvaluation, kMaxEvaluation)};
    }
    return cached.score;
  }

 private:
  // The evaluation cache. The transposition table has no entries beyond the horizon, and would be too far away.
  struct Cached {
    uint64_t check : 48;
    int64_t score : 16;
  };
  static constexpr size_t kCached = 1 << 14;

  // A file's inputs are the dark squares of an observation's planes: own men and kings, then the enemy's.
  static constexpr auto kBitOfInput = [] {
    std::array<int, nnue::kInputs> bits{};
    for (int input = 0; input < nnue::kInputs; ++input) {
      bits[input] = input / 32 % 2 * 64 + input / 64 * 32 + kSquareOfNumber[input % 32];
    }
    return bits;
  }();

  // Four phases of men alone, and four with kings.
  static int phase_of(const Position& position) {
    const int pieces = count_bits(~position.vacant());
    return position.kings == 0 ? std::clamp((pieces - 7) / 4, 0, 3) : 4 + std::clamp((pieces - 3) / 3, 0, 3);
  }

  std::shared_ptr<const nnue::Network> network_;
  nnue::Forward forward_;
  // Each side sees the board from its own end, so its last position is the nearer one.
  ByColour<nnue::Accumulator> accumulators_;
  std::vector<Cached> cache_ = std::vector<Cached>(kCached);
};

// The baseline: 100 a man; a king counts 130, or 300 where it flies.
inline int material(const Variant& variant, const Position& position) {
  const auto lead = [&](uint32_t squares) {
    return count_bits(position.own() & squares) - count_bits(position.enemy() & squares);
  };
  return 100 * lead(~position.kings) + (variant.kings_fly ? 300 : 130) * lead(position.kings);
}

}  // namespace playout::checkers
