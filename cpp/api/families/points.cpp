// The point games' engine plays from the whole solution, where that is small.
#include "algo/search/perfect_play.hpp"
#include "api/families/generic.hpp"
#include "games/points/solver/retract.hpp"

namespace playout::api {
namespace {

class SmallGameSearcher final : public Searcher {
 public:
  SmallGameSearcher(const points::Rules& rules, const BotSettings& settings)
      : search_(make_alpha_beta(rules, PlainGuide(rules), settings)), perfect_(rules) {}

  Found search(const State& state, uint64_t seed, Meter& meter) override {
    const std::optional<Found> found = perfect_.search(state.positions<points::Rules>().back(), meter);
    if (!found) return search_->search(state, seed, meter);
    meter.report(*found);
    return *found;
  }

  void forget() override { search_->forget(); }

 private:
  std::unique_ptr<Searcher> search_;
  PerfectPlay<points::Rules> perfect_;
};

}  // namespace

Methods family_methods(const points::Rules& rules) {
  Methods methods = plain_methods(rules);
  methods.engine.make = [&rules](const BotSettings& settings) {
    return std::make_unique<SmallGameSearcher>(rules, settings);
  };
  // Time and nodes are the most that it may spend, and perfect play needs next to none.
  methods.engine.ignores = [&rules](std::string_view option) {
    return option == "tables" || (ignoring("depth", "hash_mb", "threads")(option) && PerfectPlay(rules).solved());
  };
  return methods;
}

}  // namespace playout::api
