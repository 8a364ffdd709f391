// Long work that Ctrl-C can stop.
#include <chrono>
#include <future>

#include "base/parallel.hpp"
#include "bindings/bindings.hpp"

namespace playout::bindings {

WithoutGil::~WithoutGil() {
  try {
    PyEval_RestoreThread(thread_);
  } catch (...) {
    // The interpreter is exiting, and ends a daemon thread by unwinding it, which would abort the process.
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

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
    try {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      tick();
    } catch (const std::exception&) {
      interruption = std::current_exception();
      control.stop();
    }
  }
  if (interruption) std::rethrow_exception(interruption);
  finished.get();
}

void run_with_progress(Control& control, const std::function<void()>& work, const Progress& progress) {
  const auto report = [&] {
    if (!progress.is_none()) progress(control.done(), control.total());
  };
  run_interruptibly(control, work, report);
  report();
}

}  // namespace playout::bindings
