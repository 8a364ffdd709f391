// The vector types, and the few operations on them that differ between instruction sets.
#pragma once

#if defined(PLAYOUT_FOR_AVX512)
#include "base/lanes/avx512.hpp"
#elif defined(PLAYOUT_FOR_AVX2)
#include "base/lanes/avx2.hpp"
#else
#include "base/lanes/neon.hpp"
#endif
