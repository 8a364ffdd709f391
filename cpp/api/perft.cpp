#include "api/perft.hpp"

#include "algo/perft.hpp"

namespace playout::api {

std::vector<uint64_t> perft(const std::vector<State>& roots, int depth, int threads, size_t hash_mb, Control& control) {
  if (roots.empty()) return {};
  return roots.front().game().visit([&]<class R>(const R& rules) {
    std::vector<PositionOf<R>> positions;
    positions.reserve(roots.size());
    for (const State& root : roots) positions.push_back(root.positions<R>().back());
    return Perft(rules, hash_mb, control).run(positions, depth, threads);
  });
}

}  // namespace playout::api
