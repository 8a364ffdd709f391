// Card matches in vector lanes, a deal at a time. All matches of a run have the same length, so lanes never part.
// A round is one card from each seat; a seat's place in the round, and so its roll, differs between lanes.
#include "game/wave.hpp"
#include "games/cards/lane_cards.hpp"
#include "games/cards/rules.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {
namespace {

using cards::kHandSize;
using cards::kLaidCards;

// What a match keeps from deal to deal.
enum Field : uint8_t { kSeedLow, kSeedHigh, kOpener, kTotals, kFields = kTotals + kMaxPlayers };
using CardWave = Wave<128, kFields>;
using CardJob = KernelJob<cards::Position>;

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

// One deal of one vector of matches.
template <int Players>
class Deal {
 public:
  Deal(const CardWave& wave, CardWave::Group group, int ply)
      : group_(group),
        dice_(group.dice()),
        deal_dice_{group.word(kSeedLow), group.word(kSeedHigh)},
        opener_(group.word(kOpener)),
        careful_seats_(wave.seats_of(Policy::kCareful)),
        greedy_(wave.seats_of(Policy::kGreedy) != 0),
        records_(wave.records()),
        ply_(ply) {}

  // As deal_out does it, with one byte of each lane for each of the first four seats. A seat first collects the
  // cards of the seats before it too, so a fifth seat would collect them all.
  [[gnu::flatten, gnu::noinline]] void deal(int finished) {
    constexpr uint32_t kEveryByte = 0x01010101;
    auto room = as<ByteLanes>(splat(0x04030201 * kHandSize));
    Lanes position = deal_dice_.low + finished * cards::kDeckSize * Dice::kStride;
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
      Lanes firsts[4];  // eight cards each, and after turning, a seat each
      Lanes seconds[4];
      for (int word = 0; word < 4; ++word) {
        Lanes first{};
        Lanes second{};
        const int from = 32 * half + 8 * word;
        for (int card = from; card < std::min(from + 8, cards::kKinds); ++card) {
          deal_card(first, card);
          if (has_bit(cards::Cards::kZeros, card)) deal_card(second, card);
        }
        firsts[word] = first;
        seconds[word] = second;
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
    leader_ = opener_;
  }

  // The scalar rules play on to the first start of a round, from where lanes can follow. Returns the finished deals.
  [[gnu::noinline]] int take_up(const cards::Rules& rules, const CardJob& job, uint64_t first_game) {
    cards::Position position;
    for (int lane = 0; lane < kLanes; ++lane) {
      position = first_position(rules, job.origin, job.games.seed, first_game + lane);
      const Dice dice{dice_.low[lane], dice_.high[lane]};
      for (ply_ = 0; position.trick_size > 0 || (position.played > 0 && rules.laying(position)); ++ply_) {
        const uint8_t card = policy_move(rules, position, job.policies.at(position.mover, ply_, dice), dice.roll(ply_));
        if (records_) group_.record(ply_, lane, card);
        rules.apply(position, card);
      }
      put(lane, position);
    }
    round_ = position.played / Players;
    return position.deal;
  }

  [[gnu::flatten, gnu::noinline]] void play() {
    for (LaneHand& hand : hands_) hand.count();
    if (round_ == 0) lay();
    for (; round_ < kHandSize; ++round_) play_trick();
    score();
  }

  int ply() const { return ply_; }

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
      group_.set_lane(kTotals + seat, lane, position.totals[seat]);
    }
    group_.set_lane(kSeedLow, lane, Dice::of(position.seed).low);
    group_.set_lane(kSeedHigh, lane, Dice::of(position.seed).high);
    opener_[lane] = position.opener;
    leader_[lane] = position.leader;
  }

  static Lanes seats_from(Lanes first, int seat) { return seat - first + (less(splat(seat), first) & Players); }

  // Who plays at which ply of a round. A player lays all three cards before the next lays any.
  struct Turns {
    int first_ply;
    int plies_each;

    int ply_of(int place) const { return first_ply + place * plies_each; }
  };

  // One card from each hand.
  void play_round(Lanes (&cards)[Players], Turns turns) {
    if (round_ + 1 < kHandSize) {
      choose_cards(cards, turns);
      if (greedy_) choose_greedily(cards, turns);
      for (int seat = 0; seat < Players; ++seat) hands_[seat].remove(cards[seat]);
    } else {
      for (int seat = 0; seat < Players; ++seat) cards[seat] = hands_[seat].last_card();
    }
    if (records_) record(cards, turns);
  }

  // Short loops of independent steps overlap better than one long chain would.
  void choose_cards(Lanes (&cards)[Players], Turns turns) const {
    const Lanes first = dice_.low + turns.first_ply * Dice::kStride;
    Lanes choices[Players];
    for (int seat = 0; seat < Players; ++seat)
      choices[seat] = dice_.scramble(first + seats_from(leader_, seat) * (turns.plies_each * Dice::kStride));
    Lanes in_low[Players];
    for (int seat = 0; seat < Players; ++seat) {
      const LaneHand hand = has_bit(careful_seats_, seat) ? careful_hand(seat, turns) : hands_[seat];
      const Lanes choice = below(choices[seat], hand.choices);
      in_low[seat] = less(choice, hand.low_choices);
      choices[seat] = choice - (hand.low_choices & ~in_low[seat]);
      cards[seat] = choose(in_low[seat], hand.kinds.low, hand.kinds.high);
    }
    for (int seat = 0; seat < Players; ++seat) cards[seat] = nth_bit(cards[seat], choices[seat]) + (32 & ~in_low[seat]);
  }

  // Only the cards that a careful seat would play, where it is not left to chance.
  LaneHand careful_hand(int seat, Turns turns) const {
    LaneHand hand = hands_[seat];
    const WordPair liked = careful_cards(hand.kinds, piles_[seat], round_ < kLaidCards);
    const Lanes plies = turns.first_ply + Cover::times(seats_from(leader_, seat), turns.plies_each);
    const Lanes deliberate = group_.deliberate(plies);
    hand.kinds = {choose(deliberate, liked.low, hand.kinds.low), choose(deliberate, liked.high, hand.kinds.high)};
    hand.count();
    return hand;
  }

  // Replaces the cards of the greedy seats. Each looks at the trick so far, so this goes by place and not by seat.
  [[gnu::flatten, gnu::noinline]] void choose_greedily(Lanes (&cards)[Players], Turns turns) const {
    LaneTrick trick;
    Lanes mover = leader_;
#pragma GCC unroll 1
    for (int place = 0; place < Players; ++place) {
      WordPair hand{};
      Lanes piles{};
      Lanes card{};
      for (int seat = 0; seat < Players; ++seat) {
        const Lanes moves = equal(mover, splat(seat));
        hand = {hand.low | (hands_[seat].kinds.low & moves), hand.high | (hands_[seat].kinds.high & moves)};
        piles |= piles_[seat] & moves;
        card |= cards[seat] & moves;
      }
      const auto ply = static_cast<uint32_t>(turns.ply_of(place));
      const WordPair liked = trick.greedy_cards(hand, piles, Players - 1);
      card = choose(group_.follows(Policy::kGreedy, mover, ply),
                    nth_bit(liked, below(dice_.roll(ply), count_bits(liked))), card);
      for (int seat = 0; seat < Players; ++seat) cards[seat] = choose(equal(mover, splat(seat)), card, cards[seat]);
      if (round_ >= kLaidCards) trick.add(card, piles);
      mover = next_seat(mover, Players);
    }
  }

  void record(const Lanes (&cards)[Players], Turns turns) const {
    Lanes by_place{};  // six bits each
    for (int seat = 0; seat < Players; ++seat) by_place |= cards[seat] << Cover::times(seats_from(leader_, seat), 6);
    for (int place = 0; place < Players; ++place) group_.record(turns.ply_of(place), by_place >> 6 * place & 63);
  }

  void lay() {
    for (; round_ < kLaidCards; ++round_) {
      Lanes cards[Players];
      play_round(cards, {ply_ + round_, kLaidCards});
      for (int seat = 0; seat < Players; ++seat) piles_[seat] = Cover::of(cards[seat]).over(piles_[seat]);
    }
    ply_ += kLaidCards * Players;
  }

  void play_trick() {
    Lanes cards[Players];
    play_round(cards, {ply_, 1});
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
      const Lanes points = score_of_piles(piles_[seat]);
      group_.set(kTotals + seat, group_.word(kTotals + seat) + points);
      worst = maximum(worst, (63 - points) << 6 | (7 - seats_from(opener_, seat)) << 3 | seat);
    }
    group_.set(kOpener, worst & 7);
  }

  CardWave::Group group_;
  LaneDice dice_;
  LaneDice deal_dice_;
  LaneHand hands_[Players] = {};
  Lanes piles_[Players] = {};
  Lanes opener_;
  Lanes leader_{};
  uint32_t careful_seats_;
  bool greedy_;  // some seat is
  bool records_;
  int round_ = 0;
  int ply_;
};

// NOLINTEND(modernize-avoid-c-arrays)

template <int Players>
class Matches {
 public:
  using Games = CardWave;
  static constexpr int kLongestTurn = (kHandSize + 1) * Players;  // a deal, after the end of a set-up one

  Matches(Games& wave, const cards::Rules& rules, const CardJob& job) : rules_(rules), job_(job) { wave.fill({}); }

  int play(Games& wave, int ply) {
    const DiceBox box(wave.games().seed, Purpose::kDeals, wave.games().first);
    const int finished = finished_;
    uint64_t first_game = wave.games().first;
    int plies = ply;
    wave.change([&](Games::Group group) {
      const bool set_up = ply == 0 && job_.origin.position;
      if (ply == 0 && !set_up) {
        const LaneDice seeds = LaneDice::take(box, first_game);
        group.set(kSeedLow, seeds.low);
        group.set(kSeedHigh, seeds.high);
      }
      Deal<Players> deal(wave, group, ply);
      if (!set_up) deal.deal(finished);
      finished_ = set_up ? deal.take_up(rules_, job_, first_game) : finished;
      if (finished_ < rules_.num_deals()) deal.play();
      plies = deal.ply();
      first_game += kLanes;
    });
    if (++finished_ >= rules_.num_deals()) wave.end_all(Outcome::kPoints, plies, judge);
    return plies - ply;
  }

 private:
  // Counts the points, and returns the winners.
  static Lanes judge(Games::Group group) {
    Lanes best{};
    Lanes winners{};
    for (int seat = 0; seat < Players; ++seat) best = maximum(best, group.word(kTotals + seat));
    for (int seat = 0; seat < Players; ++seat) {
      winners |= equal(group.word(kTotals + seat), best) & bit32(seat);
      group.add_points(seat, group.word(kTotals + seat));
    }
    return winners & ~equal(winners, splat(bit32(Players) - 1));
  }

  const cards::Rules& rules_;
  const CardJob& job_;
  int finished_ = 0;  // deals
};

}  // namespace
}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END

namespace playout::cards {

template <>
bool Rules::play_kernel<PLAYOUT_ISA::kIsa>(const KernelJob<Position>& job) const {
  using PLAYOUT_ISA::Matches, PLAYOUT_ISA::play_waves;
  if (players_ == 3) play_waves<Matches<3>>(job, *this, job);
  if (players_ == 4) play_waves<Matches<4>>(job, *this, job);
  if (players_ == 5) play_waves<Matches<5>>(job, *this, job);
  return true;
}

}  // namespace playout::cards
