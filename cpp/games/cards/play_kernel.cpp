// Random card matches in vector lanes. All matches of a run have the same length, so lanes never part.
// A round is one card from each seat; a seat's place in the round, and so its roll, differs between lanes.
#include "base/lanes/lanes.hpp"
#include "games/cards/rules.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {
namespace {

using cards::kHandSize;
using cards::kLaidCards;
using cards::kValues;

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array drops vector alignment

struct LaneHand {
  WordPair kinds;
  WordPair pairs;

  Lanes play_random(Lanes word) {
    const Lanes card = nth_bit(kinds, below(word, count_bits(kinds)));
    const Lanes bit = splat(1) << (card & 31);
    const Lanes in_low = less(card, splat(32));
    remove(kinds.low, pairs.low, bit & in_low);
    remove(kinds.high, pairs.high, bit & ~in_low);
    return card;
  }

  static void remove(Lanes& once, Lanes& twice, Lanes bit) {
    once ^= bit & ~twice;
    twice &= ~bit;
  }
};

// Cards as they lie on piles: which piles they cover, and with what.
struct Cover {
  Lanes piles;
  Lanes tops;

  static Lanes colour_of(Lanes card) { return card * 43 >> 9; }  // card / 12, below 64
  static Lanes value_of(Lanes card) { return card - colour_of(card) * kValues; }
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

  // As deal_out does it, except that each seat first collects the cards of the seats before it too.
  void deal() {
    Lanes room[Players];
    for (int seat = 0; seat < Players; ++seat) room[seat] = splat((seat + 1) * kHandSize);
    int dealt = 0;
    for (const int half : {0, 1}) {
      Lanes firsts[Players] = {};
      Lanes seconds[Players] = {};
      const auto deal_card = [&](Lanes(&up_to)[Players], uint32_t bit) {
        const Lanes draw =
            below(deal_dice_.roll(finished_ * cards::kDeckSize + dealt), splat(cards::kDeckSize - dealt));
        ++dealt;
        for (int seat = 0; seat < Players; ++seat) {
          const Lanes within = less(draw, room[seat]);
          room[seat] += within;
          up_to[seat] |= within & bit;
        }
      };
      for (int card = 32 * half; card < std::min(32 * half + 32, cards::kKinds); ++card) {
        deal_card(firsts, bit32(card % 32));
        if (cards::value_of(card) == 0) deal_card(seconds, bit32(card % 32));
      }
      for (int seat = 0; seat < Players; ++seat) {
        const Lanes first = seat == 0 ? firsts[0] : firsts[seat] ^ firsts[seat - 1];
        const Lanes second = seat == 0 ? seconds[0] : seconds[seat] ^ seconds[seat - 1];
        (half == 0 ? hands_[seat].kinds.low : hands_[seat].kinds.high) = first | second;
        (half == 0 ? hands_[seat].pairs.low : hands_[seat].pairs.high) = first & second;
      }
    }
    for (Lanes& piles : piles_) piles = Lanes{};
    leader_ = opener_;
    round_ = 0;
  }

  void lay() {
    for (; round_ < kLaidCards; ++round_) {
      for (int seat = 0; seat < Players; ++seat) {
        const Lanes word = dice_.roll(seats_from(leader_, seat) * kLaidCards + (ply_ + round_));
        piles_[seat] = Cover::of(hands_[seat].play_random(word)).over(piles_[seat]);
      }
    }
    ply_ += kLaidCards * Players;
  }

  void play_trick() {
    Cover covers[Players];
    Lanes best{};  // the highest value, then the earliest place; the seat rides in the lowest bits
    for (int seat = 0; seat < Players; ++seat) {
      const Lanes place = seats_from(leader_, seat);
      const Lanes card = hands_[seat].play_random(dice_.roll(place + ply_));
      covers[seat] = Cover::of(card);
      best = maximum(best, Cover::value_of(card) << 6 | (7 - place) << 3 | seat);
    }
    leader_ = best & 7;

    Cover from_winner{};
    Cover wrapped{};
    for (int seat = 0; seat < Players; ++seat) {
      const Lanes wraps = less(splat(seat), leader_);
      from_winner = covers[seat].where(~wraps).over(from_winner);
      wrapped = covers[seat].where(wraps).over(wrapped);
    }
    const Cover trick = wrapped.over(from_winner);
    for (int seat = 0; seat < Players; ++seat)
      piles_[seat] = trick.where(equal(leader_, splat(seat))).over(piles_[seat]);
    ply_ += Players;
  }

  void score() {
    Lanes worst{};  // the lowest score, then the nearest to the opener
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
void Rules::kernel<PLAYOUT_ISA::kIsa>(const Origin<Position>& origin, GameRange games, Tally& tally,
                                      const Control& control) const {
  if (players_ == 3) return PLAYOUT_ISA::play_cards<3>(*this, origin, games, tally, control);
  if (players_ == 4) return PLAYOUT_ISA::play_cards<4>(*this, origin, games, tally, control);
  PLAYOUT_ISA::play_cards<5>(*this, origin, games, tally, control);
}

}  // namespace playout::cards
