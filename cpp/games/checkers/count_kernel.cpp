// Checkers perft in vector lanes. Each ply gathers its positions in a buffer, and expands them when it is full.
#include "games/checkers/lane_moves.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {
namespace {

class Frontier {
 public:
  int size() const { return size_; }
  bool full() const { return size_ >= kFull; }
  void clear() { size_ = 0; }

  void push(const checkers::Position& position) {
    own_[size_] = position.own();
    enemy_[size_] = position.enemy();
    kings_[size_++] = position.kings;
  }

  void push(const LaneBoard& boards, uint32_t chosen) {
    const int size = size_;
    store(&own_[size], compress(boards.own, chosen));
    store(&enemy_[size], compress(boards.enemy, chosen));
    store(&kings_[size], compress(boards.kings, chosen));
    size_ = size + std::popcount(chosen);
  }

  // Fills the last vector with boards that have no move.
  void pad() {
    for (Words* words : {&own_, &enemy_, &kings_}) store(&(*words)[size_], Lanes{});
  }
  LaneBoard boards(int at) const { return {load(&own_[at]), load(&enemy_[at]), load(&kings_[at])}; }

 private:
  static constexpr int kFull = 512;
  // A buffer that is not yet full takes all the moves of one more vector, and its padding.
  using Words = std::array<uint32_t, kFull + (checkers::MoveList::kCapacity + 1) * kLanes>;

  alignas(64) Words own_;
  alignas(64) Words enemy_;
  alignas(64) Words kings_;
  int size_ = 0;
};

template <int Variant>
class Counter {
 public:
  explicit Counter(const Control& control) : control_(control) {}

  // Counts `depth` plies from each position of `frontier`, and empties it.
  template <checkers::Colour Side>
  [[gnu::noinline]] uint64_t count(Frontier& frontier, int depth) const {
    frontier.pad();
    const uint64_t leaves = depth == 1 ? count_moves<Side>(frontier) : count_deeper<Side>(frontier, depth);
    frontier.clear();
    return leaves;
  }

 private:
  static constexpr checkers::Variant kVariant = checkers::kVariants[Variant];

  template <checkers::Colour Side>
  [[gnu::flatten]] static uint64_t count_moves(const Frontier& frontier) {
    Lanes counts{};
    uint64_t captures = 0;
    for (int at = 0; at < frontier.size(); at += kLanes) {
      const LaneBoard boards = frontier.boards(at);
      const LaneMoves<Variant> moves(boards, black_mask(Side));
      Lanes bytes{};
      for (int direction = 0; direction < checkers::kDirections; ++direction)
        bytes += count_in_bytes(moves.targets()[direction]);
      counts += add_bytes(bytes) & ~moves.multiple();
      for (const int lane : Bits(lanes_of(moves.multiple()))) {
        checkers::MoveList list;
        checkers::add_legal_captures(kVariant, boards.position(lane, Side), list);
        captures += list.size();
      }
    }
    return sum(counts) + captures;
  }

  template <checkers::Colour Side>
  [[gnu::flatten]] static void expand(const LaneBoard& boards, Frontier& children) {
    const LaneMoves<Variant> moves(boards, black_mask(Side));
#pragma GCC unroll 4
    for (int direction = 0; direction < checkers::kDirections; ++direction) {
      for (Lanes targets = moves.targets()[direction] & ~moves.multiple(); any(targets); targets &= targets - 1) {
        const LaneMove move =
            moves.move_to(lowest_bit(targets), heading(checkers::opposite(direction)), moves.captures());
        children.push(moves.after(move), lanes_of(~is_zero(targets)));
      }
    }
    for (const int lane : Bits(lanes_of(moves.multiple()))) {
      const checkers::Position parent = boards.position(lane, Side);
      checkers::MoveList list;
      checkers::add_legal_captures(kVariant, parent, list);
      for (const checkers::Move& move : list) {
        checkers::Position child = parent;
        checkers::make_move(child, move);
        children.push(child);
      }
    }
  }

  template <checkers::Colour Side>
  [[gnu::noinline]] uint64_t count_deeper(const Frontier& frontier, int depth) const {
    Frontier children;
    uint64_t leaves = 0;
    for (int at = 0; at < frontier.size() && !control_.stopped(); at += kLanes) {
      expand<Side>(frontier.boards(at), children);
      if (children.full()) leaves += count<~Side>(children, depth - 1);
    }
    return leaves + count<~Side>(children, depth - 1);
  }

  const Control& control_;
};

uint64_t count_checkers(const checkers::Variant& variant, const checkers::Position& position, int depth,
                        const Control& control) {
  Frontier root;
  root.push(position);
  uint64_t leaves = 0;
  with_variant(variant, [&]<int Variant> {
    const Counter<Variant> counter(control);
    leaves = position.side == checkers::kWhite ? counter.template count<checkers::kWhite>(root, depth)
                                               : counter.template count<checkers::kBlack>(root, depth);
  });
  return leaves;
}

}  // namespace
}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END

namespace playout::checkers {

template <>
uint64_t Rules::count_kernel<PLAYOUT_ISA::kIsa>(const Position& position, int depth, const Control& control) const {
  return PLAYOUT_ISA::count_checkers(variant_, position, depth, control);
}

}  // namespace playout::checkers
