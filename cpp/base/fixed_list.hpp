// A list on the stack, for moves.
#pragma once

#include <array>
#include <cassert>

namespace playout {

template <class T, int Capacity>
class FixedList {
 public:
  static constexpr int kCapacity = Capacity;

  // Provided by hand so that `FixedList list{}` does not clear the whole array.
  FixedList() {}  // NOLINT(modernize-use-equals-default)

  void push(const T& item) {
    assert(size_ < Capacity);
    items_[size_++] = item;
  }
  void clear() { size_ = 0; }
  void shrink(int size) {
    assert(size >= 0 && size <= size_);
    size_ = size;
  }

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == Capacity; }
  T& operator[](int index) {
    assert(index >= 0 && index < size_);
    return items_[index];
  }
  const T& operator[](int index) const {
    assert(index >= 0 && index < size_);
    return items_[index];
  }
  T* begin() { return items_.data(); }
  T* end() { return items_.data() + size_; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return items_.data() + size_; }

 private:
  int size_ = 0;
  std::array<T, Capacity> items_;
};

}  // namespace playout
