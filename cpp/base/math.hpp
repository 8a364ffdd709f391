// Functions whose library versions round differently from system to system, which would change a search.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace playout {

// The natural logarithm of a count from 1 up, to within 0.001.
constexpr float log_of_count(std::uint64_t count) {
  const int exponent = static_cast<int>(std::bit_width(count)) - 1;
  const float mantissa = static_cast<float>(count) / static_cast<float>(std::uint64_t{1} << exponent);
  const float z = (mantissa - 1) / (mantissa + 1);
  return 0.693147F * static_cast<float>(exponent) + 2 * z * (1 + z * z * (1.0F / 3 + z * z / 5));
}

// Within a thousandth of e^x for x up to ±4, and the same on every machine.
constexpr double exponential(double x) {
  x = 1 + std::clamp(x, -64.0, 64.0) / 8192;
  for (int doubling = 0; doubling < 13; ++doubling) x *= x;
  return x;
}

constexpr double logistic(double x) { return 1 / (1 + exponential(-x)); }

}  // namespace playout
