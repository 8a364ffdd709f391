#include "base/memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdint>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace playout {

std::size_t installed_memory() {
  const auto pages = sysconf(_SC_PHYS_PAGES);
  return pages > 0 ? static_cast<std::size_t>(pages * sysconf(_SC_PAGESIZE)) : SIZE_MAX;
}

void require_memory(double bytes, std::string_view purpose, std::string_view remedy) {
  const auto installed = static_cast<double>(installed_memory());
  if (bytes <= installed) return;
  const auto megabytes = [](double size) { return static_cast<std::uint64_t>(std::min(size / (1 << 20), 1e18)); };
  throw LimitError(
      cat(purpose, " needs ", megabytes(bytes), " MB, but this machine has ", megabytes(installed), " MB; ", remedy));
}

}  // namespace playout
