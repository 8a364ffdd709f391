// Solves every position that play can reach from one, cycles included. It finds them breadth first, and then
// works back from the ends one ply at a time. Whatever that leaves undecided is a draw.
#pragma once

#include <functional>
#include <vector>

#include "algo/numbering.hpp"
#include "base/chunked_list.hpp"
#include "game/solving.hpp"
#include "game/verdict.hpp"

namespace playout {

template <GameRules R>
class Retrograde {
 public:
  using Position = PositionOf<R>;
  // Gives the verdicts that are known by other means. Play is not followed beyond those.
  using Oracle = std::function<std::optional<Verdict>(const Position&)>;

  // Nothing if it needs more than `bytes`. `control` advances by one for each position.
  static std::optional<Retrograde> solve(const R& rules, const Position& root, const Oracle& oracle, size_t bytes,
                                         Control& control) {
    Retrograde graph(rules);
    Levels levels;
    if (!graph.explore(root, oracle, bytes, levels, control)) return std::nullopt;
    if constexpr (!RetractsMoves<R>) graph.link_parents(control);
    graph.work_back(levels, control);
    graph.parents_.reset();
    return graph;
  }

  // Nothing if the position was not reached.
  std::optional<Verdict> find(const Position& position) const {
    const uint32_t number = number_of({*this, position, 0});
    return number == kAbsent ? std::nullopt : std::optional(nodes_[number].verdict());
  }

  const Census& census() const { return census_; }

 private:
  static constexpr uint32_t kAbsent = Numbering::kAbsent;
  // Positions are looked up this many at a time, so that their cache misses overlap.
  static constexpr size_t kBatch = 128;
  static constexpr int kLongest = 0xffff;
  static_assert(MoveListOf<R>::kCapacity < 1 << 13);

  static auto code_of(const R& rules, const Position& position) {
    if constexpr (PacksPositions<R>) {
      return pack(rules, position);
    } else {
      return position;
    }
  }
  using Code = decltype(code_of(std::declval<R>(), {}));

  struct Node {
    Code code;
    uint32_t plies : 16;
    uint32_t open : 13;  // the moves not yet known to lose; 0 once the verdict is settled
    uint32_t mover : 1;
    uint32_t decided : 1;
    uint32_t winner : 1;

    Verdict verdict() const { return decided ? Verdict{winner == mover ? 1 : -1, static_cast<int>(plies)} : Verdict{}; }
  };

  struct Wanted {
    Code code;
    uint32_t hash;
    uint32_t asker;

    Wanted(const Retrograde& graph, const Position& position, uint32_t number)
        : code(code_of(*graph.rules_, position)),
          hash(static_cast<uint32_t>(graph.rules_->key(position) >> 32)),
          asker(number) {
      graph.numbering_.prefetch(hash);
    }
  };

  // The decided positions, by their plies.
  using Levels = std::vector<std::vector<uint32_t>>;

  explicit Retrograde(const R& rules) : rules_(&rules) {}

  Position position_of(uint32_t number) const {
    if constexpr (PacksPositions<R>) {
      return unpack(*rules_, nodes_[number].code);
    } else {
      return nodes_[number].code;
    }
  }

  uint32_t number_of(const Wanted& item) const {
    return numbering_.find(item.hash, [&](uint32_t number) { return nodes_[number].code == item.code; });
  }

  // Calls visit(item, number) for each of the batch, and empties it.
  void look_up(std::vector<Wanted>& batch, const auto& visit) {
    for (const Wanted& item : batch) {
      const uint32_t likely = numbering_.find(item.hash, [](uint32_t) { return true; });
      if (likely != kAbsent) __builtin_prefetch(&nodes_[likely]);
    }
    for (const Wanted& item : batch) visit(item, number_of(item));
    batch.clear();
  }

  [[gnu::flatten]] int want_children(const Position& position, uint32_t number, std::vector<Wanted>& batch) const {
    MoveListOf<R> moves;
    rules_->generate(position, moves);
    for (const auto& move : moves) batch.emplace_back(*this, uncounted_after(*rules_, position, move), number);
    return moves.size();
  }

  uint32_t add(const Wanted& item) {
    const auto number = static_cast<uint32_t>(nodes_.size());
    nodes_.push({item.code, 0, 0, 0, 0, 0});
    numbering_.add(item.hash, number);
    if constexpr (!RetractsMoves<R>) first_parent_.push(0);
    return number;
  }

  // False if this many positions can't be held.
  bool make_room(size_t positions, size_t bytes, const Control& control) {
    // A position also takes a place in its level, whose vector may be twice its size.
    const size_t each = sizeof(Node) + (RetractsMoves<R> ? 2 : 3) * sizeof(uint32_t);
    const size_t needed = positions * each + links_ * sizeof(uint32_t);
    if (std::max(positions, links_) >= kAbsent / 2) return false;
    while (!numbering_.has_room_for(positions)) {
      if (needed + 3 * numbering_.bytes() > bytes) return false;
      numbering_ = numbering_.doubled(control);
    }
    return needed + numbering_.bytes() <= bytes;
  }

  bool explore(const Position& root, const Oracle& oracle, size_t bytes, Levels& levels, Control& control) {
    std::vector<Wanted> batch;
    add({*this, root, 0});
    for (uint32_t next = 0; next < nodes_.size();) {
      abandon_if_stopped(control);
      const uint32_t first = next;
      for (; next < nodes_.size() && batch.size() < kBatch && next - first < kBatch; ++next) {
        expand(next, oracle, levels, batch);
      }
      control.advance(next - first);
      if constexpr (!RetractsMoves<R>) links_ += batch.size();
      if (!make_room(nodes_.size() + batch.size(), bytes, control)) return false;
      look_up(batch, [&](const Wanted& child, uint32_t number) {
        if (number == kAbsent) number = add(child);
        if constexpr (!RetractsMoves<R>) ++first_parent_[number];
      });
    }
    return true;
  }

  void expand(uint32_t number, const Oracle& oracle, Levels& levels, std::vector<Wanted>& batch) {
    const Position position = position_of(number);
    const int mover = rules_->mover(position);
    assert(mover < 2 && rules_->draw_counter(position) == 0 && code_of(*rules_, position) == nodes_[number].code);
    nodes_[number].mover = mover;
    std::optional<Verdict> known;
    if (const Result result = rules_->result(position); result.over()) {
      known = Verdict::at_end(result, mover);
    } else if (oracle) {
      known = oracle(position);
    }
    if (!known) {
      nodes_[number].open = want_children(position, number, batch);
    } else if (known->value != 0) {
      decide(number, known->value > 0 ? mover : 1 - mover, known->plies, levels);
    }
  }

  // A game that can't take moves back has them stored. first_parent_ holds each position's count until now.
  void link_parents(const Control& control) {
    first_parent_.push(0);
    for (size_t number = 1; number < first_parent_.size(); ++number) first_parent_[number] += first_parent_[number - 1];
    parents_ = map_zeroed<uint32_t>(links_ + 1);
    std::vector<Wanted> batch;
    for (uint32_t number = 0; number < nodes_.size(); ++number) {
      abandon_if_stopped(control);
      if (nodes_[number].open > 0) want_children(position_of(number), number, batch);
      if (batch.size() < kBatch && number + 1 < nodes_.size()) continue;
      look_up(batch, [&](const Wanted& child, uint32_t found) { parents_[--first_parent_[found]] = child.asker; });
    }
  }

  void work_back(Levels& levels, const Control& control) {
    std::vector<Wanted> batch;
    for (int plies = 0; plies < std::ssize(levels); ++plies) {
      const std::vector<uint32_t> level = std::move(levels[plies]);
      for (const uint32_t& child : level) {
        abandon_if_stopped(control);
        const uint32_t winner = nodes_[child].winner;
        if constexpr (RetractsMoves<R>) {
          for_each_parent(*rules_, position_of(child),
                          [&](const Position& parent) { batch.emplace_back(*this, parent, winner); });
          if (batch.size() < kBatch && &child != &level.back()) continue;
          look_up(batch, [&](const Wanted& item, uint32_t parent) {
            if (parent != kAbsent) propagate(parent, item.asker, plies + 1, levels);
          });
        } else {
          for (uint32_t link = first_parent_[child]; link < first_parent_[child + 1]; ++link) {
            propagate(parents_[link], winner, plies + 1, levels);
          }
        }
      }
    }
    census_.drawn = nodes_.size() - census_.won - census_.lost;
  }

  // Levels are propagated in order, so a winner hears first of the quickest move, and a loser last of the slowest.
  void propagate(uint32_t parent, uint32_t winner, int plies, Levels& levels) {
    Node& node = nodes_[parent];
    if (node.open == 0) return;
    --node.open;
    if (node.mover == winner || node.open == 0) decide(parent, winner, plies, levels);
  }

  void decide(uint32_t number, uint32_t winner, int plies, Levels& levels) {
    assert(!nodes_[number].decided && winner < 2);
    if (plies > kLongest) throw LimitError("a win takes more than 65535 plies; the limit is fixed");
    Node& node = nodes_[number];
    node.plies = plies;
    node.open = 0;
    node.decided = 1;
    node.winner = winner;
    if (plies >= std::ssize(levels)) levels.resize(plies + 1);
    levels[plies].push_back(number);
    ++(winner == node.mover ? census_.won : census_.lost);
    if (winner == node.mover) census_.longest_win = std::max(census_.longest_win, plies);
  }

  const R* rules_;
  ChunkedList<Node> nodes_;
  Numbering numbering_;
  Census census_;
  size_t links_ = 0;
  ChunkedList<uint32_t> first_parent_;
  Mapping<uint32_t> parents_;
};

}  // namespace playout
