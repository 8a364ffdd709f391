// Checkers in which a player may miss a capture, and the opponent chooses what follows.
#pragma once

#include "games/checkers/rules.hpp"

namespace playout::checkers {

class HuffingRules {
 public:
  struct Position {
    checkers::Position board;
    // While an offence awaits its answer: the board before it, and where the pieces that had a legal
    // capture stand now. Otherwise both are empty.
    checkers::Position before;
    uint32_t huffable = 0;
    bool corrected = false;

    bool pending() const { return huffable != 0; }
    bool operator==(const Position&) const = default;

    bool is_ok() const {
      if (!pending()) return board.is_ok() && before == checkers::Position{};
      return board.is_ok() && before.is_ok() && before.side != board.side && (huffable & ~board.enemy()) == 0 &&
             !corrected;
    }
  };

  enum class Kind : uint8_t { kLegal, kOffence, kHuff, kCorrect, kAccept };

  struct Move {
    checkers::Move on_board;  // a huff names its square as `from`
    Kind kind;

    static constexpr Move answer(Kind kind, Square square = {}) { return {{0, square, {}, false}, kind}; }
    bool operator==(const Move&) const = default;
  };

  using MoveList = FixedList<Move, checkers::MoveList::kCapacity>;

  static constexpr int kFirstHuff = kMoveActions;
  static constexpr int kCorrect = kFirstHuff + 32;
  static constexpr int kAccept = kCorrect + 1;

  explicit HuffingRules(const Rules& strict) : strict_(strict) {}

  const Rules& strict() const { return strict_; }
  int num_players() const { return 2; }
  int num_actions() const { return kAccept + 1; }

  Position start(Dice dice) const { return {strict_.start(dice), {}}; }
  int mover(const Position& position) const { return strict_.mover(position.board); }
  Result result(const Position& position) const {
    return position.pending() ? Result{} : strict_.result(position.board);
  }

  void generate(const Position& position, MoveList& moves) const;
  void apply(Position& position, Move move) const;
  Move random_move(const Position& position, uint32_t word) const;

  int action_of(const Position& position, Move move) const;
  std::optional<Move> move_of(const Position& position, int action) const;
  void for_each_action(const Position& position, const auto& visit) const {
    for (const Choice& choice : choices(position)) visit(choice.action);
  }

  int draw_after() const { return strict_.draw_after(); }
  int draw_counter(const Position& position) const {
    return std::max(position.board.draw_counter, position.before.draw_counter);
  }
  void clear_draw_counter(Position& position) const { position.board.draw_counter = position.before.draw_counter = 0; }
  uint64_t key(const Position& position) const {
    const uint64_t board = strict_.key(position.board);
    if (position.pending()) return mix(board, strict_.key(position.before) ^ position.huffable);
    return position.corrected ? mix(board) : board;
  }

  std::vector<int> observation_shape() const { return {Rules::kPlanes + 8, 8, 8}; }
  void observe(const Position& position, int player, int8_t* out) const;

  template <Isa Set>
  bool play_kernel(const KernelJob<Position>& job) const;

 private:
  struct Choice {
    int action;
    Move move;
  };

  // The moves on the board, offences included.
  void add_possible_moves(const Position& position, checkers::MoveList& moves) const;
  FixedList<Choice, MoveList::kCapacity> choices(const Position& position) const;

  Rules strict_;
};

static_assert(PlaysInLanes<HuffingRules>);

HuffingRules::Move greedy_move(const HuffingRules& rules, const HuffingRules::Position& position, uint32_t word);
// Never offends, and answers an offence with a huff.
HuffingRules::Move careful_move(const HuffingRules& rules, const HuffingRules::Position& position, uint32_t word);

}  // namespace playout::checkers
