#include "api/game.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace playout::api {
namespace {

void for_each_family(const auto& visit) {
  std::apply([&](auto... family) { (visit(family), ...); }, Families());
}

}  // namespace

Strings Game::names() {
  Strings all;
  for_each_family([&]<class Family>(Family) { std::ranges::copy(Family::names(), std::back_inserter(all)); });
  return all;
}

Game Game::load(std::string_view spec, const Settings& overrides) {
  const Spec parsed = Spec::parse(spec, overrides);
  const Strings known = names();
  const std::string& name = known[parsed.find_name(known, "game")];
  OptionReader options(name, parsed.settings);
  std::vector<AnyRules> made;
  for_each_family([&]<class Family>(Family) {
    if (std::ranges::count(Family::names(), name) == 0) return;
    std::visit([&](const auto& rules) { made.emplace_back(rules); }, Family::make(name, options));
  });
  return Game({name, options.finish(), made.front()});
}

int Game::num_players() const {
  return visit([](const auto& rules) { return rules.num_players(); });
}

int Game::num_actions() const {
  return visit([](const auto& rules) { return rules.num_actions(); });
}

std::vector<int> Game::observation_shape() const {
  return visit([](const auto& rules) { return rules.observation_shape(); });
}

size_t Game::observation_size() const {
  const std::vector<int> shape = observation_shape();
  return std::accumulate(shape.begin(), shape.end(), size_t{1}, std::multiplies());
}

bool Game::hides_information() const {
  return visit([]<class R>(const R&) { return HidesInformation<R>; });
}

bool Game::scores_points() const {
  return visit([]<class R>(const R&) { return ScoresPoints<R>; });
}

}  // namespace playout::api
