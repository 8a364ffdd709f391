// Proof-number search finds wins far sooner than the solvers do, but only they can show a draw. Nobody knows in advance
// which is needed, so they take turns, with budgets of nodes that grow.
#include "api/families/cubes_proof.hpp"

#include <set>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "games/cubes/proof/proof_numbers.hpp"
#include "games/cubes/solver/forward.hpp"

namespace playout::api {
namespace {

using cubes::ProofNumberSearch;

constexpr uint64_t kNodesBetweenLooks = 1 << 14;

// For the check, and so apart from the search's own keys: the least of the keys of a position's images.
template <class Board>
class ImageKeys {
 public:
  explicit ImageKeys(const cubes::Rules<Board>& rules) : rules_(rules), maps_(automorphisms(rules.shape())) {
    const int slots = rules.shape().slots();
    std::set<std::vector<int>> rows;
    for (std::vector<int> row : every_row(rules.shape())) rows.insert((std::ranges::sort(row), row));
    std::erase_if(maps_, [&](const cubes::SlotMap& map) {
      return std::ranges::any_of(rows, [&](std::vector<int> row) {
        for (int& cell : row) cell += map[cell % slots] - cell % slots;
        return !rows.contains((std::ranges::sort(row), row));
      });
    });
  }

  uint64_t operator()(const PositionOf<cubes::Rules<Board>>& position) const {
    constexpr int kMostCubes = 5;
    const cubes::Shape& shape = rules_.shape();
    uint64_t least = rules_.key(position);
    if (2 * shape.cubes - position.in_hand[0] - position.in_hand[1] > kMostCubes) return least;
    for (const cubes::SlotMap& map : maps_) {
      auto image = position;
      image.cubes = {};
      for (int cell = 0; cell < shape.cells(); ++cell) {
        for (const int player : {0, 1}) {
          if (rules_.board().owns(position.cubes, player, cell))
            rules_.board().drop(image.cubes, player, map[cell % shape.slots()]);
        }
      }
      least = std::min(least, rules_.key(image));
    }
    return least;
  }

 private:
  const cubes::Rules<Board>& rules_;
  std::vector<cubes::SlotMap> maps_;
};

template <class Board>
class ProvenMoves final : public WinningStrategy {
 public:
  explicit ProvenMoves(std::unique_ptr<ProofNumberSearch> search) : search_(std::move(search)) {
    search_->keep_only_proofs();
  }

  bool verify(const State& root, int winner, int action, const Limits& limits) const override {
    using Rules = cubes::Rules<Board>;
    const Rules& rules = *root.game().rules_as<Rules>();
    cubes::RowBoard board(rules.shape());
    cubes::ThreatSearch threats(rules.shape());
    ProofNumberSearch afresh(rules.shape(), winner);
    const auto strategy = [&](const PositionOf<Rules>& position, int note) -> std::optional<Advice> {
      board.set(rules, position, /*counts_shifts=*/false);
      auto move = search_->winning_move(board, threats, note);
      // The search found some sequences at once, by the killers of a neighbour, that are far to seek without them.
      if (!move && proves(afresh, board, limits)) move = afresh.winning_move(board, threats, note = 0);
      return move ? std::optional(Advice{rules.action_of(position, *move), note}) : std::nullopt;
    };
    Verifier<Rules> verifier(rules, winner, strategy, ImageKeys(rules), limits);
    const PositionOf<Rules>& position = root.positions<Rules>().back();
    const auto next = verifier.play(position, action);
    return next && verifier.wins(root.mover() == winner ? *next : position);
  }

 private:
  static bool proves(ProofNumberSearch& search, cubes::RowBoard& board, const Limits& limits) {
    auto status = ProofNumberSearch::Status::kOpen;
    while (status == ProofNumberSearch::Status::kOpen) {
      abandon_if_stopped(limits.control);
      if (search.bytes() > limits.bytes / 2) refuse_check(limits);
      status = search.advance(board, kNodesBetweenLooks);
    }
    return status == ProofNumberSearch::Status::kProven;
  }

  std::unique_ptr<ProofNumberSearch> search_;
};

template <class Board>
class CubeProver {
 public:
  using Rules = cubes::Rules<Board>;

  CubeProver(const Rules& rules, const State& root, const Limits& limits)
      : rules_(rules), root_(root), position_(root.positions<Rules>().back()), limits_(limits), board_(rules.shape()) {
    board_.set(rules, position_, /*counts_shifts=*/false);
    for (const int attacker : {0, 1})
      searches_[attacker] = std::make_unique<ProofNumberSearch>(rules.shape(), attacker);
  }

  std::optional<Proof> prove() {
    constexpr uint64_t kFirstNodes = 1024;
    constexpr uint64_t kMostNodes = uint64_t{1} << 50;
    constexpr int kFewSlots = 8;  // as in Connect Four, where zugzwang counts for more than threats
    const int solver_share = rules_.shape().slots() <= kFewSlots ? 64 : 1;
    for (uint64_t nodes = kFirstNodes;; nodes = std::min(2 * nodes, kMostNodes)) {
      if (auto proof = attack(root_.mover(), 4 * nodes)) return proof;
      if (auto proof = attack(1 - root_.mover(), nodes)) return proof;
      const bool is_alone = !searches_[0] && !searches_[1];
      if (cubes::ForwardSolver::suits(rules_.shape())) {
        if (auto proof = solve_forward(is_alone ? kMostNodes : solver_share * nodes, is_alone)) return proof;
      } else if (is_alone || is_better_solved(nodes)) {
        for (const int attacker : {0, 1}) end_search(attacker);
        return std::nullopt;
      }
    }
  }

 private:
  static constexpr size_t kSolverShare = 4;  // a quarter of the memory, while a search has the rest

  size_t bytes_of(int attacker) const { return searches_[attacker] ? searches_[attacker]->bytes() : 0; }

  // The solvers map their memory, and glibc would keep a search's many small blocks beside it.
  void end_search(int attacker) {
    [[maybe_unused]] const bool was_large = bytes_of(attacker) > limits_.bytes / 64;
    searches_[attacker].reset();
#ifdef __GLIBC__
    if (was_large) malloc_trim(0);
#endif
  }

  // A search ends when it fails, or when the memory is full and it has the larger part.
  std::optional<Proof> attack(int attacker, uint64_t nodes) {
    std::unique_ptr<ProofNumberSearch>& search = searches_[attacker];
    for (uint64_t spent = 0; search && spent < nodes;) {
      abandon_if_stopped(limits_.control);
      const uint64_t before = search->nodes();
      const auto status = search->advance(board_, std::min(nodes - spent, kNodesBetweenLooks));
      spent += search->nodes() - before;
      limits_.control.advance(search->nodes() - before);
      if (status == ProofNumberSearch::Status::kProven) return proof_by(std::move(search));
      if (status == ProofNumberSearch::Status::kFailed) end_search(attacker);
      if (bytes_of(0) + bytes_of(1) > limits_.bytes - limits_.bytes / kSolverShare)
        end_search(bytes_of(0) > bytes_of(1) ? 0 : 1);
    }
    return std::nullopt;
  }

  Proof proof_by(std::unique_ptr<ProofNumberSearch> search) {
    const bool wins = search->attacker() == root_.mover();
    cubes::ThreatSearch threats(rules_.shape());
    int note = 0;
    const cubes::Move move =
        wins ? search->winning_move(board_, threats, note).value() : careful_move(rules_, position_, 0);
    return {wins ? 1 : -1, rules_.action_of(position_, move), std::make_shared<ProvenMoves<Board>>(std::move(search))};
  }

  // Whether every position with all cubes on the board fits the memory, and the searches have had their share of the
  // time that those would take. Columns are taken to have no top.
  bool is_better_solved(uint64_t nodes) const {
    constexpr double kBytesAPosition = 128;
    constexpr double kPositionsANode = 32;
    const cubes::Shape& shape = rules_.shape();
    const bool stacks = shape.slots() < shape.cells();
    double positions = 2;
    for (int cube = 0; cube < 2 * shape.cubes; ++cube) {
      positions *= static_cast<double>(shape.slots() + (stacks ? cube : -cube)) / (cube % shape.cubes + 1);
    }
    return positions * kBytesAPosition <= static_cast<double>(limits_.bytes) &&
           positions <= kPositionsANode * static_cast<double>(nodes);
  }

  // The solver keeps its table from turn to turn.
  std::optional<Proof> solve_forward(uint64_t nodes, bool is_alone) {
    if constexpr (std::same_as<Board, cubes::PackedBoard>) {
      if (!forward_) {
        forward_ = cubes::ForwardSolver::make(rules_, [this](uint64_t spent) {
          limits_.control.advance(spent);
          return (forward_nodes_ -= static_cast<int64_t>(spent)) <= 0 || limits_.control.stopped();
        });
      }
      forward_nodes_ = static_cast<int64_t>(nodes / 4);  // its nodes take longer
      try {
        Control turn;
        const auto [value, move] =
            forward_->solve_weakly(position_, {limits_.bytes / (is_alone ? 1 : kSolverShare), 1, turn});
        return Proof{value, move.to};
      } catch (const Abandoned&) {
        abandon_if_stopped(limits_.control);
      }
    }
    return std::nullopt;
  }

  const Rules& rules_;
  const State& root_;
  const PositionOf<Rules>& position_;
  const Limits& limits_;
  cubes::RowBoard board_;
  std::array<std::unique_ptr<ProofNumberSearch>, 2> searches_;  // by their attackers
  std::unique_ptr<cubes::ForwardSolver> forward_;
  int64_t forward_nodes_ = 0;
};

}  // namespace

std::optional<Proof> prove_cubes(const cubes::PackedRules& rules, const State& root, const Limits& limits) {
  return CubeProver(rules, root, limits).prove();
}

std::optional<Proof> prove_cubes(const cubes::StackedRules& rules, const State& root, const Limits& limits) {
  return CubeProver(rules, root, limits).prove();
}

}  // namespace playout::api
