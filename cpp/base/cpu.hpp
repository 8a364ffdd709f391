// Picks the instruction set at run time.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <string_view>

namespace playout {

// By the width of their vectors.
enum class Isa : std::uint8_t { kScalar, kNeon, kAvx2, kAvx512 };

// Those that this build has kernels for.
#ifndef PLAYOUT_HAS_KERNELS
inline constexpr std::array<Isa, 0> kKernelSets{};
#elif defined(__aarch64__)
inline constexpr std::array kKernelSets{Isa::kNeon};
#else
inline constexpr std::array kKernelSets{Isa::kAvx2, Isa::kAvx512};
#endif

// The best set that this processor has, capped by the environment variable PLAYOUT_SIMD.
Isa active_isa();
std::string_view isa_name(Isa isa);

// The set of the last kernel that ran. Tests reset and read it, or they might compare the portable path with itself.
inline std::atomic<Isa> last_kernel_isa{Isa::kScalar};

// Calls kernel.template operator()<isa>() and returns true, unless `isa` is the scalar one.
template <class Kernel>
bool run_vectorized(Isa isa, [[maybe_unused]] const Kernel& kernel) {
#ifdef PLAYOUT_HAS_KERNELS
  static_assert(kKernelSets.size() <= 2);
  if (isa == kKernelSets.front()) {
    kernel.template operator()<kKernelSets.front()>();
  } else if (isa == kKernelSets.back()) {
    kernel.template operator()<kKernelSets.back()>();
  }
#endif
  // Stored only when it changes, so that threads don't contend for it.
  if (isa != last_kernel_isa.load(std::memory_order_relaxed)) last_kernel_isa.store(isa, std::memory_order_relaxed);
  return isa != Isa::kScalar;
}

}  // namespace playout
