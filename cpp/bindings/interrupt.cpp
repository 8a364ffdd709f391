// Long work that Ctrl-C can stop.
#include <pthread.h>

#include <algorithm>
#include <chrono>
#include <future>

#include "base/parallel.hpp"
#include "bindings/bindings.hpp"

namespace playout::bindings {
namespace {

constexpr std::chrono::milliseconds kPatience(20);

// The error that a signal's handler or `tick` raised, if any.
std::exception_ptr attend(const std::function<void()>& tick) {
  try {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    tick();
    return nullptr;
  } catch (const std::exception&) {
    return std::current_exception();
  }
}

// `threading.stack_size` can leave a thread far less than a deep search needs.
bool has_stack_to_spare() {
#ifdef __linux__
  constexpr uintptr_t kEnough = uintptr_t{2} << 20;
  static thread_local const auto kStack = [] {
    void* lowest = nullptr;
    size_t size = 0;
    if (pthread_attr_t attributes; pthread_getattr_np(pthread_self(), &attributes) == 0) {
      pthread_attr_getstack(&attributes, &lowest, &size);
      pthread_attr_destroy(&attributes);
    }
    return std::pair(reinterpret_cast<uintptr_t>(lowest), size);
  }();
  const uintptr_t left = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - kStack.first;
  return left >= kEnough && left <= kStack.second;
#else
  return false;
#endif
}

}  // namespace

void run_interruptibly(Control& control, const std::function<void()>& work, const std::function<void()>& tick) {
  std::packaged_task<void()> task(work);
  std::future<void> finished = task.get_future();
  std::thread worker = start_thread([&] { task(); });

  std::exception_ptr interruption;
  while (worker.joinable()) {
    {
      const WithoutGil released;
      if (interruption || finished.wait_for(kPatience) == std::future_status::ready) worker.join();
    }
    if (!worker.joinable()) break;
    interruption = parking_at_exit([&] { return attend(tick); });
    if (interruption) control.stop();
  }
  if (interruption) std::rethrow_exception(interruption);
  finished.get();
}

void run_polling(Control& control, const PollingWork& work, const std::function<void()>& tick) {
  if (!has_stack_to_spare()) return run_interruptibly(control, [&] { work({}); }, tick);

  using Clock = std::chrono::steady_clock;
  prepare_to_throw();
  std::exception_ptr interruption;
  {
    WithoutGil released;
    Clock::time_point due = Clock::now() + kPatience;
    const auto poll = [&] {
      const Clock::time_point began = Clock::now();
      if (began < due || interruption) return;
      interruption = released.with_gil([&] { return attend(tick); });
      if (interruption) control.stop();
      // The work stands still meanwhile, so where the GIL is busy or `tick` is slow, polls become rarer.
      const Clock::time_point ended = Clock::now();
      due = ended + std::clamp<Clock::duration>(20 * (ended - began), kPatience, 4 * kPatience);
    };
    work(std::cref(poll));
  }
  if (interruption) std::rethrow_exception(interruption);
}

}  // namespace playout::bindings
