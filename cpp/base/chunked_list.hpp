// A long list that grows without copying, so it never needs twice its size.
#pragma once

#include <cassert>
#include <type_traits>
#include <vector>

#include "base/mapping.hpp"

namespace playout {

template <class T>
class ChunkedList {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  void push(const T& item) {
    if (size_ == chunks_.size() * kChunk) chunks_.push_back(map_zeroed<T>(kChunk));
    (*this)[size_++] = item;
  }

  std::size_t size() const { return size_; }
  T& operator[](std::size_t index) const {
    assert(index < size_);
    return chunks_[index / kChunk][index % kChunk];
  }

 private:
  static constexpr std::size_t kChunk = std::size_t{1} << 19;  // whole huge pages

  std::vector<Mapping<T>> chunks_;
  std::size_t size_ = 0;
};

}  // namespace playout
