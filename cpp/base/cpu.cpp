#include "base/cpu.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace playout {
namespace {

constexpr auto kIsaNames = std::to_array<std::string_view>({"scalar", "neon", "avx2", "avx512"});

bool is_supported([[maybe_unused]] Isa isa) {
#ifdef __x86_64__
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2"))
    return false;
#ifndef PLAYOUT_EMULATE_AVX512
  if (isa == Isa::kAvx512) {
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  }
#endif
#endif
  return true;  // NEON is part of 64-bit Arm
}

}  // namespace

std::string_view isa_name(Isa isa) { return kIsaNames.at(static_cast<size_t>(isa)); }

Isa active_isa() {
  const char* setting = std::getenv("PLAYOUT_SIMD");
  const std::string name = squash(setting == nullptr ? "" : setting);
  const auto* cap = name.empty() ? &kIsaNames.back() : std::ranges::find(kIsaNames, name);
  if (cap == kIsaNames.end())
    throw OptionError("PLAYOUT_SIMD must be neon, scalar, avx2 or avx512, not " + quote(setting));
  Isa best = Isa::kScalar;
  for (const Isa isa : kKernelSets) {
    if (static_cast<int>(isa) <= cap - kIsaNames.begin() && is_supported(isa)) best = isa;
  }
  return best;
}

}  // namespace playout
