// Iterative-deepening alpha-beta for two players with nothing hidden. Further threads search the same
// position, and help only through the table that they share (lazy SMP).
#pragma once

#include <deque>

#include "algo/search/alpha_beta_worker.hpp"
#include "base/parallel.hpp"

namespace playout {

template <GameRules R, GuideFor<R> Guide>
class AlphaBeta {
 public:
  AlphaBeta(const R& rules, const Guide& guide, const AlphaBetaSettings& settings) : table_(settings.hash_mb) {
    for (int thread = 0; thread < settings.threads; ++thread) workers_.emplace_back(rules, guide, settings, table_);
  }
  AlphaBeta(const AlphaBeta&) = delete;
  AlphaBeta& operator=(const AlphaBeta&) = delete;

  void forget() { table_.forget(); }

  Found search(const History<PositionOf<R>>& history, uint64_t /*seed*/, Meter& meter) {
    const int threads = static_cast<int>(workers_.size());
    table_.begin_search();
    meter.share_nodes(threads);

    Control helping;
    std::vector<Meter> helpers(threads - 1, meter.for_helper(helping));
    typename AlphaBetaWorker<R, Guide>::Ranking best;
    run_on_threads(threads, helping, [&](int thread) {
      if (thread == 0) {
        best = workers_[0].run(history, 1, meter);
        helping.stop();
      } else {
        Meter own = helpers[thread - 1];  // apart from the others' cache lines
        workers_[thread].run(history, 1 + thread % 4, own);
        helpers[thread - 1] = own;
      }
    });
    for (const Meter& helper : helpers) meter.add_nodes(helper.nodes());
    return workers_[0].conclude(history.back(), best, meter);
  }

 private:
  TranspositionTable table_;
  std::deque<AlphaBetaWorker<R, Guide>> workers_;
};

}  // namespace playout
