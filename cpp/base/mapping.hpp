// Zeroed memory, straight from the system.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <new>

namespace playout {

struct Unmap {
  std::size_t bytes = 0;
  void operator()(void* start) const { munmap(start, bytes); }
};

template <class T>
using Mapping = std::unique_ptr<T[], Unmap>;  // NOLINT(modernize-avoid-c-arrays)

// Asks for huge pages, which spare random access most of its address translation. Throws std::bad_alloc.
template <class T>
Mapping<T> map_zeroed(std::size_t count) {
  const std::size_t bytes = count * sizeof(T);
  void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  madvise(start, bytes, MADV_HUGEPAGE);
#endif
  return Mapping<T>(static_cast<T*>(start), Unmap{bytes});
}

}  // namespace playout
