// An efficiently updatable neural network (NNUE), in integers, so that every processor gets the same score, and a
// linear one that shares its file format. docs/training.md describes the layers and the file.
#pragma once

#include <array>
#include <memory>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "base/bits.hpp"

namespace playout::nnue {

// A game chooses its inputs, and one of these widths for the first layer.
inline constexpr int kNarrow = 256;
inline constexpr int kWide = 1024;
inline constexpr int kHidden = 16;
inline constexpr int kSecondHidden = 32;
inline constexpr int kHeads = 8;

// What stands for 1, as a power of two.
inline constexpr int kSumBits = 8;
inline constexpr int kProductBits = 7;
inline constexpr int kByteWeightBits = 6;
inline constexpr int kFineBits = 10;  // the hidden units, and the weights after them
inline constexpr int kScoreBits = 8;
inline constexpr int kLinearBits = 13;

// A bit for each input.
using Inputs = std::span<const uint64_t>;
inline constexpr int kMostWords = 16;

template <int Width>
struct alignas(64) Row {
  std::array<std::int16_t, Width> values;
};

// `Group` inputs lie side by side for each unit, since one instruction multiplies and adds that many.
template <class Weight, int In, int Out, int Group = 4 / sizeof(Weight)>
struct alignas(64) Layer {
  std::array<std::array<std::array<Weight, Group>, Out>, In / Group> weights;
  std::array<int, Out> biases;

  Weight weight(int in, int out) const { return weights[in / Group][out][in % Group]; }
  Weight& weight(int in, int out) { return weights[in / Group][out][in % Group]; }
};

// The layers after the first. A game picks one by its phase.
template <int Width>
struct Head {
  Layer<int8_t, Width / 2, kHidden> first;
  Layer<std::int16_t, kHidden, kSecondHidden> second;
  Layer<std::int16_t, kSecondHidden, 1> output;
};

template <int Width>
struct Network {
  // For each word of the inputs, a row for each bit and then one of zeros, which stands for no bit.
  std::vector<std::array<Row<Width>, 65>> rows;
  Row<Width> biases;
  std::array<Head<Width>, kHeads> heads;
};

// One layer on inputs that are numbers, for a game that needs very many scores more than it needs good ones.
class LinearNetwork {
 public:
  LinearNetwork(int inputs, std::vector<double> weights) : inputs_(inputs), weights_(std::move(weights)) {}

  std::span<const double> weights(int head) const {
    assert((head + 1) * inputs_ <= weights_.size());
    return std::span(weights_).subspan(head * inputs_, inputs_);
  }
  // Its tanh is the network's value.
  double score(int head, std::span<const float> inputs) const {
    assert(inputs.size() == inputs_);
    return std::inner_product(inputs.begin(), inputs.end(), weights(head).begin(), 0.0);
  }

 private:
  size_t inputs_;
  std::vector<double> weights_;
};

// Where `load` looks from now on.
void set_weights_folder(std::string folder);

// Reads NAME.nnue, once for each folder. Throws if it is absent or damaged. Its input `n` becomes bit
// `bit_of_input[n]`, where that is given.
template <int Width>
std::shared_ptr<const Network<Width>> load(std::string_view name, int words, std::span<const int> bit_of_input = {});
std::shared_ptr<const LinearNetwork> load_linear(std::string_view name, int inputs, int heads);

}  // namespace playout::nnue
