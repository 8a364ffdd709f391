#include "api/batch.hpp"

#include <mutex>

#include "api/bot.hpp"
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
    while (true) {
      if (const auto turn = take_turn(); shown_) return *shown_;
      update([&](BatchViews views) { games_.show(views); });
    }
  }

  void step(const Array<int64_t>& actions, const std::optional<Array<bool>>& chosen, Array<float>& returns,
            Array<bool>& done, Array<bool>& truncated) {
    const BatchActions input{rows(actions, 1), chosen ? rows(*chosen, 1) : nullptr};
    const StepViews outcome = step_views(returns, done, truncated);
    update([&](BatchViews views) { games_.step(input, views, outcome); });
  }

  void step_unseen(const Array<int64_t>& actions, const Array<bool>& chosen, Array<float>& returns, Array<bool>& done,
                   Array<bool>& truncated) {
    const BatchActions input{rows(actions, 1), rows(chosen, 1)};
    const StepViews outcome = step_views(returns, done, truncated);
    change_unseen([&] { games_.step(input, {}, outcome); });
  }

  void deal(const Array<int64_t>& games, const Array<uint64_t>& seeds) {
    check_size(seeds, games.size(), 1);
    change_unseen([&] { games_.deal(indices(games), seeds.data()); });
  }

  void set_state(size_t index, const api::State& original) {
    const api::State state = original;  // Python may move the original
    change_unseen([&] { games_.set_state(index, state); });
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
    without_gil([&] { games_.random_actions(out); });
    return actions;
  }

  Array<int64_t> policy_actions(const py::str& bot, const Array<int64_t>& games, const Array<uint64_t>& seeds) {
    const std::optional<Policy> policy = api::Bot(utf8(bot)).policy();
    if (!policy) throw OptionError(cat(utf8(bot), " has to search"));
    check_size(seeds, games.size(), 1);
    Array<int64_t> actions(games.size());
    int64_t* out = actions.mutable_data();
    without_gil([&] { games_.policy_actions(*policy, indices(games), seeds.data(), out); });
    return actions;
  }

  // Without a width, the longest list gives it.
  Array<int16_t> legal_actions(std::optional<size_t> width) {
    ActionLists lists;
    without_gil([&] { lists = games_.legal_actions(); });
    const auto longest = std::ranges::max_element(lists.counts);
    const size_t columns = width.value_or(*longest);
    if (columns < *longest) {
      throw OptionError(cat("game ", longest - lists.counts.begin(), " of the batch has ", *longest,
                            " legal actions, which don't fit a width of ", columns));
    }
    Array<int16_t> padded({games_.size(), columns});
    lists.write_padded(columns, padded.mutable_data());
    return padded;
  }

  Array<int8_t> movers() {
    Array<int8_t> seats(static_cast<py::ssize_t>(games_.size()));
    const auto turn = take_turn();
    games_.write_movers(seats.mutable_data());
    return seats;
  }

  Array<float> scores(bool final) {
    Array<float> values({games_.size(), static_cast<size_t>(games_.game().num_players())});
    const auto turn = take_turn();
    games_.write_scores(final ? Moment::kFinal : Moment::kNow, values.mutable_data());
    return values;
  }

  Array<int8_t> observe(const Array<int64_t>& games, const Array<int64_t>& viewers) {
    check_size(viewers, games.size(), 1);
    Array<int8_t> observations = new_observations(games.size());
    int8_t* out = observations.mutable_data();
    without_gil([&] { games_.observe(Moment::kNow, indices(games), viewers.data(), out); });
    return observations;
  }

  // The games that the last step ended, and a row for each. `viewers` has one for every game of the batch.
  std::pair<py::array_t<int64_t>, py::array_t<int8_t>> observe_ended(const Array<int64_t>& viewers) {
    const int64_t* all = rows(viewers, 1);
    std::vector<int64_t> ended;
    std::vector<int8_t> observations;
    without_gil([&] {
      ended = games_.ended_games();
      std::vector<int64_t> theirs(ended.size());
      std::ranges::transform(ended, theirs.begin(), [&](int64_t index) { return all[index]; });
      observations.resize(ended.size() * observation_size_);
      games_.observe(Moment::kFinal, ended, theirs.data(), observations.data());
    });
    return {to_array(std::move(ended)), to_array(std::move(observations))};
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

  static GameIndices indices(const Array<int64_t>& games) { return {games.data(), static_cast<size_t>(games.size())}; }

  StepViews step_views(Array<float>& returns, Array<bool>& done, Array<bool>& truncated) const {
    return {rows(returns, games_.game().num_players()), rows(done, 1), rows(truncated, 1)};
  }

  Array<int8_t> new_observations(py::ssize_t count) const {
    std::vector<py::ssize_t> shape{count};
    for (const int side : games_.game().observation_shape()) shape.push_back(side);
    return Array<int8_t>(shape);
  }

  Arrays new_arrays() const {
    const auto size = static_cast<py::ssize_t>(games_.size());
    return {new_observations(size), Array<bool>({size, py::ssize_t{games_.game().num_actions()}}), Array<int8_t>(size)};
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

  // For a change that is one of many before anyone looks. The arrays are made anew when they are next needed.
  void change_unseen(const std::function<void()>& work) {
    std::optional<Arrays> stale;  // outlasts the turn, as in `update`
    const auto turn = take_turn();
    shown_.swap(stale);
    const WithoutGil released;
    work();
  }

  void without_gil(const std::function<void()>& work) {
    const auto turn = take_turn();
    const WithoutGil released;
    work();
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

Array<uint64_t> mix_each(const Array<uint64_t>& words) {
  Array<uint64_t> mixed(words.size());
  std::transform(words.data(), words.data() + words.size(), mixed.mutable_data(),
                 [](uint64_t word) { return mix(word); });
  return mixed;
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
      .def("step_unseen", &SharedBatch::step_unseen, exact("actions"), exact("chosen"), exact("returns"), exact("done"),
           exact("truncated"))
      .def("deal", &SharedBatch::deal, exact("games"), exact("seeds"))
      .def("set_state", &SharedBatch::set_state, py::arg("index"), py::arg("state"))
      .def("reset", &SharedBatch::reset, exact("chosen"))
      .def("set_states", &SharedBatch::set_states, py::arg("states"))
      .def("random_actions", &SharedBatch::random_actions)
      .def("policy_actions", &SharedBatch::policy_actions, py::arg("bot"), exact("games"), exact("seeds"))
      .def("legal_actions", &SharedBatch::legal_actions, py::arg("width"))
      .def("movers", &SharedBatch::movers)
      .def("scores", &SharedBatch::scores, py::arg("final"))
      .def("observe", &SharedBatch::observe, exact("games"), exact("viewers"))
      .def("observe_ended", &SharedBatch::observe_ended, exact("viewers"))
      .def("state", in_turn(&Batch::state), py::arg("index"))
      .def("final_state", in_turn(&Batch::final_state), py::arg("index"))
      .def("set_final_state", in_turn(&Batch::set_final_state), py::arg("index"), py::arg("state"))
      .def("counters", in_turn(&Batch::counters))
      .def("set_counters", in_turn(&Batch::set_counters), py::arg("random_rounds"), py::arg("restarts"));
  module.def("mix", &mix_each, exact("words"));
}

}  // namespace playout::bindings
