// What the searches share to give several lines (multi-PV).
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "algo/search/budget.hpp"
#include "game/guide.hpp"

namespace playout {

// The `count` items of the highest keys, highest first. Equals keep their order.
template <class Items>
auto best_few(const Items& items, int count, const auto& key) {
  using Item = std::ranges::range_value_t<Items>;
  using Entry = std::pair<std::decay_t<std::invoke_result_t<decltype(key), const Item&>>, Item>;
  std::vector<Entry> ranked;
  for (const Item& item : items) {
    Entry entry(std::invoke(key, item), item);
    ranked.insert(std::ranges::upper_bound(ranked, entry.first, std::greater(), &Entry::first), entry);
    if (std::ssize(ranked) > count) ranked.pop_back();
  }
  std::vector<Item> best;
  best.reserve(ranked.size());
  for (const Entry& entry : ranked) best.push_back(entry.second);
  return best;
}

// The result for the first item, with those for the others as its alternatives.
Found with_alternatives(const auto& best_first, const auto& found_for) {
  Found found = found_for(best_first.front());
  for (size_t rank = 1; rank < best_first.size(); ++rank) {
    Found other = found_for(best_first[rank]);
    found.alternatives.push_back({other.value, std::move(other.line), other.depth, other.proven});
  }
  return found;
}

// A win at once needs no search to be certain.
template <GameRules R>
Value value_of_move(const R& rules, const PositionOf<R>& root, MoveOf<R> move, Value otherwise) {
  if constexpr (HidesInformation<R>) return otherwise;
  return rules.result(after(rules, root, move)).winners == bit32(rules.mover(root)) ? Value::proven(1) : otherwise;
}

// Every legal move, where `scope` leaves too few for the lines. Returns what the guide's `select` does.
template <class Guide>
bool select_at_root(const Guide& guide, const auto& root, Scope scope, int lines, auto& moves) {
  const auto insight = guide.inspect(root);
  moves.clear();
  const bool complete = guide.select(root, insight, scope, moves);
  if (moves.size() >= lines) return complete;
  moves.clear();
  return guide.select(root, insight, Scope::kAll, moves);
}

}  // namespace playout
