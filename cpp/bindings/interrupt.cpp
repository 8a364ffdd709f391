// Long work that Ctrl-C can stop.
#include <chrono>
#include <future>

#include "base/parallel.hpp"
#include "bindings/bindings.hpp"

namespace playout::bindings {
namespace {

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

}  // namespace

void run_interruptibly(Control& control, const std::function<void()>& work, const std::function<void()>& tick) {
  constexpr std::chrono::milliseconds kPatience(20);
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

}  // namespace playout::bindings
