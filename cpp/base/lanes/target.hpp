// Kernels are compiled once for each value of PLAYOUT_LANES. Only the code between PLAYOUT_LANES_BEGIN and
// PLAYOUT_LANES_END may use the wider instructions, and it lives in a namespace of its own. A compiler flag
// would also apply to the inline functions that kernels share with portable code, and the linker could then
// keep a copy that older processors can't run.
#pragma once

#include "base/cpu.hpp"

#if PLAYOUT_LANES == 16 && defined(PLAYOUT_EMULATE_AVX512)
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#undef _mm512_madd_epi16  // SIMDe 0.7 gives this alias four arguments
#define _mm512_madd_epi16 simde_mm512_madd_epi16
#else
#include <immintrin.h>
#endif

#if PLAYOUT_LANES == 16
#define PLAYOUT_ISA avx512
#define PLAYOUT_TARGET "avx2,bmi,bmi2,avx512f,avx512bw,avx512dq,avx512vl"
#else
#define PLAYOUT_ISA avx2
#define PLAYOUT_TARGET "avx2,bmi,bmi2"
#endif

#define PLAYOUT_PRAGMA_TEXT(...) _Pragma(#__VA_ARGS__)
#define PLAYOUT_PRAGMA(...) PLAYOUT_PRAGMA_TEXT(__VA_ARGS__)

#if PLAYOUT_LANES == 16 && defined(PLAYOUT_EMULATE_AVX512)
#define PLAYOUT_LANES_BEGIN
#define PLAYOUT_LANES_END
#elif defined(__clang__)
#define PLAYOUT_LANES_BEGIN \
  PLAYOUT_PRAGMA(clang attribute push(__attribute__((target(PLAYOUT_TARGET))), apply_to = function))
#define PLAYOUT_LANES_END PLAYOUT_PRAGMA(clang attribute pop)
#else
#define PLAYOUT_LANES_BEGIN PLAYOUT_PRAGMA(GCC push_options) PLAYOUT_PRAGMA(GCC target(PLAYOUT_TARGET))
#define PLAYOUT_LANES_END PLAYOUT_PRAGMA(GCC pop_options)
#endif

namespace playout::PLAYOUT_ISA {

inline constexpr int kLanes = PLAYOUT_LANES;
inline constexpr Isa kIsa = kLanes == 16 ? Isa::kAvx512 : Isa::kAvx2;

}  // namespace playout::PLAYOUT_ISA
