#include "base/memory.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace playout {

namespace {

std::atomic<std::size_t> usable_bytes = SIZE_MAX;

}  // namespace

std::size_t usable_memory() { return usable_bytes; }
void set_usable_memory(std::size_t bytes) { usable_bytes = bytes; }

void require_memory(double bytes, std::string_view purpose, std::string_view remedy) {
  const auto usable = static_cast<double>(usable_memory());
  if (bytes <= usable) return;
  const auto megabytes = [](double size) { return static_cast<std::uint64_t>(std::min(size / (1 << 20), 1e18)); };
  throw LimitError(
      cat(purpose, " needs ", megabytes(bytes), " MB, but this machine has ", megabytes(usable), " MB; ", remedy));
}

}  // namespace playout
