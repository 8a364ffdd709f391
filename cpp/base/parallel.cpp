#include "base/parallel.hpp"

#include <pthread.h>

#include <exception>
#include <system_error>
#include <vector>

#include "base/errors.hpp"

namespace playout {
namespace {

std::mutex shared_mutex;
void lock_shared() noexcept { shared_mutex.lock(); }
void unlock_shared() noexcept { shared_mutex.unlock(); }
[[maybe_unused]] const int kForkWaits = pthread_atfork(lock_shared, unlock_shared, unlock_shared);

}  // namespace

std::mutex& process_mutex() { return shared_mutex; }

void prepare_to_throw() { [[maybe_unused]] const volatile int pending = std::uncaught_exceptions(); }

std::thread start_thread(std::function<void()> work) {
  try {
    return std::thread([job = std::move(work)] {
      prepare_to_throw();
      job();
    });
  } catch (const std::system_error& error) {
    throw LimitError(std::string("the system refused another thread (") + error.what() +
                     "); pass fewer threads, or raise the process's thread or memory limit");
  }
}

void run_on_threads(int threads, Control& control, const std::function<void(int)>& work) {
  std::mutex mutex;
  std::exception_ptr failure;
  const auto guarded = [&](const auto& step) {
    try {
      step();
    } catch (...) {
      control.stop();
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };

  std::vector<std::thread> others;
  others.reserve(std::max(threads - 1, 0));
  guarded([&] {
    for (int worker = 1; worker < threads; ++worker) {
      others.push_back(start_thread([&, worker] { guarded([&] { work(worker); }); }));
    }
    work(0);
  });
  for (std::thread& thread : others) thread.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace playout
