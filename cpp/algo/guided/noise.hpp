// The noise that makes a root explore.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "base/random.hpp"

namespace playout::guided {

// Strictly between 0 and 1.
inline double uniform(Random& random) { return (static_cast<double>(random.next() >> 12) + 0.5) * 0x1p-52; }

inline double gumbel_noise(Random& random) { return -std::log(-std::log(uniform(random))); }

// The logarithm of a gamma variate, which for a small `shape` would itself underflow. By Marsaglia and Tsang's method
// for `shape + 1`, with a normal variate by Box and Muller's.
inline double log_of_gamma_variate(Random& random, double shape) {
  const double d = shape + 2.0 / 3;
  for (;;) {
    const double radius = std::sqrt(-2 * std::log(uniform(random)));
    const double normal = radius * std::cos(2 * std::numbers::pi * uniform(random));
    const double v = std::pow(1 + normal / std::sqrt(9 * d), 3);
    if (v > 0 && std::log(uniform(random)) < normal * normal / 2 + d * (1 - v + std::log(v)))
      return std::log(d * v) + std::log(uniform(random)) / shape;
  }
}

inline void write_dirichlet_noise(Random& random, double alpha, std::span<double> shares) {
  for (double& share : shares) share = log_of_gamma_variate(random, alpha);
  const double highest = std::ranges::max(shares);
  double sum = 0;
  for (double& share : shares) sum += share = std::exp(share - highest);
  for (double& share : shares) share /= sum;
}

}  // namespace playout::guided
