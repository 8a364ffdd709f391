#include "api/root.hpp"
#include "api/self_play.hpp"
#include "bindings/bindings.hpp"

namespace playout::bindings {
namespace {

using api::Forest;
using api::SelfPlay;

// Refuses a call while another is under way. The GIL guards the flag, which no Python code can leave set.
template <class Driver>
class Exclusive {
 public:
  template <class... Arguments>
  explicit Exclusive(const Arguments&... arguments) : driver_(arguments...) {}

  auto use(const auto& work) {
    if (busy_) throw Error("this forest is in use by another thread");
    struct Claim {
      bool& busy;
      ~Claim() { busy = false; }
    } const claim{busy_ = true};
    return work(driver_);
  }

  auto use_without_gil(const auto& work) {
    return use([&](Driver& driver) {
      const WithoutGil released;
      return work(driver);
    });
  }

 private:
  Driver driver_;
  bool busy_ = false;
};

template <class Driver, class Result, class... Arguments>
auto exclusively(Result (Driver::*method)(Arguments...)) {
  return [method](Exclusive<Driver>& self, Arguments... arguments) {
    return self.use_without_gil([&](Driver& driver) { return (driver.*method)(arguments...); });
  };
}

template <class Driver, class Result>
auto exclusively(Result (Driver::*method)() const) {
  return [method](Exclusive<Driver>& self) { return self.use([&](Driver& driver) { return (driver.*method)(); }); };
}

Forest& forest_of(Forest& forest) { return forest; }
Forest& forest_of(SelfPlay& games) { return games.forest(); }

// New arrays each time, since the evaluator may keep them. None if there is nothing to evaluate just now.
template <class Driver>
std::optional<std::tuple<Array<int8_t>, Array<bool>>> gather_leaves(Exclusive<Driver>& self) {
  return self.use([](Driver& driver) -> std::optional<std::tuple<Array<int8_t>, Array<bool>>> {
    const Forest& forest = forest_of(driver);
    {
      const WithoutGil released;
      if (driver.gather() == 0) return std::nullopt;
    }
    std::vector<size_t> shape{forest.rows()};
    for (const int side : forest.game().observation_shape()) shape.push_back(side);
    Array<int8_t> observations(shape);
    Array<bool> masks({forest.rows(), static_cast<size_t>(forest.game().num_actions())});
    int8_t* planes = observations.mutable_data();
    auto* flags = reinterpret_cast<int8_t*>(masks.mutable_data());
    {
      const WithoutGil released;
      forest.write_leaves(planes, flags);
    }
    return std::tuple(observations, masks);
  });
}

template <class Driver>
float absorb_evaluations(Exclusive<Driver>& self, const Array<float>& priors, const Array<float>& values) {
  return self.use([&](Driver& driver) {
    Forest& forest = forest_of(driver);
    if (forest.rows() == 0) Forest::refuse_change();
    check_size(priors, forest.rows(), forest.game().num_actions());
    check_size(values, forest.rows(), forest.game().num_players());
    const WithoutGil released;
    return forest.absorb(priors.data(), values.data());
  });
}

template <class Driver>
auto bind_driver(py::module_& module, const char* name) {
  return py::class_<Exclusive<Driver>>(module, name)
      .def("gather", &gather_leaves<Driver>)
      .def("absorb", &absorb_evaluations<Driver>, exact("priors"), exact("values"))
      .def("clear_cache",
           [](Exclusive<Driver>& self) { self.use([](Driver& driver) { forest_of(driver).clear_cache(); }); });
}

// Tree `i` of the forest becomes that of `roots[i]`.
void plant_trees(Exclusive<Forest>& self, const api::Roots& roots) {
  self.use_without_gil([&](Forest& forest) {
    forest.shrink(roots.all.size());
    for (size_t tree = 0; const api::Root& root : roots.all) forest.plant(tree++, root.state, root.seed);
  });
}

void advance_trees(Exclusive<Forest>& self, const Array<int64_t>& actions) {
  self.use([&](Forest& forest) {
    check_size(actions, forest.size(), 1);
    forest.advance({actions.data(), forest.size()});
  });
}

std::vector<api::State> states_of_trees(Exclusive<Forest>& self) {
  return self.use([](const Forest& forest) {
    std::vector<api::State> states;
    for (size_t tree = 0; tree < forest.size(); ++tree) states.push_back(forest.state(tree));
    return states;
  });
}

void write_findings(Exclusive<Forest>& self, Array<std::int32_t>& visits, Array<float>& q, Array<float>& policies,
                    Array<float>& values, Array<bool>& proven) {
  self.use([&](const Forest& forest) {
    const auto rows = [&](auto& array, size_t row) {
      check_size(array, forest.size(), row);
      return array.mutable_data();
    };
    const size_t actions = forest.game().num_actions();
    const api::FindingViews views{rows(visits, actions), rows(q, actions), rows(policies, actions),
                                  rows(values, forest.game().num_players()), rows(proven, 1)};
    const WithoutGil released;
    forest.write_findings(views);
  });
}

auto take_games(Exclusive<SelfPlay>& self, uint64_t first, uint64_t games) {
  api::PlayedGames played = self.use_without_gil([&](SelfPlay& driver) { return driver.take(first, games); });
  return std::tuple(to_array(std::move(played.actions)), to_array(std::move(played.offsets)),
                    to_array(std::move(played.returns)), to_array(std::move(played.policies)),
                    to_array(std::move(played.values)));
}

}  // namespace

void bind_forest(py::module_& module) {
  using api::ForestSettings;
  py::class_<ForestSettings>(module, "ForestSettings")
      .def(py::init([](bool gumbel, double noise, double noise_alpha, double exploration, int considered,
                       double value_scale, uint32_t samples, bool proofs, bool skip_forced, size_t cache_bytes,
                       bool merge, int threads) {
             return ForestSettings{
                 {gumbel, noise, noise_alpha, exploration, considered, value_scale, samples, proofs, skip_forced},
                 cache_bytes,
                 merge,
                 threads};
           }),
           py::arg("gumbel"), py::arg("noise"), py::arg("noise_alpha"), py::arg("exploration"), py::arg("considered"),
           py::arg("value_scale"), py::arg("samples"), py::arg("proofs"), py::arg("skip_forced"),
           py::arg("cache_bytes"), py::arg("merge"), py::arg("threads"));

  bind_driver<Forest>(module, "Forest")
      .def(py::init<api::Game, ForestSettings>(), py::arg("game"), py::arg("settings"))
      .def("plant", &plant_trees, py::arg("roots"))
      .def("replant", exclusively(&Forest::plant), py::arg("tree"), py::arg("root"), py::arg("seed"))
      .def("advance", &advance_trees, exact("actions"))
      .def("states", &states_of_trees)
      .def("begin", exclusively(&Forest::begin), py::arg("simulations"))
      .def("cut_short", exclusively(&Forest::cut_short))
      .def("finished", exclusively(&Forest::finished))
      .def("simulations_left", exclusively(&Forest::simulations_left))
      .def("actions", exclusively(&Forest::actions))
      .def("visits", exclusively(&Forest::visits))
      .def("values", exclusively(&Forest::values))
      .def("write_findings", &write_findings, exact("visits"), exact("q"), exact("policies"), exact("values"),
           exact("proven"));

  bind_driver<SelfPlay>(module, "SelfPlay")
      .def(py::init([](const api::Setup& setup, const ForestSettings& forest, uint64_t seed, uint64_t games,
                       size_t games_at_once, uint32_t visits, Variety variety, double temperature,
                       uint32_t temperature_plies) {
             return std::make_unique<Exclusive<SelfPlay>>(
                 setup, forest,
                 api::SelfPlaySettings{seed, games, games_at_once, visits, variety, temperature, temperature_plies});
           }),
           py::arg("setup"), py::arg("forest"), py::arg("seed"), py::arg("games"), py::arg("games_at_once"),
           py::arg("visits"), py::arg("variety"), py::arg("temperature"), py::arg("temperature_plies"))
      .def("games_finished", exclusively(&SelfPlay::games_finished))
      .def("games_ready", exclusively(&SelfPlay::games_ready))
      .def("take", &take_games, py::arg("first"), py::arg("games"));
}

}  // namespace playout::bindings
