// Kernels are compiled once for each instruction set, with PLAYOUT_FOR_ and its name defined. Only the code between
// PLAYOUT_LANES_BEGIN and PLAYOUT_LANES_END may use its instructions, and it lives in a namespace of its own. A
// compiler flag would also apply to the inline functions that kernels share with portable code, and the linker could
// then keep a copy that older processors can't run.
#pragma once

#include "base/cpu.hpp"

#if defined(PLAYOUT_FOR_AVX512)
#define PLAYOUT_ISA avx512
#define PLAYOUT_SET kAvx512
#ifdef PLAYOUT_EMULATE_AVX512
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#undef _mm512_madd_epi16  // SIMDe 0.7 gives this alias four arguments
#define _mm512_madd_epi16 simde_mm512_madd_epi16
#else
#define PLAYOUT_TARGET "avx2,bmi,bmi2,avx512f,avx512bw,avx512dq,avx512vl"
#include <immintrin.h>
#endif
#elif defined(PLAYOUT_FOR_AVX2)
#define PLAYOUT_ISA avx2
#define PLAYOUT_SET kAvx2
#define PLAYOUT_TARGET "avx2,bmi,bmi2"
#include <immintrin.h>
#else
#define PLAYOUT_ISA neon
#define PLAYOUT_SET kNeon
#include <arm_neon.h>
#endif

#define PLAYOUT_PRAGMA_TEXT(...) _Pragma(#__VA_ARGS__)
#define PLAYOUT_PRAGMA(...) PLAYOUT_PRAGMA_TEXT(__VA_ARGS__)

#ifndef PLAYOUT_TARGET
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

inline constexpr Isa kIsa = Isa::PLAYOUT_SET;
inline constexpr int kLanes = kIsa == Isa::kAvx512 ? 16 : kIsa == Isa::kAvx2 ? 8 : 4;

}  // namespace playout::PLAYOUT_ISA
