// Random card matches in vector lanes. All matches of a run have the same length, so lanes never part.
// A round is one card from each seat; a seat's place in the round, and so its roll, differs between lanes.
#include "base/lanes/lanes.hpp"
#include "game/kernel_job.hpp"
#include "games/cards/rules.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {
namespace {

using cards::kHandSize;
using cards::kLaidCards;
using cards::kValues;

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array drops vector alignment

// Transposes four words of four bytes.
void turn_bytes(Lanes (&words)[4]) {
  const auto exchange = [&](int a, int b, int shift, uint32_t mask) {
    const Lanes difference = (words[a] >> shift ^ words[b]) & mask;
    words[a] ^= difference << shift;
    words[b] ^= difference;
  };
  exchange(0, 1, 8, 0x00ff00ff);
  exchange(2, 3, 8, 0x00ff00ff);
  exchange(0, 2, 16, 0x0000ffff);
  exchange(1, 3, 16, 0x0000ffff);
}

Lanes spread_low_byte(Lanes words) {
  const Lanes twice = multiply_small(words, splat(0x0101));
  return twice | twice << 16;
}

struct LaneHand {
  WordPair kinds;
  WordPair pairs;
  Lanes choices;  // the kinds, and below, those of them in the low word
  Lanes low_choices;

  void count() {
    low_choices = count_bits(kinds.low);
    choices = low_choices + count_bits(kinds.high);
  }

  // Removes the card at `index` of the low or the high word.
  Lanes take(Lanes in_low, Lanes index) {
    const Lanes bit = splat(1) << index;
    const Lanes paired = bit & choose(in_low, pairs.low, pairs.high);
    const Lanes gone = is_zero(paired);
    kinds.low ^= bit & gone & in_low;
    kinds.high ^= bit & gone & ~in_low;
    pairs.low ^= paired & in_low;
    pairs.high ^= paired & ~in_low;
    choices += gone;
    low_choices += gone & in_low;
    return index + (32 & ~in_low);
  }
};

// Cards as they lie on piles: which piles they cover, and with what.
struct Cover {
  Lanes piles;
  Lanes tops;

  // Multiplying 16 bits at a time is one instruction; for 32 bits the compiler would shift and add.
  static Lanes times(Lanes small, uint16_t factor) { return multiply_small(small, splat(factor)); }
  static Lanes colour_of(Lanes card) { return times(card, 43) >> 9; }  // card / 12, below 64
  static Lanes value_of(Lanes card) { return card - times(colour_of(card), kValues); }
  static Cover of(Lanes card) {
    return {splat(15) << 4 * colour_of(card), (value_of(card) + 1) << 4 * colour_of(card)};
  }

  Cover where(Lanes mask) const { return {piles & mask, tops & mask}; }
  Lanes over(Lanes others) const { return (others & ~piles) | tops; }
  Cover over(Cover other) const { return {piles | other.piles, over(other.tops)}; }
};

template <int Players>
class Tables {
 public:
  Tables(const cards::Rules& rules, GameRange games)
      : rules_(rules),
        games_(games),
        dice_(LaneDice::take(DiceBox(games.seed, Purpose::kMoves, games.first), games.first)) {}

  void start_new() {
    deal_dice_ = LaneDice::take(DiceBox(games_.seed, Purpose::kDeals, games_.first), games_.first);
    deal();
  }

  // The scalar rules play on to the first start of a round, from where lanes can follow.
  void start_from(const Origin<cards::Position>& origin) {
    for (int lane = 0; lane < kLanes; ++lane) {
      cards::Position position = first_position(rules_, origin, games_.seed, games_.first + lane);
      const Dice dice{dice_.low[lane], dice_.high[lane]};
      for (ply_ = 0; position.trick_size > 0 || (position.played > 0 && rules_.laying(position)); ++ply_) {
        rules_.apply(position, rules_.random_move(position, dice.roll(ply_)));
      }
      put(lane, position);
    }
  }

  [[gnu::flatten]] void play(Tally& tally) {
    while (finished_ < rules_.num_deals()) {
      for (LaneHand& hand : hands_) hand.count();
      if (round_ == 0) lay();
      for (; round_ < kHandSize; ++round_) play_trick();
      score();
      if (++finished_ < rules_.num_deals()) deal();
    }
    add_results(tally);
  }

 private:
  void put(int lane, const cards::Position& position) {
    const auto put_words = [&](WordPair& pair, uint64_t value) {
      pair.low[lane] = static_cast<uint32_t>(value);
      pair.high[lane] = static_cast<uint32_t>(value >> 32);
    };
#pragma GCC unroll 5
    for (int seat = 0; seat < Players; ++seat) {
      put_words(hands_[seat].kinds, position.hands[seat].kinds);
      put_words(hands_[seat].pairs, position.hands[seat].pairs);
      piles_[seat][lane] = position.piles[seat].tops;
      totals_[seat][lane] = position.totals[seat];
    }
    deal_dice_.low[lane] = Dice::of(position.seed).low;
    deal_dice_.high[lane] = Dice::of(position.seed).high;
    opener_[lane] = position.opener;
    leader_[lane] = position.leader;
    finished_ = position.deal;
    round_ = position.played / Players;
  }

  static Lanes seats_from(Lanes first, int seat) { return seat - first + (less(splat(seat), first) & Players); }

  // As deal_out does it, with one byte of each lane for each of the first four seats. A seat first collects the
  // cards of the seats before it too, so a fifth seat would collect them all.
  [[gnu::flatten, gnu::noinline]] void deal() {
    constexpr uint32_t kEveryByte = 0x01010101;
    auto room = as<ByteLanes>(splat(0x04030201 * kHandSize));
    Lanes position = deal_dice_.low + finished_ * cards::kDeckSize * Dice::kStride;
    Lanes left = splat(cards::kDeckSize);
    const auto deal_card = [&](Lanes& up_to, int card) {
      const Lanes draw = below(deal_dice_.scramble(position), left);
      left -= 1;
      const ByteLanes within = as<ByteLanes>(spread_low_byte(draw)) < room;
      position += Dice::kStride;
      room += within;
      up_to |= as<Lanes>(within) & kEveryByte << card % 8;
    };
    for (const int half : {0, 1}) {
      Lanes firsts[4] = {};  // eight cards each, and after turning, a seat each
      Lanes seconds[4] = {};
      for (int card = 32 * half; card < std::min(32 * half + 32, cards::kKinds); ++card) {
        deal_card(firsts[card / 8 % 4], card);
        if (has_bit(cards::Cards::kZeros, card)) deal_card(seconds[card / 8 % 4], card);
      }
      turn_bytes(firsts);
      turn_bytes(seconds);
      const auto own = [&](const Lanes(&up_to)[4], int seat, uint64_t all) {
        return (seat < 4 ? up_to[seat] : splat(static_cast<uint32_t>(all >> 32 * half))) ^
               (seat > 0 ? up_to[seat - 1] : Lanes{});
      };
#pragma GCC unroll 5
      for (int seat = 0; seat < Players; ++seat) {
        const Lanes first = own(firsts, seat, cards::Cards::deck().kinds);
        const Lanes second = own(seconds, seat, cards::Cards::kZeros);
        (half == 0 ? hands_[seat].kinds.low : hands_[seat].kinds.high) = first | second;
        (half == 0 ? hands_[seat].pairs.low : hands_[seat].pairs.high) = first & second;
      }
    }
    for (Lanes& piles : piles_) piles = Lanes{};
    leader_ = opener_;
    round_ = 0;
  }

  // One card from each hand. Short loops of independent steps overlap better than one long chain would.
  void play_round(Lanes (&cards)[Players], uint32_t first_ply, uint32_t plies_a_turn) {
    const Lanes first = dice_.low + first_ply * Dice::kStride;
    Lanes choices[Players] = {};
    if (round_ + 1 < kHandSize) {  // the last card is no choice
      for (int seat = 0; seat < Players; ++seat)
        choices[seat] = dice_.scramble(first + seats_from(leader_, seat) * (plies_a_turn * Dice::kStride));
    }
    Lanes in_low[Players];
    for (int seat = 0; seat < Players; ++seat) {
      const LaneHand& hand = hands_[seat];
      const Lanes choice = below(choices[seat], hand.choices);
      in_low[seat] = less(choice, hand.low_choices);
      choices[seat] = choice - (hand.low_choices & ~in_low[seat]);
      cards[seat] = choose(in_low[seat], hand.kinds.low, hand.kinds.high);
    }
    for (int seat = 0; seat < Players; ++seat) cards[seat] = nth_bit(cards[seat], choices[seat]);
    for (int seat = 0; seat < Players; ++seat) cards[seat] = hands_[seat].take(in_low[seat], cards[seat]);
  }

  void lay() {
    for (; round_ < kLaidCards; ++round_) {
      Lanes cards[Players];
      play_round(cards, ply_ + round_, kLaidCards);
      for (int seat = 0; seat < Players; ++seat) piles_[seat] = Cover::of(cards[seat]).over(piles_[seat]);
    }
    ply_ += kLaidCards * Players;
  }

  void play_trick() {
    Lanes cards[Players];
    play_round(cards, ply_, 1);
    Cover covers[Players];
    Lanes best{};  // the highest value, then the earliest place; the seat rides in the lowest bits
#pragma GCC unroll 5
    for (int seat = 0; seat < Players; ++seat) {
      const Lanes place = seats_from(leader_, seat);
      const Lanes card = cards[seat];
      covers[seat] = Cover::of(card);
      best = maximum(best, Cover::value_of(card) << 6 | (7 - place) << 3 | seat);
    }
    leader_ = best & 7;

    Cover from_winner{};
    Cover wrapped{};
#pragma GCC unroll 5
    for (int seat = 0; seat < Players; ++seat) {
      const Lanes wraps = less(splat(seat), leader_);
      from_winner = covers[seat].where(~wraps).over(from_winner);
      wrapped = covers[seat].where(wraps).over(wrapped);
    }
    const Cover trick = wrapped.over(from_winner);
#pragma GCC unroll 5
    for (int seat = 0; seat < Players; ++seat)
      piles_[seat] = trick.where(equal(leader_, splat(seat))).over(piles_[seat]);
    ply_ += Players;
  }

  void score() {
    Lanes worst{};  // the lowest score, then the nearest to the opener
#pragma GCC unroll 5
    for (int seat = 0; seat < Players; ++seat) {
      Lanes points{};
      for (int colour = 0; colour < cards::kColours; ++colour)
        points += maximum(piles_[seat] >> 4 * colour & 15, splat(1)) - 1;
      totals_[seat] += points;
      worst = maximum(worst, (63 - points) << 6 | (7 - seats_from(opener_, seat)) << 3 | seat);
    }
    opener_ = worst & 7;
  }

  void add_results(Tally& tally) const {
    const Lanes in_range = less(lane_numbers(), splat(static_cast<uint32_t>(games_.count)));
    Lanes best{};
    Lanes winners{};
    for (const Lanes& total : totals_) best = maximum(best, total);
#pragma GCC unroll 5
    for (int seat = 0; seat < Players; ++seat) {
      winners |= equal(totals_[seat], best) & bit32(seat);
      tally.points[seat] += sum(totals_[seat] & in_range);
    }
    winners &= ~equal(winners, splat(bit32(Players) - 1));
    for (const int lane : Bits(lanes_of(in_range)))
      tally.add({Outcome::kPoints, static_cast<uint8_t>(winners[lane])}, ply_);
  }

  const cards::Rules& rules_;
  GameRange games_;
  LaneDice dice_;
  LaneDice deal_dice_{};
  LaneHand hands_[Players] = {};
  Lanes piles_[Players] = {};
  Lanes totals_[Players] = {};
  Lanes opener_{};
  Lanes leader_{};
  int finished_ = 0;  // deals
  int round_ = 0;
  int ply_ = 0;
};

// NOLINTEND(modernize-avoid-c-arrays)

template <int Players>
void play_cards(const cards::Rules& rules, const Origin<cards::Position>& origin, GameRange games, Tally& tally,
                const Control& control) {
  for (uint64_t done = 0; done < games.count && !control.stopped(); done += kLanes) {
    Tables<Players> tables(rules, {games.seed, games.first + done, std::min<uint64_t>(kLanes, games.count - done)});
    if (origin.position) {
      tables.start_from(origin);
    } else {
      tables.start_new();
    }
    tables.play(tally);
  }
}

}  // namespace
}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END

namespace playout::cards {

template <>
bool Rules::play_kernel<PLAYOUT_ISA::kIsa>(const KernelJob<Position>& job) const {
  if (job.recording != nullptr || !job.policies.all_random()) return false;
  if (players_ == 3) PLAYOUT_ISA::play_cards<3>(*this, job.origin, job.games, job.tally, job.control);
  if (players_ == 4) PLAYOUT_ISA::play_cards<4>(*this, job.origin, job.games, job.tally, job.control);
  if (players_ == 5) PLAYOUT_ISA::play_cards<5>(*this, job.origin, job.games, job.tally, job.control);
  return true;
}

}  // namespace playout::cards
