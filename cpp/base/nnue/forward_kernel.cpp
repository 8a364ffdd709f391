// The network in vectors.
#include "base/lanes/vectors.hpp"
#include "base/nnue/evaluator.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {
namespace {

using namespace nnue;

using Shorts = std::int16_t __attribute__((vector_size(4 * kLanes), may_alias));
using UnsignedShorts = uint16_t __attribute__((vector_size(4 * kLanes), may_alias));
using Sums = int __attribute__((vector_size(4 * kLanes), may_alias));

template <int Width>
constexpr int kVectorsARow = Width / (2 * kLanes);

template <class Vector>
const Vector* vectors_at(const auto& aligned) {
  return reinterpret_cast<const Vector*>(&aligned);
}

// A move takes one input away and adds another, so they go in pairs.
template <int Width>
inline void update(const Network<Width>& network, Accumulator<Width>& accumulator, Inputs inputs) {
  auto* sums = reinterpret_cast<UnsignedShorts*>(&accumulator.sums);
  for (size_t word = 0; word < inputs.size(); ++word) {
    uint64_t added = inputs[word] & ~accumulator.inputs[word];
    uint64_t removed = accumulator.inputs[word] & ~inputs[word];
    for (; (added | removed) != 0; added &= added - 1, removed &= removed - 1) {
      const auto* plus = vectors_at<UnsignedShorts>(network.rows[word][first_bit(added)]);
      const auto* minus = vectors_at<UnsignedShorts>(network.rows[word][first_bit(removed)]);
#pragma GCC unroll 32
      for (int index = 0; index < kVectorsARow<Width>; ++index) sums[index] += plus[index] - minus[index];
    }
    accumulator.inputs[word] = inputs[word];
  }
}

template <class Vector>
inline Vector clipped(Vector values, Vector most) {
  values = values < 0 ? Vector{} : values;
  return values < most ? values : most;
}

template <int Width>
inline Lanes products_at(const Shorts* sums) {
  constexpr int kShift = 2 * kSumBits - kProductBits;
  constexpr std::int16_t kLargest = (1 << kSumBits) - 1;
  const Shorts most = Shorts{} + kLargest;
  const auto product =
      as<UnsignedShorts>(clipped(sums[0], most)) * as<UnsignedShorts>(clipped(sums[kVectorsARow<Width> / 2], most));
  return as<Lanes>((product + (1 << kShift) / 2) >> kShift);
}

// A layer's units, in registers.
template <int Count>
struct Units {
  static constexpr int kVectors = Count / kLanes;
  Sums vectors[kVectors];  // NOLINT(modernize-avoid-c-arrays): std::array drops vector attributes

  explicit Units(const std::array<int, Count>& biases) { std::memcpy(vectors, &biases, sizeof vectors); }

  // `group` holds four bytes or two shorts of the layer's inputs.
  template <class Weight, size_t Group>
  void add(uint32_t group, const std::array<std::array<Weight, Group>, Count>& weights) {
#pragma GCC unroll 4
    for (int index = 0; index < kVectors; ++index) {
      const auto row = as<Lanes>(vectors_at<Sums>(weights)[index]);
      vectors[index] += Group == 4 ? dot_bytes(Lanes{} + group, row) : dot_shorts(Lanes{} + group, row);
    }
  }

  // The clipped ReLU, as pairs of shorts.
  std::array<uint32_t, Count / 2> activated(int bits) const {
    using Narrow = std::int16_t __attribute__((vector_size(2 * kLanes)));
    std::array<uint32_t, Count / 2> pairs;
#pragma GCC unroll 4
    for (int index = 0; index < kVectors; ++index) {
      const Sums units = clipped(vectors[index] >> (bits - kFineBits), Sums{} + (1 << kFineBits));
      const auto narrow = __builtin_convertvector(units, Narrow);
      std::memcpy(&pairs[index * kLanes / 2], &narrow, sizeof narrow);
    }
    return pairs;
  }
};

// Most products are 0, so only the groups that have another value are multiplied.
template <int Width>
inline Units<kHidden> first_layer(const Head<Width>& head, const Row<Width>& sums) {
  constexpr int kVectorsAMask = 64 / kLanes;
  Units<kHidden> units(head.first.biases);
  alignas(64) std::array<uint32_t, Width / 8> groups;
  std::array<uint64_t, (Width / 8 + 63) / 64> nonzero{};
#pragma GCC unroll 16
  for (int index = 0; index < kVectorsARow<Width> / 4; ++index) {
    const Shorts* at = vectors_at<Shorts>(sums) + 2 * index;
    const Lanes bytes = narrow_to_bytes(products_at<Width>(at), products_at<Width>(at + 1));
    std::memcpy(&groups[index * kLanes], &bytes, sizeof bytes);
    nonzero[index / kVectorsAMask] |= uint64_t{lanes_of(as<Lanes>(bytes != 0))} << index % kVectorsAMask * kLanes;
  }
  for (size_t word = 0; word < nonzero.size(); ++word) {
    for (const int bit : Bits(nonzero[word])) units.add(groups[64 * word + bit], head.first.weights[64 * word + bit]);
  }
  return units;
}

template <int Width>
inline int forward(const Network<Width>& network, Accumulator<Width>& accumulator, Inputs inputs, int phase) {
  update(network, accumulator, inputs);
  const Head<Width>& head = network.heads[phase];
  const auto first = first_layer(head, accumulator.sums).activated(kProductBits + kByteWeightBits);
  Units<kSecondHidden> units(head.second.biases);
#pragma GCC unroll 16
  for (int pair = 0; pair < kHidden / 2; ++pair) units.add(first[pair], head.second.weights[pair]);
  const auto second = as<std::array<std::int16_t, kSecondHidden>>(units.activated(2 * kFineBits));
  const auto weights = as<std::array<std::int16_t, kSecondHidden>>(head.output.weights);
  int output = head.output.biases[0];
  for (int unit = 0; unit < kSecondHidden; ++unit) output += second[unit] * weights[unit];
  return output / (1 << (2 * kFineBits - kScoreBits));
}

}  // namespace
}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END

namespace playout::nnue {

template <>
Forward<kNarrow> forward_kernel<PLAYOUT_ISA::kIsa, kNarrow>() {
  return PLAYOUT_ISA::forward<kNarrow>;
}
template <>
Forward<kWide> forward_kernel<PLAYOUT_ISA::kIsa, kWide>() {
  return PLAYOUT_ISA::forward<kWide>;
}

}  // namespace playout::nnue
