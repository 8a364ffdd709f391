// Refuses a size that can't work before any of it is allocated. The system would otherwise promise the
// memory, and kill the process when it is used.
#pragma once

#include <cstddef>
#include <string_view>

namespace playout {

// The machine's memory in bytes, or the largest size if the system won't say.
std::size_t installed_memory();

// Throws LimitError if `bytes` is more than the machine's memory. `remedy` says what to lower.
void require_memory(double bytes, std::string_view purpose, std::string_view remedy);

}  // namespace playout
