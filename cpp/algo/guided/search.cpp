#include "algo/guided/search.hpp"

#include <numeric>
#include <tuple>
#include <utility>

#include "algo/guided/noise.hpp"
#include "algo/guided/puct.hpp"

namespace playout::guided {

Search::Search(const Settings& settings, int players, int actions, size_t observation_size, uint64_t seed)
    : settings_(settings), tree_(players, actions), search_seed_(seed), observation_(observation_size) {}

void Search::restart(uint64_t seed) noexcept {
  tree_.clear();
  root_.reset();
  leaf_.reset();
  prepared_ = false;
  left_ = 0;
  search_seed_ = seed;
}

// With hidden cards no move has a child, so nothing that one player knew is kept for the next.
void Search::advance(int action) noexcept {
  leaf_.reset();
  prepared_ = false;
  if (tree_.empty()) return;
  const auto edges = tree_.edges(tree_.node(root_.value_or(0)));
  root_ = std::ranges::find(edges, action, &Edge::action)->child;
  if (root_ != 0) return;
  root_.reset();
  tree_.clear();
}

uint32_t Search::visits() const { return tree_.empty() ? 0 : tree_.visits(tree_.node(root_.value_or(0))); }

void Search::begin(uint32_t simulations) {
  leaf_.reset();
  prepared_ = false;
  if (root_) tree_.reroot(*root_);
  root_.reset();
  search_seed_ = mix(search_seed_);
  left_ = simulations;
}

void Search::cut_short() {
  const bool has_value = prepared_ && (tree_.root().evaluated || visits() > 0);
  left_ = has_value || !prepared_ ? 0 : std::min(left_, 1U);
}

void Search::prepare_root() {
  constexpr size_t kMostReserved = 1024;
  const size_t nodes = std::min<size_t>(visits() + left_ + 1, kMostReserved);
  tree_.reserve(nodes, nodes * tree_.root().moves);
  const Node& root = tree_.root();
  const auto edges = tree_.edges(root);
  new_visits_.assign(root.moves, 0);
  noisy_.assign(root.moves, 0);
  advantages_.resize(root.moves);
  Random random(search_seed_);
  const double noise = settings_.noise;
  if (!settings_.gumbel && noise > 0) write_dirichlet_noise(random, settings_.noise_alpha, noisy_);
  for (int move = 0; move < root.moves; ++move) {
    const double prior = edges[move].prior;
    noisy_[move] = settings_.gumbel ? std::log(prior) + (noise > 0 ? noise * gumbel_noise(random) : 0)
                                    : (1 - noise) * prior + noise * noisy_[move];
  }
  // A forced move takes its value from the position after it, which the next search needs anyway.
  if (is_forced(root)) left_ = visits() == 0 ? 1 : 0;
  const auto allowed = std::ranges::count_if(edges, [&](const Edge& edge) { return root.allows(edge); });
  halving_ = Halving(std::min(settings_.considered, static_cast<int>(allowed)), left_);
  prepared_ = true;
  finish_if_proven();
}

int Search::select_at_root() {
  if (!settings_.gumbel)
    return select_by_puct(tree_, tree_.root(), settings_.exploration, [&](int move) { return noisy_[move]; });
  // Where the round will visit every move that is due, their order changes nothing, so its first advantages serve.
  const auto due = std::ranges::count(new_visits_, halving_.round());
  if (halving_.begins_round() || due != halving_.left_in_round() || due > left_)
    write_advantages(tree_, tree_.root(), settings_.value_scale, advantages_);
  return best_considered(halving_.round(), advantages_);
}

int Search::select(const Node& node) const {
  if (settings_.gumbel) return select_by_improved_policy(tree_, node, settings_.value_scale);
  return select_by_puct(tree_, node, settings_.exploration, [&](int move) { return tree_.edges(node)[move].prior; });
}

// The best of the moves that are due a visit in that round. Where one of those has been proven to lose, a move that
// was dropped earlier takes its place.
int Search::best_considered(uint32_t round, std::span<const double> advantages) const {
  const Node& root = tree_.root();
  const auto edges = tree_.edges(root);
  return best_move(root, [&](int move) {
    const int64_t rank = !root.allows(edges[move]) ? -2 : new_visits_[move] > round ? -1 : int64_t{new_visits_[move]};
    return std::pair(rank, noisy_[move] + advantages[move]);
  });
}

void Search::write_leaf(int8_t* observation, int8_t* mask) const {
  std::ranges::copy(observation_, observation);
  std::fill_n(mask, tree_.actions(), 0);
  for (const Edge& edge : tree_.edges(tree_.node(*leaf_))) mask[edge.action] = 1;
}

// Priors are scaled to sum to 1 over the legal moves, and are uniform if they are all 0. None is left without a logit.
void Search::absorb(const float* priors, const float* values) {
  const auto edges = tree_.edges(tree_.node(*leaf_));
  double sum = 0;
  for (const Edge& edge : edges) sum += priors[edge.action];
  evaluation_.resize(tree_.players() + edges.size());
  float* out = std::copy_n(values, tree_.players(), evaluation_.data());
  for (const Edge& edge : edges) {
    const float share = sum > 0 ? static_cast<float>(priors[edge.action] / sum) : edge.prior;
    *out++ = std::max(share, std::numeric_limits<float>::min());
  }
  evaluate(*std::exchange(leaf_, std::nullopt), evaluation_);
}

void Search::evaluate(uint32_t node, std::span<const float> evaluation) {
  tree_.evaluate(node, evaluation);
  if (node == 0) return;
  Values values;
  std::ranges::copy(tree_.node(node).evaluation, values.begin());
  back_up(values);
}

void Search::back_up(const Values& values) {
  tree_.back_up(path_, values);
  ++new_visits_[path_.front().move];
  halving_.count_simulation();
  left_ -= left_ > 0 ? 1 : 0;  // it may have been cut short meanwhile
  finish_if_proven();
}

// The simulations that are left would all go to the proven move.
void Search::finish_if_proven() {
  const Node& root = tree_.root();
  if (!root.proof.known()) return;
  const Step step{0, tree_.proven_move(root)};
  tree_.back_up({&step, 1}, root.proof.payoffs(tree_.players()), std::exchange(left_, 0));
}

std::vector<double> Search::policy() const {
  const Node& root = tree_.root();
  const auto edges = tree_.edges(root);
  std::vector<double> weights(root.moves);
  const auto weigh = [&](const auto& weight_of) {
    std::ranges::transform(edges, weights.begin(),
                           [&](const Edge& edge) { return root.allows(edge) ? weight_of(edge) : 0.0; });
    return std::accumulate(weights.begin(), weights.end(), 0.0);
  };
  double sum = 0;
  if (root.proof.known()) {
    const Proof best = edges[tree_.proven_move(root)].proof;
    sum = weigh([&](const Edge& edge) { return edge.proof == best ? 1.0 : 0.0; });
  } else if (settings_.gumbel) {
    sum = write_improved_policy(tree_, root, settings_.value_scale, weights);
  } else {
    sum = weigh([](const Edge& edge) { return static_cast<double>(edge.visits); });
    if (sum == 0) sum = weigh([](const Edge& edge) { return double{edge.prior}; });
  }
  for (double& weight : weights) weight /= sum;
  return weights;
}

int Search::action() const {
  assert(finished());
  const Node& root = tree_.root();
  const auto edges = tree_.edges(root);
  if (root.proof.known()) return edges[tree_.proven_move(root)].action;
  if (settings_.gumbel) {
    std::array<double, kMostMoves> advantages;
    write_advantages(tree_, root, settings_.value_scale, advantages);
    return edges[best_considered(std::numeric_limits<uint32_t>::max(), advantages)].action;
  }
  const auto merit = [&](int move) {
    const Edge& edge = edges[move];
    return std::tuple(root.allows(edge), edge.visits,
                      edge.visits > 0 ? tree_.value(root, move, root.mover) : edge.prior);
  };
  return edges[best_move(root, merit)].action;
}

// The values are those of playing by the policy. A mean over the simulations would count moves that were only tried.
Targets Search::targets() const {
  assert(finished());
  const Node& root = tree_.root();
  const auto edges = tree_.edges(root);
  Targets found{.policy = policy()};
  for (int place = 0; place < tree_.players(); ++place) {
    const int seat = seat_after(root.mover, place, tree_.players());
    double sum = 0;
    double weight = 0;
    for (int move = 0; move < root.moves; ++move) {
      if (!edges[move].has_value()) continue;
      sum += found.policy[move] * tree_.value(root, move, seat);
      weight += found.policy[move];
    }
    found.values[place] = weight > 0 ? static_cast<float>(sum / weight) : root.evaluation[seat];
  }
  return found;
}

}  // namespace playout::guided
