#include "games/cards/engine/style.hpp"

#include <algorithm>

#include "base/math.hpp"

namespace playout::cards {
namespace {

using Square = std::array<Traits, kTraits>;

// The prior's precision for each weight. It is loose, since a strict rule needs large weights.
constexpr Traits kPrecision = {0.5, 0.1, 0.01, 0.1, 0.2, 0.2, 0.05, 0.2};

// The posterior's logarithm around some weights, to the second order.
struct Expansion {
  double height = 0;
  Traits slope{};
  Square curvature{};
};

Expansion expand(const Style& style, std::span<const Choice> choices) {
  Expansion at;
  for (int trait = 0; trait < kTraits; ++trait) {
    const double offset = style.weights[trait] - Style().weights[trait];
    at.height -= kPrecision[trait] * offset * offset / 2;
    at.slope[trait] = -kPrecision[trait] * offset;
    at.curvature[trait][trait] = kPrecision[trait];
  }
  for (const Choice& choice : choices) {
    std::array<double, kHandSize> odds{};
    double total = 0;
    for (size_t card = 0; card < choice.size(); ++card)
      total += odds[card] = exponential(style.liking(choice[card]) - style.liking(choice[0]));
    Traits mean{};
    for (size_t card = 0; card < choice.size(); ++card) {
      for (int trait = 0; trait < kTraits; ++trait) mean[trait] += odds[card] / total * choice[card][trait];
    }
    at.height -= logarithm(total);
    for (int row = 0; row < kTraits; ++row) {
      at.slope[row] += choice[0][row] - mean[row];
      for (size_t card = 0; card < choice.size(); ++card) {
        const double weighted = odds[card] / total * (choice[card][row] - mean[row]);
        for (int column = 0; column < kTraits; ++column)
          at.curvature[row][column] += weighted * (choice[card][column] - mean[column]);
      }
    }
  }
  return at;
}

// Gaussian elimination, which needs no pivots here. It leaves Newton's step in the slope, and returns the determinant.
double eliminate(Expansion& at) {
  double determinant = 1;
  for (int pivot = 0; pivot < kTraits; ++pivot) {
    determinant *= at.curvature[pivot][pivot];
    for (int row = 0; row < kTraits; ++row) {
      const double factor = row == pivot ? 0 : at.curvature[row][pivot] / at.curvature[pivot][pivot];
      for (int column = pivot; column < kTraits; ++column)
        at.curvature[row][column] -= factor * at.curvature[pivot][column];
      at.slope[row] -= factor * at.slope[pivot];
    }
  }
  for (int trait = 0; trait < kTraits; ++trait) at.slope[trait] /= at.curvature[trait][trait];
  return determinant;
}

}  // namespace

Traits traits_of(const Position& position, const TrickOutlook& outlook, int card, double advantage) {
  const double value = value_of(card) / 5.5 - 1;
  const double beats = outlook.beats_the_trick(card) && position.trick_size > 0 ? 1 : 0;
  return {advantage,   outlook.gain(card) / 16.0,
          value,       value * value,
          beats,       beats * value,
          card / 30.0, position.piles[position.mover].has(colour_of(card)) ? 1.0 : 0.0};
}

// A few choices fit many styles by chance. So the fit counts only as far as the evidence for it, by Laplace's
// approximation, outweighs that for the usual style.
Style Style::fit(std::span<const Choice> choices) {
  constexpr int kSteps = 8;
  constexpr double kLeastGain = 0.1;
  constexpr double kNoAdvice = 0.15;  // a weight that is not worth the network's time
  Style style;
  Expansion at = expand(style, choices);
  const double usual = at.height;
  for (int step = 0; step < kSteps; ++step) {
    Expansion newton = at;
    eliminate(newton);
    const double before = at.height;
    for (const double length : {1.0, 0.3, 0.1}) {
      Style next = style;
      for (int trait = 0; trait < kTraits; ++trait) next.weights[trait] += length * newton.slope[trait];
      const Expansion there = expand(next, choices);
      if (there.height < before) continue;
      style = next;
      at = there;
      break;
    }
    if (at.height < before + kLeastGain) break;
  }
  double narrowing = eliminate(at);
  for (const double precision : kPrecision) narrowing /= precision;
  const double trust = logistic(at.height - logarithm(narrowing) / 2 - usual);
  for (int trait = 0; trait < kTraits; ++trait)
    style.weights[trait] += (1 - trust) * (Style().weights[trait] - style.weights[trait]);
  if (std::abs(style.weights[0]) < kNoAdvice) style.weights[0] = 0;
  return style;
}

}  // namespace playout::cards
