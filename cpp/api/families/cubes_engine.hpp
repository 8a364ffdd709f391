// Alpha-beta for two players, with proof-number search to find forced wins beyond its depth, and to dodge them.
#pragma once

#include "api/families/generic.hpp"
#include "games/cubes/engine/guide.hpp"
#include "games/cubes/proof/proof_numbers.hpp"

namespace playout::api {

// Searches on a part of the meter's budget, which then goes on from there.
inline Found search_part(Searcher& searcher, const State& state, uint64_t seed, Meter& meter, Meter part) {
  Found found = searcher.search(state, seed, part);
  meter.resume_from(part, found.depth);
  return found;
}

template <class Board>
class ProvingSearcher final : public Searcher {
 public:
  using Rules = cubes::Rules<Board>;

  ProvingSearcher(const Rules& rules, const BotSettings& settings)
      : rules_(rules), search_(make_alpha_beta(rules, cubes::Guide(rules), settings)), bytes_(settings.hash_mb << 19) {}

  Found search(const State& state, uint64_t seed, Meter& meter) override {
    if (!worth_trying(meter)) return search_->search(state, seed, meter);
    if (!provers_) provers_ = std::make_unique<Provers>(rules_.shape());
    const PositionOf<Rules>& root = state.positions<Rules>().back();
    // A short search comes first, so that there is a fair move at any moment.
    Found best = search_part(*search_, state, seed, meter, meter.part(kBriefShare, kBriefNodes));
    if (best.proven) return best;
    if (wins(root, root.mover, meter, kAttackShare)) {
      if (const std::optional<Found> won = winning_line(root, meter, best.depth)) return *won;
    }

    // Each refuted move leaves less of the budget for the next.
    std::optional<Found> first_refuted;
    while (true) {
      const Found found = search_part(*search_, state, seed, meter, meter.part(kSearchShare));
      if (found.proven && found.value < 0 && first_refuted) {
        best = *first_refuted;  // it holds out beyond the search's sight
        best.value = -1;
        best.proven = true;
        break;
      }
      if (found.proven || found.depth >= best.depth || first_refuted) best = found;
      const int action = best.line.front();
      const auto next = after(rules_, root, rules_.move_of(root, action).value());
      if (std::ranges::count(meter.refuted(), action) > 0) {
        best.value = Value::estimate(-1).number;
        break;
      }
      if (best.proven || rules_.result(next).over() || !wins(next, next.mover, meter, kCheckShare)) break;
      meter.refute(action);
      if (!first_refuted) first_refuted = best;
    }
    return meter.with_all_effort(best);
  }

  void forget() override {
    provers_.reset();
    search_->forget();
  }

 private:
  // Each is a share of the budget that is left.
  static constexpr double kBriefShare = 0.1;
  static constexpr uint64_t kBriefNodes = 4096;
  static constexpr double kAttackShare = 0.15;
  static constexpr double kSearchShare = 0.75;
  static constexpr double kCheckShare = 0.7;

  // They keep their proofs from move to move, so a win once found is never lost from sight.
  struct Provers {
    explicit Provers(const cubes::Shape& shape) : board(shape), threats(shape), of_player{{{shape, 0}, {shape, 1}}} {}

    cubes::RowBoard board;
    cubes::ThreatSearch threats;
    std::array<cubes::ProofNumberSearch, 2> of_player;
  };

  // A proof has no depth and one line, and to set it up takes about as long as this many nodes.
  static bool worth_trying(const Meter& meter) {
    constexpr uint64_t kFewestNodes = 2000;
    return meter.lines() == 1 && meter.budget().depth == 0 &&
           (meter.budget().nodes == 0 || meter.budget().nodes >= kFewestNodes);
  }

  // Whether the player's win is proven within this share of the budget.
  bool wins(const PositionOf<Rules>& position, int player, Meter& meter, double share) {
    constexpr uint64_t kStep = 256;
    cubes::ProofNumberSearch& prover = provers_->of_player[player];
    if (prover.bytes() > bytes_ / 2) prover.keep_only_proofs();
    provers_->board.set(rules_, position, /*counts_shifts=*/true);
    Meter part = meter.part(share);
    // Threats on a packed board take a fraction of the time of alpha-beta's nodes.
    const uint64_t for_a_node = cubes::PackedThreats::suits(rules_.shape()) ? 4 : 1;
    uint64_t charged = prover.nodes() / for_a_node;
    const auto may_go_on = [&] {
      const uint64_t now = prover.nodes() / for_a_node;
      return part.charge(now - std::exchange(charged, now));
    };
    auto status = cubes::ProofNumberSearch::Status::kOpen;
    do {
      status = prover.advance(provers_->board, kStep, may_go_on);
    } while (may_go_on() && status == cubes::ProofNumberSearch::Status::kOpen && prover.bytes() < bytes_);
    meter.add_nodes(part.nodes() - meter.nodes());
    return status == cubes::ProofNumberSearch::Status::kProven;
  }

  // A proof keeps no threat sequences, so they are found again: the first move in any case, and the rest while the
  // budget lasts.
  std::optional<Found> winning_line(const PositionOf<Rules>& root, Meter& meter, int depth) {
    std::vector<cubes::Move> line;
    int note = 0;
    provers_->threats.ask([&] { return line.empty() || meter.charge(cubes::Hunt::kNodesPerCheck); });
    for (auto position = root; !rules_.result(position).over(); rules_.apply(position, line.back())) {
      provers_->board.set(rules_, position, /*counts_shifts=*/true);
      const std::optional<cubes::Move> move =
          position.mover == root.mover
              ? provers_->of_player[root.mover].winning_move(provers_->board, provers_->threats, note)
              : careful_move(rules_, position, 0);
      if (!move) break;
      line.push_back(*move);
    }
    if (line.empty()) return std::nullopt;
    Found found = meter.found(rules_, root, line, Value::proven(1), std::max(depth, static_cast<int>(line.size())));
    meter.report(found);
    return found;
  }

  const Rules& rules_;
  std::unique_ptr<Searcher> search_;
  size_t bytes_;  // for each prover
  std::unique_ptr<Provers> provers_;
};

}  // namespace playout::api
