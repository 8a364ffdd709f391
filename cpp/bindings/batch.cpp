#include "api/batch.hpp"

#include <mutex>

#include "bindings/bindings.hpp"

namespace playout::bindings {
namespace {

// A batch and the arrays that show it. Each method takes its turn and changes both within one call, which is what
// keeps them in step, and the batch unlocked, wherever Ctrl-C falls.
class SharedBatch {
 public:
  using Arrays = std::tuple<Array<int8_t>, Array<bool>, Array<int8_t>>;  // observations, masks, players

  SharedBatch(api::Batch games, bool reuse) : games_(std::move(games)), reuse_(reuse) {}

  auto in_turn(const auto& work) {
    const auto turn = take_turn();
    return work(games_);
  }

  // Its arrays are made when they are first needed.
  std::unique_ptr<SharedBatch> copy() {
    const auto turn = take_turn();
    return std::make_unique<SharedBatch>(games_, reuse_);
  }

  Arrays arrays() {
    if (!shown_) update([&](BatchViews views) { games_.show(views); });
    const auto turn = take_turn();
    return *shown_;
  }

  void step(const Array<int64_t>& actions, const std::optional<Array<bool>>& chosen, Array<float>& returns,
            Array<bool>& done, Array<bool>& truncated) {
    const BatchActions input{rows(actions, 1), chosen ? rows(*chosen, 1) : nullptr};
    const StepViews outcome{rows(returns, games_.game().num_players()), rows(done, 1), rows(truncated, 1)};
    update([&](BatchViews views) { games_.step(input, views, outcome); });
  }

  void reset(const Array<bool>& chosen) {
    const bool* flags = rows(chosen, 1);
    update([&](BatchViews views) {
      games_.restart(flags);
      games_.show(views);
    });
  }

  void set_states(const std::vector<api::State>& states) {
    update([&](BatchViews views) {
      for (size_t index = 0; index < states.size(); ++index) games_.set_state(index, states[index]);
      games_.show(views);
    });
  }

  Array<int64_t> random_actions() {
    Array<int64_t> actions(static_cast<py::ssize_t>(games_.size()));
    int64_t* out = actions.mutable_data();
    const auto turn = take_turn();
    {
      const WithoutGil released;
      games_.random_actions(out);
    }
    return actions;
  }

  Array<float> scores() {
    Array<float> values({games_.size(), static_cast<size_t>(games_.game().num_players())});
    const auto turn = take_turn();
    games_.write_scores(values.mutable_data());
    return values;
  }

 private:
  // Whoever has the turn may be waiting for the GIL.
  std::unique_lock<std::mutex> take_turn() {
    std::unique_lock turn(mutex_, std::try_to_lock);
    if (!turn) {
      const WithoutGil released;
      turn.lock();
    }
    return turn;
  }

  template <class T>
  const T* rows(const Array<T>& array, size_t row) const {
    check_size(array, games_.size(), row);
    return array.data();
  }
  template <class T>
  T* rows(Array<T>& array, size_t row) const {
    check_size(array, games_.size(), row);
    return array.mutable_data();
  }

  Arrays new_arrays() const {
    const auto size = static_cast<py::ssize_t>(games_.size());
    std::vector<py::ssize_t> shape{size};
    for (const int side : games_.game().observation_shape()) shape.push_back(side);
    return {Array<int8_t>(shape), Array<bool>({size, py::ssize_t{games_.game().num_actions()}}), Array<int8_t>(size)};
  }

  // `work` runs without the GIL, and fills the arrays unless it throws.
  void update(const std::function<void(BatchViews)>& work) {
    std::optional<Arrays> next;  // ends as the old arrays, which outlast the turn: freeing them can run Python code
    const auto turn = take_turn();
    auto& [observations, masks, players] = next.emplace(reuse_ && shown_ ? *shown_ : new_arrays());
    const BatchViews views{rows(observations, observation_size_),
                           reinterpret_cast<int8_t*>(rows(masks, games_.game().num_actions())), rows(players, 1)};
    {
      const WithoutGil released;
      work(views);
    }
    shown_.swap(next);
  }

  api::Batch games_;
  size_t observation_size_ = games_.game().observation_size();
  bool reuse_;
  std::mutex mutex_;
  std::optional<Arrays> shown_;
};

// A method of api::Batch, called in turn.
template <class Result, class... Arguments>
auto in_turn(Result (api::Batch::*method)(Arguments...)) {
  return [method](SharedBatch& batch, Arguments... arguments) {
    return batch.in_turn([&](api::Batch& games) { return (games.*method)(arguments...); });
  };
}

}  // namespace

void bind_batch(py::module_& module) {
  using api::Batch;
  py::class_<SharedBatch>(module, "Batch")
      .def(py::init([](const api::Game& game, size_t size, uint64_t seed, int threads, bool reuse) {
             return std::make_unique<SharedBatch>(Batch(game, size, seed, threads), reuse);
           }),
           py::arg("game"), py::arg("size"), py::arg("seed"), py::arg("threads"), py::arg("reuse"))
      .def("copy", &SharedBatch::copy)
      .def("arrays", &SharedBatch::arrays)
      .def("step", &SharedBatch::step, exact("actions"), exact("chosen"), exact("returns"), exact("done"),
           exact("truncated"))
      .def("reset", &SharedBatch::reset, exact("chosen"))
      .def("set_states", &SharedBatch::set_states, py::arg("states"))
      .def("random_actions", &SharedBatch::random_actions)
      .def("scores", &SharedBatch::scores)
      .def("state", in_turn(&Batch::state), py::arg("index"))
      .def("final_state", in_turn(&Batch::final_state), py::arg("index"))
      .def("set_final_state", in_turn(&Batch::set_final_state), py::arg("index"), py::arg("state"))
      .def("counters", in_turn(&Batch::counters))
      .def("set_counters", in_turn(&Batch::set_counters), py::arg("random_rounds"), py::arg("restarts"));
}

}  // namespace playout::bindings
