// Proof-number search (Allis, 1994) for one player's win. A node's number estimates the work that its proof still
// needs: the least of its children's where the attacker moves, and their sum where the defender does. Threat
// sequences settle the leaves, and no defence is left out, so a proof is exact. A failure shows nothing.
#pragma once

#include <unordered_map>

#include "games/cubes/proof/canonical.hpp"
#include "games/cubes/proof/expansion.hpp"

namespace playout::cubes {

class ProofNumberSearch {
 public:
  enum class Status : uint8_t { kProven, kOpen, kFailed };

  ProofNumberSearch(const Shape& shape, int attacker) : attacker_(attacker), canonizer_(shape), threats_(shape) {}

  // Goes on from what it knows, for about `more_nodes`. The board is as it was afterwards. One position can take
  // thousands of nodes, so it is given up halfway if `may_go_on` says no.
  Status advance(RowBoard& board, uint64_t more_nodes, std::function<bool()> may_go_on = {});
  // The attacker's move in a position of a proof. `note` is 0 at first, and carries on along a line of play: in a
  // threat sequence it is one more than the threats that are left, so that the sequence must come to an end.
  std::optional<Move> winning_move(RowBoard& board, ThreatSearch& threats, int& note) const;
  // Frees all that `winning_move` doesn't need.
  void keep_only_proofs();

  int attacker() const { return attacker_; }
  uint64_t nodes() const { return threats_.nodes() + edges_seen_ / kEdgesANode; }
  size_t bytes() const { return graph_.size() * kBytesANode + edges_ * sizeof(Edge); }

 private:
  static constexpr uint32_t kInfinite = 1 << 30;
  static constexpr uint64_t kEdgesANode = 16;  // which take about as long
  static constexpr size_t kBytesANode = 112;   // with the map's and the allocator's own

  struct Node;

  // Its move is as on the board's canonical image.
  struct Edge : Branch {
    uint32_t work = 0;  // the nodes that were added for its sake
    const Node* child = nullptr;

    uint64_t surcharge() const { return handicap + work / kWorkAPoint; }
  };
  static constexpr uint32_t kWorkAPoint = 8;

  struct Node {
    uint32_t number = 1;
    bool on_path = false;
    std::vector<Edge> edges;
  };

  struct Choice {
    Edge* edge = nullptr;
    uint64_t number = 0;
    uint64_t rival = kInfinite;  // what the attacker's next best move costs
  };

  const Node& visit(RowBoard& board, int ply, uint64_t limit, size_t last_size);
  Choice choose(Node& node, bool attacks);
  void set_edges(Node& node, std::vector<Edge> edges);

  int attacker_;
  Canonizer canonizer_;
  ThreatSearch threats_;
  std::unordered_map<Canonizer::Key, Node, Canonizer::Hash> graph_;
  const Node dead_end_{kInfinite, false, {}};
  size_t edges_ = 0;
  uint64_t edges_seen_ = 0;
  uint64_t last_node_ = 0;
};

}  // namespace playout::cubes
