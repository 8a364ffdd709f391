// The portable path, which the kernels must equal.
#include "base/nnue/evaluator.hpp"

#include <algorithm>

namespace playout::nnue {
namespace {

template <int Width>
void update(const Network<Width>& network, Accumulator<Width>& accumulator, Inputs inputs) {
  for (size_t word = 0; word < inputs.size(); ++word) {
    for (const int bit : Bits(inputs[word] ^ accumulator.inputs[word])) {
      const auto sign = static_cast<std::int16_t>(has_bit(inputs[word], bit) ? 1 : -1);
      const Row<Width> row = network.rows[word][bit];  // a copy can't overlap the sums, so the loop is vectorized
      for (int unit = 0; unit < Width; ++unit) accumulator.sums.values[unit] += sign * row.values[unit];
    }
  }
  std::ranges::copy(inputs, accumulator.inputs.begin());
}

template <int Width>
std::array<std::int16_t, Width / 2> products_of(const Row<Width>& sums) {
  constexpr int kShift = 2 * kSumBits - kProductBits;
  const auto clipped = [&](int unit) { return std::clamp<std::int16_t>(sums.values[unit], 0, (1 << kSumBits) - 1); };
  std::array<std::int16_t, Width / 2> products{};
  for (int unit = 0; unit < Width / 2; ++unit) {
    products[unit] = static_cast<uint16_t>(clipped(unit) * clipped(unit + Width / 2) + (1 << kShift) / 2) >> kShift;
  }
  return products;
}

template <class Weight, int In, int Out>
std::array<int, Out> affine(const Layer<Weight, In, Out>& layer, const auto& inputs) {
  std::array<int, Out> sums = layer.biases;
  for (int in = 0; in < In; ++in) {
    if (inputs[in] == 0) continue;  // as most are
    for (int out = 0; out < Out; ++out) sums[out] += inputs[in] * layer.weight(in, out);
  }
  return sums;
}

template <size_t Units>
std::array<int, Units> clipped_relu(std::array<int, Units> sums, int bits) {
  for (int& sum : sums) sum = std::clamp(sum >> (bits - kFineBits), 0, 1 << kFineBits);
  return sums;
}

template <int Width>
int forward_portably(const Network<Width>& network, Accumulator<Width>& accumulator, Inputs inputs, int head) {
  update(network, accumulator, inputs);
  const Head<Width>& layers = network.heads[head];
  const auto first = clipped_relu(affine(layers.first, products_of(accumulator.sums)), kProductBits + kByteWeightBits);
  const auto second = clipped_relu(affine(layers.second, first), 2 * kFineBits);
  return affine(layers.output, second)[0] / (1 << (2 * kFineBits - kScoreBits));
}

}  // namespace

template <int Width>
Forward<Width> forward_for(Isa isa) {
  Forward<Width> forward = forward_portably<Width>;
  run_vectorized(isa, [&]<Isa Set> { forward = forward_kernel<Set, Width>(); });
  return forward;
}

template Forward<kNarrow> forward_for(Isa);
template Forward<kWide> forward_for(Isa);

}  // namespace playout::nnue
