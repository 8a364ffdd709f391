#include "games/cards/engine/style.hpp"

#include <algorithm>

#include "base/math.hpp"

namespace playout::cards {
namespace {

using Square = std::array<Merits, kMerits>;

// The prior's precision for each weight. It is loose, since a strict rule needs large weights.
constexpr Merits kPrecision = {0.5, 0.01, 0.1, 0.2, 0.1, 0.1, 0.2, 0.2};

// The posterior's logarithm around some weights, to the second order.
struct Expansion {
  double height = 0;
  Merits slope{};
  Square curvature{};
};

Expansion expand(const Style& style, std::span<const Choice> choices) {
  Expansion at;
  for (int merit = 0; merit < kMerits; ++merit) {
    const double offset = style.weights[merit] - Style().weights[merit];
    at.height -= kPrecision[merit] * offset * offset / 2;
    at.slope[merit] = -kPrecision[merit] * offset;
    at.curvature[merit][merit] = kPrecision[merit];
  }
  for (const Choice& choice : choices) {
    std::array<double, kHandSize> odds{};
    double total = 0;
    for (size_t card = 0; card < choice.size(); ++card)
      total += odds[card] = exponential(style.liking(choice[card]) - style.liking(choice[0]));
    Merits mean{};
    for (size_t card = 0; card < choice.size(); ++card) {
      for (int merit = 0; merit < kMerits; ++merit) mean[merit] += odds[card] / total * choice[card][merit];
    }
    at.height -= logarithm(total);
    for (int row = 0; row < kMerits; ++row) {
      at.slope[row] += choice[0][row] - mean[row];
      for (size_t card = 0; card < choice.size(); ++card) {
        const double weighted = odds[card] / total * (choice[card][row] - mean[row]);
        for (int column = 0; column < kMerits; ++column)
          at.curvature[row][column] += weighted * (choice[card][column] - mean[column]);
      }
    }
  }
  return at;
}

// Gaussian elimination, which needs no pivots here. It leaves Newton's step in the slope, and returns the determinant.
double eliminate(Expansion& at) {
  double determinant = 1;
  for (int pivot = 0; pivot < kMerits; ++pivot) {
    determinant *= at.curvature[pivot][pivot];
    for (int row = 0; row < kMerits; ++row) {
      const double factor = row == pivot ? 0 : at.curvature[row][pivot] / at.curvature[pivot][pivot];
      for (int column = pivot; column < kMerits; ++column)
        at.curvature[row][column] -= factor * at.curvature[pivot][column];
      at.slope[row] -= factor * at.slope[pivot];
    }
  }
  for (int merit = 0; merit < kMerits; ++merit) at.slope[merit] /= at.curvature[merit][merit];
  return determinant;
}

}  // namespace

Merits merits_of(const Traits& traits, double advantage) {
  Merits merits{advantage};
  for (int trait = 0; trait + 1 < kMerits; ++trait)
    merits[trait + 1] = static_cast<double>(traits[trait]) / kUnits[trait];
  return merits;
}

// A few choices fit many styles by chance. So the fit counts only as far as the evidence for it, by Laplace's
// approximation, outweighs that for the usual style.
Style Style::fit(std::span<const Choice> choices) {
  constexpr int kSteps = 8;
  constexpr double kLeastGain = 0.1;
  constexpr double kDoubt = 3;  // the logarithm of the odds against an unusual style, before any choice
  Style style;
  Expansion at = expand(style, choices);
  const double usual = at.height;
  for (int step = 0; step < kSteps; ++step) {
    Expansion newton = at;
    eliminate(newton);
    const double before = at.height;
    for (const double length : {1.0, 0.3, 0.1}) {
      Style next = style;
      for (int merit = 0; merit < kMerits; ++merit) next.weights[merit] += length * newton.slope[merit];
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
  const double trust = logistic(at.height - logarithm(narrowing) / 2 - usual - kDoubt);
  for (int merit = 0; merit < kMerits; ++merit)
    style.weights[merit] += (1 - trust) * (Style().weights[merit] - style.weights[merit]);
  return style;
}

}  // namespace playout::cards
