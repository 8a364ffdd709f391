// The network of base/nnue in floating point, with its gradient. Its inputs are sparse and its layers small enough
// to stay in the cache, which makes this several times as fast as a tensor library. gradient.py compiles it.
#include <algorithm>
#include <cmath>

#include "base/nnue/network.hpp"

namespace {

using namespace playout;
using namespace playout::nnue;

#ifdef __AVX512F__
constexpr int kLanes = 16;
#else
constexpr int kLanes = 8;
#endif
#ifndef INPUTS  // for the linters
#define INPUTS 128
#define WIDTH 1024
#endif
constexpr int kInputs = INPUTS;
constexpr int kProducts = WIDTH / 2;
constexpr int kBlock = 32;  // examples that go through a head together

using Floats = float __attribute__((vector_size(4 * kLanes), aligned(4)));

template <int Count>
struct Units {
  static constexpr int kVectors = Count / kLanes;
  Floats vectors[kVectors];  // NOLINT(modernize-avoid-c-arrays): std::array drops vector attributes

  float& operator[](int unit) { return reinterpret_cast<float*>(vectors)[unit]; }
  float operator[](int unit) const { return reinterpret_cast<const float*>(vectors)[unit]; }

  void add(const Units& other, float factor = 1) {
#pragma GCC unroll 32
    for (int index = 0; index < kVectors; ++index) vectors[index] += factor * other.vectors[index];
  }
};

template <int Rows, int Columns>
using Matrix = std::array<Units<Columns>, Rows>;

// sums += left * right, a tile of registers at a time. left(row, inner) is an element.
template <int Columns, size_t Rows, size_t Inner>
void add_product(std::array<Units<Columns>, Rows>& sums, const auto& left,
                 const std::array<Units<Columns>, Inner>& right) {
  constexpr int kAcross = std::min(Units<Columns>::kVectors, 2);
  constexpr int kDown = kLanes / 2;
  for (size_t top = 0; top < Rows; top += kDown) {
    for (int first = 0; first < Units<Columns>::kVectors; first += kAcross) {
      Units<kDown * kAcross * kLanes> tile{};
      for (size_t inner = 0; inner < Inner; ++inner) {
#pragma GCC unroll 16
        for (int at = 0; at < kDown * kAcross; ++at) {
          tile.vectors[at] += left(top + at / kAcross, inner) * right[inner].vectors[first + at % kAcross];
        }
      }
#pragma GCC unroll 16
      for (int at = 0; at < kDown * kAcross; ++at)
        sums[top + at / kAcross].vectors[first + at % kAcross] += tile.vectors[at];
    }
  }
}

Floats clip(Floats values) {
  values = values > 0 ? values : 0;
  return values < 1 ? values : 1;
}

// Clipping passes a slope back only where it changed nothing.
Floats back_through_clip(Floats values, Floats slopes) {
  slopes = values > 0 ? slopes : 0;
  return values < 1 ? slopes : 0;
}

// A layer, and the clipped ReLU after it.
template <int In, int Out>
struct Dense {
  Matrix<In, Out> weights;
  Units<Out> biases;

  Matrix<kBlock, Out> forward(const Matrix<kBlock, In>& inputs) const {
    Matrix<kBlock, Out> outputs;
    outputs.fill(biases);
    add_product(outputs, [&](int example, int in) { return inputs[example][in]; }, weights);
    for (Units<Out>& units : outputs) std::ranges::transform(units.vectors, units.vectors, clip);
    return outputs;
  }

  Matrix<Out, In> transposed() const {
    Matrix<Out, In> columns;
    for (int index = 0; index < In * Out; ++index)
      columns[index % Out][index / Out] = weights[index / Out][index % Out];
    return columns;
  }

  // Called on the layer's gradient, to which it adds. It turns the slopes of the outputs into those of the inputs.
  Matrix<kBlock, In> backward(const Matrix<Out, In>& columns, const Matrix<kBlock, In>& inputs,
                              const Matrix<kBlock, Out>& outputs, Matrix<kBlock, Out> slopes) {
    for (int example = 0; example < kBlock; ++example) {
      std::ranges::transform(outputs[example].vectors, slopes[example].vectors, slopes[example].vectors,
                             back_through_clip);
      biases.add(slopes[example]);
    }
    add_product(weights, [&](int in, int example) { return inputs[example][in]; }, slopes);
    Matrix<kBlock, In> earlier{};
    add_product(earlier, [&](int example, int out) { return slopes[example][out]; }, columns);
    return earlier;
  }
};

// As network.py lays them out.
struct Parameters {
  struct Output {
    Units<kSecondHidden> weights;
    float bias;
  };

  // The biases are the last row. Each row has two halves, whose units are multiplied in pairs.
  std::array<Matrix<2, kProducts>, kInputs + 1> rows;
  std::array<Dense<kProducts, kHidden>, kHeads> first;
  std::array<Dense<kHidden, kSecondHidden>, kHeads> second;
  std::array<Output, kHeads> output;
};

// As `Shape.row` in network.py.
struct Example {
  std::array<uint32_t, kInputs / 32> inputs;
  float target;
  int head;

  void for_each_row(const auto& visit) const {
    const auto words = std::bit_cast<std::array<uint64_t, kInputs / 64>>(inputs);
    for (size_t word = 0; word < words.size(); ++word) {
      for (const int bit : Bits(words[word])) visit(64 * word + bit);
    }
    visit(kInputs);
  }
};

// Takes blocks of examples through one head, and back.
class Pass {
 public:
  Pass(const Parameters& network, int head)
      : network_(network),
        head_(head),
        first_columns_(network.first[head].transposed()),
        second_columns_(network.second[head].transposed()) {}

  void forward(std::span<const Example> block, float* values) {
    for (size_t example = 0; example < block.size(); ++example) {
      for (int half = 0; half < 2; ++half) {
        Units<kProducts> sums{};
        block[example].for_each_row([&](int row) { sums.add(network_.rows[row][half]); });
        std::ranges::transform(sums.vectors, factors_[half][example].vectors, clip);
      }
      std::ranges::transform(factors_[0][example].vectors, factors_[1][example].vectors, products_[example].vectors,
                             std::multiplies());
    }
    first_ = network_.first[head_].forward(products_);
    second_ = network_.second[head_].forward(first_);
    for (size_t example = 0; example < block.size(); ++example) {
      float output = network_.output[head_].bias;
      for (int unit = 0; unit < kSecondHidden; ++unit)
        output += second_[example][unit] * network_.output[head_].weights[unit];
      values[example] = std::tanh(output);
    }
  }

  // The loss is the cross-entropy, plus `sparsity` times the sum of the products.
  void backward(std::span<const Example> block, const float* values, float sparsity, Parameters& gradient) const {
    Matrix<kBlock, kSecondHidden> at_second{};
    for (size_t example = 0; example < block.size(); ++example) {
      const float slope = values[example] - block[example].target;
      gradient.output[head_].bias += slope;
      gradient.output[head_].weights.add(second_[example], slope);
      at_second[example].add(network_.output[head_].weights, slope);
    }
    const auto at_first = gradient.second[head_].backward(second_columns_, first_, second_, at_second);
    const auto at_products = gradient.first[head_].backward(first_columns_, products_, first_, at_first);
    for (size_t example = 0; example < block.size(); ++example) {
      for (int half = 0; half < 2; ++half) {
        Units<kProducts> slopes;
        for (int index = 0; index < Units<kProducts>::kVectors; ++index) {
          const Floats through =
              (at_products[example].vectors[index] + sparsity) * factors_[1 - half][example].vectors[index];
          slopes.vectors[index] = back_through_clip(factors_[half][example].vectors[index], through);
        }
        block[example].for_each_row([&](int row) { gradient.rows[row][half].add(slopes); });
      }
    }
  }

 private:
  const Parameters& network_;
  int head_;
  alignas(64) Matrix<kHidden, kProducts> first_columns_;
  Matrix<kSecondHidden, kHidden> second_columns_;
  std::array<Matrix<kBlock, kProducts>, 2> factors_{};
  Matrix<kBlock, kProducts> products_{};
  Matrix<kBlock, kHidden> first_{};
  Matrix<kBlock, kSecondHidden> second_{};
};

}  // namespace

extern "C" {

// Writes each example's value, and adds to the gradient unless that is null. They must be sorted by their heads.
void run_examples(const void* network, const void* rows, int count, float sparsity, float* values, void* gradient) {
  const std::span examples(static_cast<const Example*>(rows), count);
  for (int head = 0; head < kHeads; ++head) {
    const std::span own = std::ranges::equal_range(examples, head, {}, &Example::head);
    Pass pass(*static_cast<const Parameters*>(network), head);
    for (size_t first = 0; first < own.size(); first += kBlock) {
      const auto block = own.subspan(first, std::min<size_t>(kBlock, own.size() - first));
      float* const out = values + (block.data() - examples.data());
      pass.forward(block, out);
      if (gradient != nullptr) pass.backward(block, out, sparsity, *static_cast<Parameters*>(gradient));
    }
  }
}
}
