// Refuses a size that can't work before any of it is allocated. The system would otherwise promise the
// memory, and kill the process when it is used.
#pragma once

#include <cstddef>
#include <string_view>

namespace playout {

// The bytes of the machine or its container, which the Python package works out. Until then there is no limit.
std::size_t usable_memory();
void set_usable_memory(std::size_t bytes);

// Throws LimitError if `bytes` is more than that. `remedy` says what to lower.
void require_memory(double bytes, std::string_view purpose, std::string_view remedy);

}  // namespace playout
