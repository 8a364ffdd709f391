#include "games/cubes/proof/packed_threats.hpp"

namespace playout::cubes {

PackedThreats::PackedThreats(const Shape& shape)
    : slots_(shape.slots()), floor_(low_bits(slots_)), cells_(low_bits(shape.cells())), rows_(row_masks(shape)) {
  for (const uint64_t row : rows_) {
    for (const int cell : Bits(row)) rows_through_[cell].push_back(row);
  }
  pairs_.resize((kMostThreats + 2) * (rows_.size() + 1));
}

std::optional<Sequence> PackedThreats::find(const RowBoard& board, int leaps, Hunt& hunt) {
  Node root{board.packed(board.mover()), board.packed(board.mover() ^ 1), 0, 0, 0, 0, 0};
  for (const uint64_t row : rows_) {
    const uint64_t empty = row & ~(root.own | root.enemy);
    const int lacking = count_bits(empty);
    const bool is_own = (row & root.enemy) == 0;
    pairs_[root.end_of_pairs] = empty;
    root.end_of_pairs += static_cast<int>(is_own) & static_cast<int>(lacking == 2);
    root.gaps |= is_own && lacking == 1 ? empty : 0;
    root.enemy_gaps |= (row & root.own) == 0 && lacking == 1 ? empty : 0;
  }
  return attack(root, 0, leaps, hunt);
}

std::optional<Sequence> PackedThreats::attack(const Node& node, int ply, int leaps, Hunt& hunt) {
  const uint64_t open = playable(node.own | node.enemy);
  if (const uint64_t wins = node.gaps & open) return Sequence{Move::place(first_bit(wins) % slots_), 0, slot_of(wins)};

  const auto beneath = [&](uint64_t cells) { return cells >> 1 >> (slots_ - 1); };
  Threats threats;
  threats.add(beneath(node.gaps) & open, true);
  for (size_t index = node.first_pair; index < node.end_of_pairs; ++index) {
    const uint64_t pair = pairs_[index];
    threats.add(((pair & open) == pair ? pair : 0) | (pair & beneath(pair) & open), index >= node.new_pairs);
  }
  if (const uint64_t dangers = node.enemy_gaps & open)
    threats.dependent = threats.all &= std::has_single_bit(dangers) ? dangers : 0;
  const uint64_t hash = mix(node.own, node.enemy);
  if (threats.all == 0 || !hunt.enter(hash, ply)) return std::nullopt;
  return hunt.try_each(threats, hash, ply, leaps,
                       [&](int cell, int leaps_left) { return threaten(node, bit64(cell), ply, leaps_left, hunt); });
}

inline std::optional<Sequence> PackedThreats::threaten(const Node& node, uint64_t cell, int ply, int leaps,
                                                       Hunt& hunt) {
  Node next{node.own | cell, node.enemy, node.gaps, node.enemy_gaps & ~cell, node.end_of_pairs, 0, node.end_of_pairs};
  for (size_t index = node.first_pair; index < node.end_of_pairs; ++index) {
    next.gaps |= (pairs_[index] & cell) != 0 ? pairs_[index] ^ cell : 0;
  }
  const uint64_t open = playable(next.own | next.enemy);
  const uint64_t block = next.gaps & open;
  if ((next.enemy_gaps & open) != 0) return std::nullopt;
  assert(block != 0);
  const auto first = [&] {
    return Sequence{Move::place(first_bit(cell) % slots_), 1,
                    slot_of(cell) | slot_of(block) | slot_of(std::bit_floor(block))};
  };
  if (!std::has_single_bit(block)) return first();

  next.enemy |= block;
  next.gaps ^= block;
  for (size_t index = node.first_pair; index < node.end_of_pairs; ++index) {
    pairs_[next.end_of_pairs] = pairs_[index];
    next.end_of_pairs += (pairs_[index] & (cell | block)) == 0 ? 1 : 0;
  }
  next.new_pairs = next.end_of_pairs;
  for (const uint64_t row : rows_through_[first_bit(cell)]) {
    pairs_[next.end_of_pairs] = row & ~next.own;
    next.end_of_pairs += static_cast<int>((row & next.enemy) == 0) & static_cast<int>(count_bits(row & ~next.own) == 2);
  }
  for (const uint64_t row : rows_through_[first_bit(block)]) {
    const uint64_t lacking = row & ~next.enemy;
    next.enemy_gaps |= (lacking & (lacking - 1)) == 0 ? lacking & ~next.own : 0;
  }
  const std::optional<Sequence> later = attack(next, ply + 1, leaps, hunt);
  if (!later) return std::nullopt;
  Sequence sequence = first();
  sequence.add(*later, slot_of(block));
  return sequence;
}

}  // namespace playout::cubes
