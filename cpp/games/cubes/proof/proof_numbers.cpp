#include "games/cubes/proof/proof_numbers.hpp"

#include <algorithm>

namespace playout::cubes {

auto ProofNumberSearch::advance(RowBoard& board, uint64_t more_nodes, std::function<bool()> may_go_on) -> Status {
  threats_.ask(std::move(may_go_on));
  last_node_ = nodes() + more_nodes;
  const uint32_t number = visit(board, 0, kInfinite, SIZE_MAX).number;
  return number == 0 ? Status::kProven : number == kInfinite ? Status::kFailed : Status::kOpen;
}

std::optional<Move> ProofNumberSearch::winning_move(RowBoard& board, ThreatSearch& threats, int& note) const {
  constexpr uint64_t kSequenceNodes = 1 << 22;  // far more than the search spent on it
  if (board.mover() != attacker_) return std::nullopt;
  if (note == 0) {
    const Canonizer::Frame frame = canonizer_.frame_of(board);
    const auto found = graph_.find(frame.key);
    if (found != graph_.end() && found->second.number == 0 && !found->second.edges.empty()) {
      return frame.to_board(found->second.edges.front().move);
    }
  }
  const auto sequence = threats.find(board, kSequenceNodes, note == 0 ? kMostThreats : note - 1);
  if (!sequence) return std::nullopt;
  note = sequence->threats;
  return sequence->move;
}

void ProofNumberSearch::keep_only_proofs() {
  std::erase_if(graph_, [](const auto& entry) { return entry.second.number != 0 || entry.second.edges.empty(); });
  edges_ = graph_.size();
}

void ProofNumberSearch::set_edges(Node& node, std::vector<Edge> edges) {
  edges_ += edges.size() - node.edges.size();
  node.edges = std::move(edges);
}

// The attacker takes the cheapest move, and work counts against a move, since a hard one's number can stay low for
// long. The defender takes the dearest, so that a move which doesn't win is soon given up.
auto ProofNumberSearch::choose(Node& node, bool attacks) -> Choice {
  Choice choice{.number = attacks ? kInfinite : 0};
  edges_seen_ += kEdgesANode + node.edges.size();
  for (Edge& edge : node.edges) {
    if (edge.child != nullptr) edge.number = edge.child->number;
    if (attacks) {
      const uint64_t cost = edge.number == 0 ? 0 : edge.number + edge.surcharge();
      choice = cost < choice.number ? Choice{&edge, cost, choice.number}
                                    : Choice{choice.edge, choice.number, std::min(choice.rival, cost)};
    } else {
      choice.number += edge.number;
      if (choice.edge == nullptr || edge.number > choice.edge->number) choice.edge = &edge;
    }
  }
  return choice;
}

// Works below the board's position until its number is 0 or reaches `limit`, or the graph has `last_size` nodes.
auto ProofNumberSearch::visit(RowBoard& board, int ply, uint64_t limit, size_t last_size) -> const Node& {
  constexpr int kDeepest = 80;
  constexpr size_t kLeastWork = 8;
  if (ply > kDeepest) return dead_end_;
  const Canonizer::Frame frame = canonizer_.frame_of(board);
  Node& node = graph_[frame.key];
  if (node.on_path) return dead_end_;
  const bool attacks = board.mover() == attacker_;
  if (node.edges.empty() && node.number != 0 && node.number != kInfinite) {
    const Expansion expansion = attacks ? expand_attack(board, threats_) : expand_defence(board, threats_);
    if (threats_.interrupted() && !expansion.attacker_wins) return node;
    if (expansion.attacker_wins) node.number = *expansion.attacker_wins ? 0 : kInfinite;
    std::vector<Edge> edges(expansion.branches.size());
    std::ranges::transform(expansion.branches, edges.begin(), [&](Branch branch) {
      return Edge{{frame.to_image(branch.move), branch.handicap, branch.number}};
    });
    set_edges(node, std::move(edges));
  }

  node.on_path = true;
  while (node.number != 0 && node.number != kInfinite) {
    const Choice choice = choose(node, attacks);
    node.number = std::min<uint64_t>(choice.number, kInfinite);
    if (node.number == 0 || node.number == kInfinite) {
      set_edges(node, attacks && node.number == 0 ? std::vector{*choice.edge} : std::vector<Edge>());
      break;
    }
    if (node.number >= limit || graph_.size() >= last_size || nodes() >= last_node_ || threats_.interrupted()) break;

    // A child may go somewhat past its rival (the 1 + ε trick), or the search would swing between them.
    Edge& edge = *choice.edge;
    const uint64_t leeway = std::min(limit, choice.rival + choice.rival * 2 / 5 + 1) - node.number;
    const size_t size = graph_.size();
    const size_t child_size =
        choice.rival == kInfinite ? last_size : std::min<size_t>(last_size, size + kLeastWork + leeway * kWorkAPoint);
    const Node* child = board.after(frame.to_board(edge.move),
                                    [&] { return &visit(board, ply + 1, edge.number + leeway, child_size); });
    edge.work += graph_.size() - size;
    if (edge.child == nullptr && std::ranges::count(node.edges, child, &Edge::child) > 0) {
      edge = {{edge.move, 0, attacks ? kInfinite : 0}};  // the image of another move, which stands for both
    } else {
      edge.child = child;
    }
  }
  node.on_path = false;
  return node;
}

}  // namespace playout::cubes
