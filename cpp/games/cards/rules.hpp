// Null & nichtig: whole matches for three to five players.
#pragma once

#include "base/fixed_list.hpp"
#include "game/rules.hpp"
#include "games/cards/deck.hpp"

namespace playout::cards {

inline constexpr int kFewestPlayers = 3;

struct Position {
  Hands hands{};
  Cards seen;         // all laid or played in this deal
  uint64_t seed = 0;  // fixes the later deals; 0 during the last one
  std::array<Piles, kMaxPlayers> piles{};
  std::array<uint16_t, kMaxPlayers> totals{};  // from finished deals
  std::array<uint8_t, kMaxPlayers> trick{};    // in order of play
  uint8_t trick_size = 0;
  uint8_t played = 0;  // cards in this deal
  uint8_t deal = 0;    // finished deals
  uint8_t opener = 0;  // this deal's first leader
  uint8_t leader = 0;
  uint8_t mover = 0;

  bool operator==(const Position&) const = default;
};

class Rules {
 public:
  using Position = cards::Position;
  using Move = uint8_t;  // the card
  using MoveList = FixedList<Move, kHandSize>;

  Rules(int players, int deals) : players_(players), deals_(deals) {}

  int num_players() const { return players_; }
  int num_deals() const { return deals_; }
  int num_actions() const { return kKinds; }

  Position start(Dice dice) const {
    Position position;
    position.seed = dice.key();
    begin_deal(position, 0);
    return position;
  }

  // For asserts: the cards add up, and the turn fits the number that were played.
  bool is_ok(const Position& position) const;

  int mover(const Position& position) const { return position.mover; }
  bool laying(const Position& position) const { return position.played < kLaidCards * players_; }
  int points(const Position& position, int player) const {
    assert(player >= 0 && player < players_);
    return position.totals[player];
  }

  Result result(const Position& position) const { return position.deal < deals_ ? Result{} : judge(position); }

  void generate(const Position& position, MoveList& moves) const {
    for_each_action(position, [&](int card) { moves.push(static_cast<Move>(card)); });
  }

  void apply(Position& position, Move card) const {
    play_card(position, card);
    if (deal_is_over(position)) finish_deal(position);
    assert(is_ok(position));
  }

  // A move without the scoring and dealing that follow a deal's last card.
  void play_card(Position& position, Move card) const {
    assert(is_legal(*this, position, card));
    const int player = position.mover;
    const bool lays = laying(position);
    position.hands[player].remove(card);
    position.seen.add(card);
    ++position.played;
    if (lays) {
      position.piles[player].put(card);
      if (position.played % kLaidCards == 0) position.mover = seat(player, 1);
      return;
    }
    position.trick[position.trick_size++] = card;
    position.mover = seat(player, 1);
    if (position.trick_size == players_) collect_trick(position);
  }

  bool deal_is_over(const Position& position) const { return position.played == kHandSize * players_; }

  // Gives the cards on the table to whoever played the highest.
  void collect_trick(Position& position) const {
    assert(position.trick_size > 0);
    const int size = position.trick_size;
    int best = 0;
    for (int i = 1; i < size; ++i) best = value_of(position.trick[i]) > value_of(position.trick[best]) ? i : best;
    const uint8_t winner = seat(position.leader, best);
    for (int i = 0; i < size; ++i) position.piles[winner].put(position.trick[seat_after(best, i, size)]);
    position.trick = {};
    position.trick_size = 0;
    position.leader = position.mover = winner;
  }

  // The two zeros of a colour are one move, and so no likelier than any other card.
  Move random_move(const Position& position, uint32_t word) const {
    const uint64_t kinds = position.hands[position.mover].kinds;
    return static_cast<Move>(nth_bit(kinds, below(word, count_bits(kinds))));
  }

  int action_of(const Position& /*unused*/, Move card) const { return card; }
  std::optional<Move> move_of(const Position& position, int action) const {
    assert(action >= 0 && action < kKinds);
    if (!has_bit(position.hands[position.mover].kinds, action)) return std::nullopt;
    return static_cast<Move>(action);
  }
  void for_each_action(const Position& position, const auto& visit) const {
    for (const int card : Bits(position.hands[position.mover].kinds)) visit(card);
  }
  void write_mask(const Position& position, int8_t* out) const {
    write_flags(position.hands[position.mover].kinds, kKinds, out);
  }

  int draw_after() const { return 0; }
  int draw_counter(const Position& /*unused*/) const { return 0; }
  void clear_draw_counter(Position& /*unused*/) const {}
  uint64_t key(const Position& position) const;

  std::vector<int> observation_shape() const { return {2 * players_ + 3, kColours, kValues}; }
  void observe(const Position& position, int player, int8_t* out) const;

  Position resample(Position position, int player, Dice dice) const;
  std::optional<Position> rewrite_past(Position earlier, const Position& real, const Position& sampled) const;

  template <Isa Set>
  bool play_kernel(const KernelJob<Position>& job) const;

 private:
  uint8_t seat(int from, int steps) const { return static_cast<uint8_t>(seat_after(from, steps, players_)); }
  void begin_deal(Position& position, int opener) const;
  void finish_deal(Position& position) const;
  Result judge(const Position& position) const;

  int players_;
  int deals_;
};

// The policies, in policies.cpp. A card's worth is the mover's score minus the mean of the others' if the trick ended
// with it, scaled to -1 ... 1.
double greedy_worth(const Rules& rules, const Position& position, uint8_t card);
uint8_t greedy_move(const Rules& rules, const Position& position, uint32_t word);
// Lays the highest card, of a colour without a pile if it can, and plays the lowest to a trick.
uint8_t careful_move(const Rules& rules, const Position& position, uint32_t word);

static_assert(HidesInformation<Rules> && ScoresPoints<Rules> && PlaysInLanes<Rules>);

}  // namespace playout::cards
