#include <mutex>

#include "api/bot.hpp"
#include "api/examples.hpp"
#include "base/nnue/network.hpp"
#include "bindings/bindings.hpp"

namespace playout::bindings {
namespace {

// Called every 20 ms with what the search has found since the last call. True ends the search.
using Watcher = Callback<bool(std::vector<Found>)>;

Found watched_search(api::Bot& bot, const api::State& original, uint64_t seed, const Watcher& watcher,
                     const Budget& cap, int lines) {
  const api::State state = original;  // Python may move the original
  Control control;
  if (bot.instant()) return bot.search(state, seed, control, {}, {}, lines);

  std::mutex mutex;
  std::vector<Found> news;
  const Meter::Listener listener = [&](const Found& found) {
    const std::scoped_lock lock(mutex);
    news.push_back(found);
  };
  const auto deliver = [&] {
    if (watcher.is_none()) return;
    std::vector<Found> taken;
    {
      const std::scoped_lock lock(mutex);
      taken.swap(news);
    }
    if (watcher(taken)) control.stop();
  };
  Found found;
  const auto search = [&](const Meter::Poll& poll) {
    found = bot.search(state, seed, control, watcher.is_none() ? Meter::Listener() : listener, cap, lines, poll);
  };
  run_polling(control, std::cref(search), std::cref(deliver));
  deliver();
  return found;
}

std::vector<Found> search_all(const api::Bot& bot, const api::Roots& roots, int lines, int threads,
                              const CountWatcher& watcher) {
  Control control;
  std::vector<Found> results;
  run_interruptibly(
      control, [&] { results = bot.search_all(roots.all, lines, threads, control); },
      [&] {
        if (watcher(control.done())) control.stop();
      });
  return results;
}

// The first action, value, moves and depth of each line, and whether it is proven, the best first. It is one call,
// since each costs about as much as a small search.
auto lines_of(const Found& found, const api::State& state) {
  const auto row = [&](const auto& of) {
    return std::tuple(of.line[0], of.value, state.line_text(of.line), of.depth, of.proven);
  };
  std::vector rows(1, row(found));
  for (const Alternative& alternative : found.alternatives) rows.push_back(row(alternative));
  return rows;
}

api::Roots roots_of(const std::vector<const api::State*>& states, const std::vector<uint64_t>& seeds) {
  if (states.size() != seeds.size() || std::ranges::count(states, nullptr) > 0)
    throw OptionError("each root needs a state and a seed");
  api::Roots roots;
  for (size_t index = 0; index < states.size(); ++index) roots.all.push_back({*states[index], seeds[index]});
  return roots;
}

}  // namespace

void bind_search(py::module_& module) {
  using api::Bot;

  py::class_<api::Roots>(module, "Roots").def(py::init(&roots_of), py::arg("states"), py::arg("seeds"));

  py::class_<Budget>(module, "Budget")
      .def(py::init<double, uint64_t, int>(), py::arg("seconds") = 0, py::arg("nodes") = 0, py::arg("depth") = 0);

  py::class_<Found>(module, "Found")
      .def_readonly("value", &Found::value)
      .def_readonly("line", &Found::line)
      .def_readonly("depth", &Found::depth)
      .def_readonly("nodes", &Found::nodes)
      .def_readonly("seconds", &Found::seconds)
      .def("lines", &lines_of, py::arg("state"));

  py::class_<Bot>(module, "Bot")
      .def(py::init([](const py::str& spec, const Overrides& overrides, const py::bytes& cache) {
             return Bot(utf8(spec), settings_of(overrides), cache);
           }),
           py::arg("spec"), py::arg("overrides"), py::arg("cache") = py::bytes())
      .def_static("names", &Bot::names)
      .def_property_readonly("name", &Bot::name)
      .def_property_readonly("spec", &Bot::spec)
      .def_property_readonly("options", &Bot::options, py::return_value_policy::copy)
      .def_property_readonly("uses_tables", &Bot::uses_tables)
      .def_property_readonly("instant", &Bot::instant)
      .def_property_readonly("uses_chance", &Bot::uses_chance)
      .def("ignored_options", &Bot::ignored_options, py::arg("game"))
      .def("forget", &Bot::forget)
      .def("search", &watched_search, py::arg("state"), py::arg("seed"), py::arg("watcher"), py::arg("cap"),
           py::arg("lines"))
      .def("search_all", &search_all, py::arg("roots"), py::arg("lines"), py::arg("threads"), py::arg("watcher"));

  module.def(
      "examples",
      [](const std::vector<api::State>& states) {
        api::Examples all = api::examples_of(states);
        return std::tuple(to_array(std::move(all.inputs)), to_array(std::move(all.heads)),
                          to_array(std::move(all.players)), to_array(std::move(all.states)));
      },
      py::arg("states"));
  module.def(
      "practise",
      [](const api::Game& game, int games, uint64_t seed) {
        api::Examples all = [&] {
          const WithoutGil released;
          return api::practise(game, games, seed);
        }();
        return std::tuple(to_array(std::move(all.numbers)), to_array(std::move(all.heads)),
                          to_array(std::move(all.targets)));
      },
      py::arg("game"), py::arg("games"), py::arg("seed"));
  module.def(
      "set_weights_folder", [](const py::bytes& folder) { nnue::set_weights_folder(folder); }, py::arg("folder"));
}

}  // namespace playout::bindings
