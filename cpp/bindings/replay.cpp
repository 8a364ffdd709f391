#include "api/runs/replay.hpp"

#include "bindings/bindings.hpp"

namespace playout::bindings {
namespace {

// A run's arrays, which it keeps alive.
class Replay {
 public:
  // `texts` has a row of bytes for each game, or no rows.
  Replay(api::Setup setup, uint64_t seed, uint64_t first_game, const Array<uint8_t>& texts,
         const Array<int16_t>& actions, const Array<int64_t>& offsets, const Array<float>& returns)
      : arrays_(py::make_tuple(texts, actions, offsets, returns)),
        starts_{std::move(setup), seed, first_game},
        games_{{actions.data(), static_cast<size_t>(actions.size())},
               {offsets.data(), static_cast<size_t>(offsets.size())},
               returns.data()} {
    if (offsets.size() == 0) RecordedGames::refuse_offsets();
    check_size(returns, games_.size(), starts_.setup.game.num_players());
    if (texts.size() == 0) return;
    starts_.texts = {reinterpret_cast<const char*>(texts.data()), static_cast<size_t>(texts.size())};
    starts_.width = texts.shape(1);
    check_size(texts, games_.size(), starts_.width);
  }

  auto recount(int threads, const Progress& progress) const {
    Tally tally;
    run(progress, [&](Control& control) { tally = api::recount(starts_, games_, threads, control); });
    return std::tuple(tally.by_winners, tally.by_outcome, tally.by_length, tally.points);
  }

  void write_samples(size_t first, Array<int8_t> observations, Array<bool> masks, Array<int8_t> players,
                     Array<float> returns, int threads, const Progress& progress) const {
    const api::Game& game = starts_.setup.game;
    const size_t rows = players.size();
    check_size(observations, rows, game.observation_size());
    check_size(masks, rows, game.num_actions());
    check_size(returns, rows, game.num_players());
    const SampleViews views{first,
                            game.observation_size(),
                            observations.mutable_data(),
                            reinterpret_cast<int8_t*>(masks.mutable_data()),
                            players.mutable_data(),
                            returns.mutable_data()};
    run(progress, [&](Control& control) { api::write_samples(starts_, games_, rows, views, threads, control); });
  }

 private:
  static void run(const Progress& progress, const std::function<void(Control&)>& work) {
    Control control;
    const auto report = [&] { progress(control.done(), control.total()); };
    run_interruptibly(control, [&] { work(control); }, report);
    report();
  }

  py::tuple arrays_;
  api::Starts starts_;
  RecordedGames games_;
};

}  // namespace

void bind_replay(py::module_& module) {
  module.def("require_memory", &require_memory, py::arg("bytes"), py::arg("purpose"), py::arg("remedy"));
  // One line for each game.
  module.def(
      "start_positions",
      [](const api::Setup& setup, uint64_t seed, uint64_t first, uint64_t count) {
        std::string lines;
        {
          const WithoutGil released;
          for (uint64_t game = 0; game < count; ++game) {
            lines.append(setup.first_state(seed, first + game).position_text()).push_back('\n');
          }
        }
        return py::bytes(lines);
      },
      py::arg("setup"), py::arg("seed"), py::arg("first"), py::arg("count"));

  py::class_<Replay>(module, "Replay")
      .def(py::init<api::Setup, uint64_t, uint64_t, Array<uint8_t>, Array<int16_t>, Array<int64_t>, Array<float>>(),
           py::arg("setup"), py::arg("seed"), py::arg("first_game"), exact("texts"), exact("actions"), exact("offsets"),
           exact("returns"))
      .def("recount", &Replay::recount, py::arg("threads"), py::arg("progress"))
      .def("write_samples", &Replay::write_samples, py::arg("first"), exact("observations"), exact("masks"),
           exact("players"), exact("returns"), py::arg("threads"), py::arg("progress"));
}

}  // namespace playout::bindings
