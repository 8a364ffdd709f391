#include "base/cpu.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace playout {
namespace {

Isa best_isa() {
#ifdef PLAYOUT_HAS_KERNELS
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2")) {
    return Isa::kScalar;
  }
#ifdef PLAYOUT_EMULATE_AVX512
  return Isa::kAvx512;
#else
  const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
  return avx512 ? Isa::kAvx512 : Isa::kAvx2;
#endif
#else
  return Isa::kScalar;
#endif
}

}  // namespace

std::string_view isa_name(Isa isa) {
  if (isa == Isa::kAvx512) return "avx512";
  return isa == Isa::kAvx2 ? "avx2" : "scalar";
}

Isa active_isa() {
  const char* setting = std::getenv("PLAYOUT_SIMD");
  const std::string cap = squash(setting == nullptr ? "" : setting);
  if (cap.empty()) return best_isa();
  for (const Isa isa : {Isa::kScalar, Isa::kAvx2, Isa::kAvx512}) {
    if (cap == isa_name(isa)) return std::min(isa, best_isa());
  }
  throw OptionError("PLAYOUT_SIMD must be scalar, avx2 or avx512, not " + quote(setting));
}

}  // namespace playout
