#include "base/memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdint>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace playout {

void require_memory(double bytes, std::string_view purpose, std::string_view remedy) {
  const double installed = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (installed <= 0 || bytes <= installed) return;
  const auto megabytes = [](double size) { return static_cast<std::uint64_t>(std::min(size / (1 << 20), 1e18)); };
  throw LimitError(
      cat(purpose, " needs ", megabytes(bytes), " MB, but this machine has ", megabytes(installed), " MB; ", remedy));
}

}  // namespace playout
