// Threads that live for one call. A pool that outlived the call would hang after fork.
#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <mutex>
#include <thread>

#include "base/bits.hpp"
#include "base/control.hpp"

namespace playout {

// A thread's first exception allocates, and the C library aborts if that fails. This allocates ahead.
void prepare_to_throw();

// Guards what all of a process shares. A fork waits for it, or the child might find it held for ever.
std::mutex& process_mutex();

// Throws LimitError where the system refuses another thread.
std::thread start_thread(std::function<void()> work);

// Calls work(0) ... work(threads - 1) at once, the first on this thread. The first exception stops
// `control` and is thrown again here, after every thread has ended.
void run_on_threads(int threads, Control& control, const std::function<void(int)>& work);

// Calls work(worker, task) for each task below `tasks`, in any order, until `control` is stopped.
template <class Work>
void parallel_for(uint64_t tasks, int threads, Control& control, const Work& work) {
  std::atomic<uint64_t> next{0};
  run_on_threads(static_cast<int>(std::min<uint64_t>(threads, tasks)), control, [&](int worker) {
    for (uint64_t task = next++; task < tasks && !control.stopped(); task = next++) work(worker, task);
  });
}

}  // namespace playout
