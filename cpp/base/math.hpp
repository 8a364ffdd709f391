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

// The natural logarithm of a positive number, to within 0.00001.
constexpr double logarithm(double x) {
  const auto bits = std::bit_cast<std::uint64_t>(x);
  const auto mantissa = std::bit_cast<double>((bits << 12 >> 12) | std::bit_cast<std::uint64_t>(1.0));
  const double z = (mantissa - 1) / (mantissa + 1);
  const double square = z * z;
  const double series = 1 + square * (1.0 / 3 + square * (1.0 / 5 + square * (1.0 / 7 + square / 9)));
  return 0.693147180559945 * (static_cast<int>(bits >> 52) - 1023) + 2 * z * series;
}

// Within a thousandth of e^x for x up to ±4, and the same on every machine.
constexpr double exponential(double x) {
  x = 1 + std::clamp(x, -64.0, 64.0) / 8192;
  for (int doubling = 0; doubling < 13; ++doubling) x *= x;
  return x;
}

constexpr double logistic(double x) { return 1 / (1 + exponential(-x)); }

}  // namespace playout
