// The link between long work and whoever waits for it: a stop flag one way, progress the other.
#pragma once

#include <atomic>
#include <cstdint>

namespace playout {

class Control {
 public:
  void stop() { stopped_.store(true, std::memory_order_relaxed); }
  bool stopped() const { return stopped_.load(std::memory_order_relaxed); }

  void expect(std::uint64_t units) { total_.store(units, std::memory_order_relaxed); }
  void advance(std::uint64_t units) { done_.fetch_add(units, std::memory_order_relaxed); }
  std::uint64_t total() const { return total_.load(std::memory_order_relaxed); }
  std::uint64_t done() const { return done_.load(std::memory_order_relaxed); }

 private:
  // Workers read the flag all the time, so it does not share a cache line with what they write.
  alignas(64) std::atomic<bool> stopped_{false};
  alignas(64) std::atomic<std::uint64_t> done_{0};
  std::atomic<std::uint64_t> total_{0};
};

}  // namespace playout
