// Picks the instruction set at run time.
#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

namespace playout {

enum class Isa : std::uint8_t { kScalar, kAvx2, kAvx512 };

// The best set that this processor has, capped by the environment variable PLAYOUT_SIMD.
Isa active_isa();
std::string_view isa_name(Isa isa);

// The set of the last kernel that ran. Tests reset and read it, or they might compare the portable path with itself.
inline std::atomic<Isa> last_kernel_isa{Isa::kScalar};

// Calls kernel.template operator()<isa>() and returns true, unless `isa` is the scalar one.
template <class Kernel>
bool run_vectorized([[maybe_unused]] Isa isa, [[maybe_unused]] const Kernel& kernel) {
#ifdef PLAYOUT_HAS_KERNELS
  if (isa == Isa::kAvx2) kernel.template operator()<Isa::kAvx2>();
  if (isa == Isa::kAvx512) kernel.template operator()<Isa::kAvx512>();
  // Stored only when it changes, so that threads don't contend for it.
  if (isa != last_kernel_isa.load(std::memory_order_relaxed)) last_kernel_isa.store(isa, std::memory_order_relaxed);
  return isa != Isa::kScalar;
#else
  return false;
#endif
}

}  // namespace playout
