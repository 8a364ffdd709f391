#include "api/game.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "game/deals.hpp"

namespace playout::api {
namespace {

void for_each_family(const auto& visit) {
  std::apply([&](auto... family) { (visit(family), ...); }, Families());
}

template <class Family, class R>
Facts facts_of(const R& rules) {
  Facts facts = Family::facts(rules);
  facts.hides_information = HidesInformation<R>;
  facts.scores_points = ScoresPoints<R>;
  facts.has_deals = HasDeals<R>;
  return facts;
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
  std::vector<Data> made;
  for_each_family([&]<class Family>(Family) {
    if (std::ranges::count(Family::names(), name) == 0) return;
    std::visit([&](const auto& rules) { made.push_back({name, options.finish(), rules, facts_of<Family>(rules)}); },
               Family::make(name, options));
  });
  return Game(std::move(made.front()));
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

}  // namespace playout::api
