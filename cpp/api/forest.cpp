#include "api/forest.hpp"

#include <cmath>

#include "base/memory.hpp"
#include "base/parallel.hpp"

namespace playout::api {
namespace {

// With a test of the bits, so that the usual case is one pass that the compiler can put in lanes.
void check_evaluations(const float* numbers, size_t rows, size_t row_size, std::string_view name, bool signed_too) {
  constexpr uint32_t kInfinity = std::bit_cast<uint32_t>(std::numeric_limits<float>::infinity());
  const uint32_t mask = signed_too ? INT32_MAX : UINT32_MAX;
  const std::span all(numbers, rows * row_size);
  uint32_t highest = 0;
  for (const float number : all) highest = std::max(highest, std::bit_cast<uint32_t>(number) & mask);
  if (highest < kInfinity) return;
  if (const auto bad = std::ranges::find_if(all, [](float number) { return !std::isfinite(number); }); bad != all.end())
    throw OptionError(
        cat("evaluate returned ", name, " with a NaN or infinity, in row ", (bad - all.begin()) / row_size));
  if (std::ranges::min(all) < 0)
    throw OptionError("evaluate returned negative priors; it must return probabilities, not logits");
}

size_t checked_cache_bytes(size_t bytes) {
  require_memory(static_cast<double>(bytes), "this cache", "lower cache_mb");
  return bytes;
}

}  // namespace

Forest::Forest(Game game, const ForestSettings& settings)
    : game_(std::move(game)),
      settings_(settings),
      observation_size_(game_.observation_size()),
      cache_(checked_cache_bytes(settings.cache_bytes)) {}

// A thread takes longer to start than a few hundred trees take to find their leaves.
void Forest::in_parallel(size_t count, const auto& work) const {
  constexpr size_t kTreesAThread = 256;
  const size_t threads = std::clamp<size_t>(count / kTreesAThread, 1, settings_.threads);
  Control control;
  run_on_threads(static_cast<int>(threads), control, [&](int thread) {
    for (size_t index = count * thread / threads; index < count * (thread + 1) / threads; ++index) work(index);
  });
}

void Forest::plant(size_t tree, const State& root, uint64_t seed) {
  if (!(root.game() == game_) || tree > size()) throw OptionError("that state does not fit this forest");
  row_trees_.clear();
  if (tree == size()) {
    trees_.push_back({root, {settings_.search, game_.num_players(), game_.num_actions(), observation_size_, seed}});
  } else {
    trees_[tree].state = State(root);
    trees_[tree].search.restart(seed);
  }
}

void Forest::shrink(size_t trees) {
  row_trees_.clear();
  while (size() > trees) trees_.pop_back();
}

void Forest::advance_tree(size_t tree, int action) {
  trees_[tree].state.apply(action);
  trees_[tree].search.advance(action);
}

void Forest::advance(std::span<const int64_t> actions) {
  assert(actions.size() == size());
  std::vector<State> states;
  states.reserve(size());
  for (const Planted& tree : trees_) {
    const size_t index = states.size();
    states.push_back(tree.state);
    try {
      if (!tree.is_over()) states.back().apply(actions[index]);
    } catch (const IllegalMoveError& error) {
      throw IllegalMoveError(cat("state ", index, ": ", error.what()));
    }
  }
  row_trees_.clear();
  for (size_t index = 0; index < size(); ++index) {
    Planted& tree = trees_[index];
    if (!tree.is_over()) tree.search.advance(*states[index].last_action());
    tree.state = std::move(states[index]);
  }
}

void Forest::require_room(uint32_t simulations) const {
  double moves = 0;
  for (const Planted& tree : trees_) {
    if (uint64_t{tree.search.visits()} + simulations > INT32_MAX)
      throw LimitError(cat("a root is limited to ", INT32_MAX, " visits; lower nodes"));
    ActionList actions;
    tree.state.legal_actions(actions);
    moves += actions.size();
  }
  require_memory(moves * simulations * static_cast<double>(guided::Tree::edge_bytes(game_.num_players())),
                 "searching these states", "lower nodes, or search fewer at a time");
}

void Forest::begin(uint32_t simulations) {
  require_room(simulations);
  row_trees_.clear();
  in_parallel(size(), [&](size_t tree) { begin_tree(tree, simulations); });
}

void Forest::cut_short() {
  for (Planted& tree : trees_) tree.search.cut_short();
}

bool Forest::finished() const {
  return std::ranges::all_of(trees_, [](const Planted& tree) { return tree.is_over() || tree.search.finished(); });
}

uint64_t Forest::simulations_left() const {
  uint64_t left = 0;
  for (const Planted& tree : trees_) left += tree.is_over() ? 0 : tree.search.simulations_left();
  return left;
}

size_t Forest::gather(const std::function<void(size_t)>& go_on) {
  // Some 20 ms of work, so that Ctrl-C is heard. It is a count, since a clock would make the batches vary.
  constexpr int64_t kMovesLookedAt = 1 << 21;
  row_trees_.clear();
  in_parallel(size(), [&](size_t index) {
    Planted& tree = trees_[index];
    for (int64_t allowance = kMovesLookedAt / std::ssize(trees_) + 1; !tree.is_over(); --allowance) {
      tree.state.visit([&](const auto& rules, const auto& root) { tree.search.grow(rules, root, cache_, allowance); });
      if (!go_on || !tree.search.finished()) break;
      go_on(index);
    }
  });
  assign_rows();
  return rows();
}

void Forest::assign_rows() {
  constexpr uint32_t kFree = UINT32_MAX;
  row_trees_.reserve(size());
  rows_by_key_.assign(std::bit_ceil(2 * size()), kFree);
  const size_t mask = rows_by_key_.size() - 1;
  for (uint32_t index = 0; index < size(); ++index) {
    Planted& tree = trees_[index];
    if (!tree.waits()) continue;
    tree.row = static_cast<uint32_t>(rows());
    if (settings_.merge) {
      const uint64_t key = tree.search.leaf_key();
      size_t slot = key & mask;
      while (rows_by_key_[slot] != kFree && search(row_trees_[rows_by_key_[slot]]).leaf_key() != key)
        slot = (slot + 1) & mask;
      tree.row = rows_by_key_[slot] = std::min(rows_by_key_[slot], tree.row);
    }
    if (tree.row == rows()) row_trees_.push_back(index);
  }
}

void Forest::write_leaves(int8_t* observations, int8_t* masks) const {
  const size_t actions = game_.num_actions();
  in_parallel(rows(), [&](size_t row) {
    search(row_trees_[row]).write_leaf(observations + row * observation_size_, masks + row * actions);
  });
}

float Forest::absorb(const float* priors, const float* values) {
  const size_t actions = game_.num_actions();
  const size_t players = game_.num_players();
  assert(rows() > 0);
  check_evaluations(priors, rows(), actions, "priors", false);
  check_evaluations(values, rows(), players, "values", true);
  float largest = 0;
  for (const float value : std::span(values, rows() * players)) largest = std::max(largest, std::abs(value));

  in_parallel(size(), [&](size_t index) {
    Planted& tree = trees_[index];
    if (tree.waits()) tree.search.absorb(priors + tree.row * actions, values + tree.row * players);
  });
  for (const uint32_t tree : row_trees_) cache_.store(search(tree).leaf_key(), search(tree).evaluation());
  row_trees_.clear();
  return largest;
}

void Forest::refuse_change() { throw Error("this forest was changed during its search"); }

std::vector<int64_t> Forest::actions() const {
  if (!finished()) refuse_change();
  std::vector<int64_t> chosen(size(), kNoAction);
  for (size_t index = 0; index < size(); ++index) {
    if (!trees_[index].is_over()) chosen[index] = search(index).action();
  }
  return chosen;
}

std::vector<uint32_t> Forest::visits() const {
  std::vector<uint32_t> visits(size());
  std::ranges::transform(trees_, visits.begin(), [](const Planted& tree) { return tree.search.visits(); });
  return visits;
}

std::vector<float> Forest::values() const {
  if (!finished()) refuse_change();
  std::vector<float> values(size());
  for (size_t index = 0; index < size(); ++index) {
    if (!trees_[index].is_over()) values[index] = std::clamp(search(index).targets().values[0], -1.0F, 1.0F);
  }
  return values;
}

void Forest::write_findings(FindingViews out) const {
  if (!finished()) refuse_change();
  const size_t actions = game_.num_actions();
  const int players = game_.num_players();
  in_parallel(size(), [&](size_t index) {
    float* values = out.values + index * players;
    if (const State& root = state(index); root.result().over()) {
      for (int place = 0; place < players; ++place)
        values[place] = static_cast<float>(root.result().payoff(seat_after(root.mover(), place, players), players));
      out.proven[index] = true;
      return;
    }
    const guided::Tree& tree = search(index).tree();
    const guided::Node& root = tree.root();
    const guided::Targets targets = search(index).targets();
    std::copy_n(targets.values.begin(), players, values);
    out.proven[index] = root.proof.known();
    for (int move = 0; move < root.moves; ++move) {
      const guided::Edge& edge = tree.edges(root)[move];
      const size_t cell = index * actions + edge.action;
      out.visits[cell] = static_cast<std::int32_t>(edge.visits);
      out.q[cell] = edge.has_value() ? static_cast<float>(tree.value(root, move, root.mover)) : values[0];
      out.policies[cell] = static_cast<float>(targets.policy[move]);
    }
  });
}

}  // namespace playout::api
