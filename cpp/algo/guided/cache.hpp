// Evaluations by key, in bounded memory. They lie in a ring, so they can have any length, and the oldest go first.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/zeroed_array.hpp"

namespace playout::guided {

class EvaluationCache {
 public:
  explicit EvaluationCache(std::size_t bytes)
      : index_(bytes / 4 / sizeof(Slot)), ring_((bytes - bytes / 4) / sizeof(float)), written_(ring_.size()) {}

  // Empty if there is none. It lasts until the next `store`, and several threads may ask at once.
  std::span<const float> find(std::uint64_t key, std::size_t length) const {
    if (index_.size() == 0) return {};
    const Slot& slot = index_.at_hash(key);
    if (slot.key != key || slot.end + ring_.size() < written_ + length) return {};
    const std::size_t start = (slot.end - length) % ring_.size();
    return start + length <= ring_.size() ? std::span<const float>(&ring_[start], length) : std::span<const float>();
  }

  void store(std::uint64_t key, std::span<const float> evaluation) {
    if (index_.size() == 0 || evaluation.size() > ring_.size()) return;
    const std::size_t room = ring_.size() - written_ % ring_.size();
    if (room < evaluation.size()) written_ += room;
    std::ranges::copy(evaluation, &ring_[written_ % ring_.size()]);
    written_ += evaluation.size();
    index_.at_hash(key) = {key, written_};
  }

  void clear() { written_ += ring_.size(); }

 private:
  struct Slot {
    std::uint64_t key;
    std::uint64_t end;  // `written_`, just after it was stored
  };

  ZeroedArray<Slot> index_;
  ZeroedArray<float> ring_;
  std::uint64_t written_;  // starts a lap ahead, which makes the zeroed slots too old
};

}  // namespace playout::guided
