// Rollouts in vector lanes, with a sample of the hands in each. All have played as many cards, but the mover differs.
#include "games/cards/engine/table.hpp"
#include "games/cards/lane_cards.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {
namespace {

using namespace cards;

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array drops vector alignment

constexpr uint32_t kNoCard = bit32(kOrderBits);  // in the order of cards, after them all

inline Lanes value_at(Lanes order) { return order >> kColourBits; }
inline Lanes colour_at(Lanes order) { return order & (bit32(kColourBits) - 1); }
inline Lanes card_at(Lanes order) { return Cover::times(colour_at(order), kValues) + value_at(order); }

inline Lanes float_bits(Lanes number) {
  return as<Lanes>(__builtin_convertvector(as<SignedLanes>(number), FloatLanes));
}
inline Lanes gumbel_noise(Lanes word) {
  return -(float_bits(float_bits(splat(1 << 24)) - float_bits(word >> 8 | 1)) >> (23 - Table::kLikingBits));
}

// What a mover knows. Its hand is in order.
struct Turn {
  Lanes mover;
  Lanes piles;
  Lanes hand[kHandSize];
  Lanes later_piles[kMaxPlayers - 1];
  int size;
  int to_come;
};

// As Table::choose, with what the cards have in common taken out of the sum.
[[gnu::flatten, gnu::noinline]] Lanes best_liked(const Turn& turn, const LaneTrick& trick,
                                                 const Table::Weights& weights, LaneDice dice) {
  Lanes weight[kTraits];
#pragma GCC unroll 32
  for (int trait = 0; trait < kTraits; ++trait) weight[trait] = pick(weights[trait], turn.mover);
  Lanes height = -splat((kValues - 1) * turn.size);
  for (int slot = 0; slot < turn.size; ++slot) height += 2 * value_at(turn.hand[slot]);
  Lanes later_values[kMaxPlayers - 1];
  Lanes later_gains{};
  for (int later = 0; later < turn.to_come; ++later) {
    later_values[later] = values_of_piles(trick.cards().over(turn.later_piles[later]));
    later_gains += trick.winners_gain(turn.later_piles[later]);
  }

  const Lanes score = score_of_piles(turn.piles) - kUsualScore;
  const Lanes own_values = values_of_piles(turn.piles);
  const Lanes rivals_values = values_of_piles(trick.rivals_piles());
  const Lanes by_rank = weight[kRank] + weight[kScoreByRank] * score + weight[kHeightByRank] * height;
  const Lanes by_square = weight[kRankSquared] + weight[kHeightByRankSquared] * height;
  const Lanes if_winning = weight[kBeats] + weight[kBeatsByScore] * score + weight[kBeatsByHeight] * height +
                           weight[kBeatsByLaterGains] * later_gains + weight[kOwnGain] * trick.winners_gain(turn.piles);
  const Lanes rivals_gain = trick.rivals_gain();

  Lanes best = splat(bit32(31));
  for (int slot = 0; slot < turn.size; ++slot) {
    const Lanes order = turn.hand[slot];
    const Lanes value = value_at(order);
    const Lanes rank = 2 * value - (kValues - 1);
    const Lanes shift = 4 * colour_at(order);
    const Lanes own_top = own_values >> shift & 15;
    const auto adds = [&](Lanes top, Cover above) { return (value - top) & is_zero(above.piles >> shift & 15); };
    Lanes later_tops{};
    for (int later = 0; later < turn.to_come; ++later) later_tops += later_values[later] >> shift & 15;

    const Lanes winning = if_winning + rank * (weight[kBeatsByRank] + rank * weight[kBeatsByRankSquared]) +
                          weight[kOwnGain] * adds(own_top, trick.cards()) + weight[kBeatsByLaterTops] * later_tops +
                          (weight[kSureWin] & equal(value, splat(kValues - 1)));
    const Lanes losing = weight[kRivalsGain] * (rivals_gain + adds(rivals_values >> shift & 15, trick.wrapped()));
    Lanes liking = choose(trick.is_beaten_by(value), winning, losing) + weight[kOwnTop] * own_top +
                   rank * (by_rank + rank * by_square + weight[kOwnTopByRank] * own_top) +
                   gumbel_noise(dice.roll(order));
    if (slot == 0) liking += weight[kGapAbove] * (value_at(turn.hand[1]) - value);
    if (slot == turn.size - 1) liking += weight[kGapBelow] * (value - value_at(turn.hand[slot - 1]));
    liking = (liking & -kNoCard) | order;
    best = choose(less(best, liking), liking, best);
  }
  return best & (kNoCard - 1);
}

template <int Players>
class Rollout {
 public:
  // Spare lanes repeat the last sample.
  Rollout(const Trial& trial, std::span<const Table::Weights> weights, int first_sample)
      : weights_(weights),
        dice_{trial.dice.low + (lane_numbers() + first_sample) * (Table::first_roll(1, 0) * Dice::kStride),
              splat(trial.dice.high)} {
    for (int seat = 0; seat < Players; ++seat) {
      Lanes* const hand = hands_[seat];
      int size = 0;
      for (int lane = 0; lane < kLanes; ++lane) {
        size = 0;
        trial.samples[std::min<size_t>(first_sample + lane, trial.samples.size() - 1)][seat].for_each(
            [&](int card) { hand[size++][lane] = order_of(card); });
      }
      sort(hand, size);
      piles_[seat] = splat(trial.position.piles[seat].tops);
    }
  }

  [[gnu::flatten]] void play(const Position& from, uint8_t card) {
    first_card_ = splat(order_of(card));
    first_played_ = played_ = from.played;
    leader_ = splat(from.leader);
    while (played_ < kLaidCards * Players) lay(seat_after(from.leader, played_ / kLaidCards, Players));
    while (played_ < kHandSize * Players) finish_trick(from);
  }

  void score(Endings& endings, int first_sample) const {
    for (int seat = 0; seat < Players; ++seat) store(&endings[seat][first_sample], score_of_piles(piles_[seat]));
  }

 private:
  static void sort(Lanes* hand, int size) {
    for (int sorted = 1; sorted < size; ++sorted) {
      for (int slot = sorted; slot > 0; --slot) {
        const Lanes higher = maximum(hand[slot - 1], hand[slot]);
        hand[slot - 1] ^= hand[slot] ^ higher;
        hand[slot] = higher;
      }
    }
  }

  // In each lane, what `of_seat` gives for that lane's seat.
  static Lanes gather(Lanes seats, const auto& of_seat) {
    Lanes found = of_seat(0);
#pragma GCC unroll 5
    for (int seat = 1; seat < Players; ++seat) found = choose(equal(seats, splat(seat)), of_seat(seat), found);
    return found;
  }
  Lanes piles_of(Lanes seats) const {
    return gather(seats, [&](int seat) { return piles_[seat]; });
  }

  Lanes next_card(Lanes mover, int size, int to_come, const LaneTrick& trick) {
    const int played = played_++;
    if (played == first_played_) return first_card_;
    Turn turn;  // NOLINT(cppcoreguidelines-pro-type-member-init): only what is filled is read
    for (int slot = 0; slot < size; ++slot)
      turn.hand[slot] = gather(mover, [&](int seat) { return hands_[seat][slot]; });
    if (size == 1) return turn.hand[0];
    turn.mover = mover;
    turn.piles = piles_of(mover);
    turn.size = size;
    turn.to_come = to_come;
    for (int later = 0; later < to_come; ++later) turn.later_piles[later] = piles_of(mover = next_seat(mover, Players));
    return best_liked(turn, trick, weights_[played],
                      {dice_.low + Table::first_roll(0, size) * Dice::kStride, dice_.high});
  }

  void remove(int seat, int size, Lanes order) {
    Lanes* const hand = hands_[seat];
    for (int slot = 0; slot + 1 < size; ++slot)
      hand[slot] = choose(less(hand[slot], order), hand[slot], hand[slot + 1]);
  }

  void lay(int seat) {
    const int size = kHandSize - played_ % kLaidCards;
    const Lanes order = next_card(splat(seat), size, 0, {});
    remove(seat, size, order);
    piles_[seat] = Cover::of(card_at(order)).over(piles_[seat]);
  }

  // Only the first trick can have begun, with the cards in `from`.
  void finish_trick(const Position& from) {
    const int size = kHandSize - played_ / Players;
    const int begun = played_ % Players;
    LaneTrick trick;
    Lanes chosen[Players];
    std::fill_n(chosen, Players, splat(kNoCard));
    Lanes mover = leader_;
    for (int place = 0; place < Players; ++place, mover = next_seat(mover, Players)) {
      Lanes order = splat(order_of(from.trick[place]));
      if (place >= begun) {
        order = next_card(mover, size, Players - 1 - place, trick);
        for (int seat = 0; seat < Players; ++seat)
          chosen[seat] = choose(equal(mover, splat(seat)), order, chosen[seat]);
      }
      leader_ = choose(trick.is_beaten_by(value_at(order)), mover, leader_);
      trick.add(card_at(order), piles_of(mover));
    }
    for (int seat = 0; seat < Players; ++seat) {
      remove(seat, size, chosen[seat]);
      piles_[seat] = choose(equal(leader_, splat(seat)), trick.wrapped().over(trick.rivals_piles()), piles_[seat]);
    }
  }

  std::span<const Table::Weights> weights_;
  LaneDice dice_;
  Lanes hands_[Players][kHandSize] = {};
  Lanes piles_[Players] = {};
  Lanes leader_{};
  Lanes first_card_{};
  int first_played_ = 0;
  int played_ = 0;
};

// NOLINTEND(modernize-avoid-c-arrays)

template <int Players>
void roll_out(const Trial& trial, std::span<const Table::Weights> weights, std::span<Endings> endings) {
  for (int first = 0; first < std::ssize(trial.samples); first += kLanes) {
    const Rollout<Players> dealt(trial, weights, first);
    for (size_t tried = 0; tried < endings.size(); ++tried) {
      Rollout<Players> rollout = dealt;
      rollout.play(trial.position, trial.cards[tried]);
      rollout.score(endings[tried], first);
    }
  }
}

}  // namespace
}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END

namespace playout::cards {

template <>
void Table::play_out_kernel<PLAYOUT_ISA::kIsa>(const Trial& trial, std::span<Endings> endings) const {
  if (rules_.num_players() == 3) PLAYOUT_ISA::roll_out<3>(trial, weights_, endings);
  if (rules_.num_players() == 4) PLAYOUT_ISA::roll_out<4>(trial, weights_, endings);
  if (rules_.num_players() == 5) PLAYOUT_ISA::roll_out<5>(trial, weights_, endings);
}

}  // namespace playout::cards
