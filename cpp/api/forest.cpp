#include "api/forest.hpp"

#include "base/memory.hpp"

namespace playout::api {
namespace {

ForAnyRules<PuctForest> plant(const Game& game, const std::vector<State>& roots, uint32_t simulations,
                              float exploration) {
  return game.visit([&]<class R>(const R& rules) -> ForAnyRules<PuctForest> {
    std::vector<PositionOf<R>> positions;
    double moves = 0;
    for (const State& root : roots) {
      ActionList actions;
      root.legal_actions(actions);
      moves += actions.size();
      positions.push_back(root.positions<R>().back());
    }
    require_memory(moves * simulations * PuctForest<R>::node_bytes(), "searching these states",
                   "lower nodes, or pass fewer states");
    return PuctForest<R>(rules, positions, simulations, exploration);
  });
}

}  // namespace

Forest::Forest(const Game& game, const std::vector<State>& roots, uint32_t simulations, float exploration)
    : game_(game), size_(roots.size()), trees_(plant(game, roots, simulations, exploration)) {}

size_t Forest::waiting() const {
  return std::visit([](const auto& trees) { return trees.waiting(); }, trees_);
}

std::optional<size_t> Forest::gather(int8_t* observations, int8_t* masks) {
  return std::visit([&](auto& trees) { return trees.gather(observations, game_.observation_size(), masks); }, trees_);
}

void Forest::absorb(const float* priors, const float* values) {
  std::visit([&](auto& trees) { trees.absorb(priors, values); }, trees_);
}

void Forest::add_visits(std::int32_t* visits) const {
  std::visit([&](const auto& trees) { trees.add_visits(visits); }, trees_);
}

}  // namespace playout::api
