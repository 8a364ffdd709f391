// A large table whose pages cost nothing until they are used.
#pragma once

#include <cassert>
#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

namespace playout {

template <class T>
class ZeroedArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  ZeroedArray() = default;

  // Throws std::bad_alloc. One spare item leaves room to align the first.
  explicit ZeroedArray(std::size_t size) : memory_(std::calloc(size + 1, sizeof(T))), size_(size) {
    if (!memory_) throw std::bad_alloc();
    void* start = memory_.get();
    std::size_t room = (size + 1) * sizeof(T);
    items_ = static_cast<T*>(std::align(alignof(T), size * sizeof(T), start, room));
  }

  std::size_t size() const { return size_; }
  T& operator[](std::size_t index) const {
    assert(index < size_);
    return items_[index];
  }

  // The item that a well-mixed hash falls on.
  T& at_hash(std::uint64_t hash) const {
    assert(size_ > 0);
    return items_[static_cast<std::size_t>(static_cast<__uint128_t>(hash) * size_ >> 64)];
  }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  std::unique_ptr<void, Free> memory_;
  T* items_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace playout
