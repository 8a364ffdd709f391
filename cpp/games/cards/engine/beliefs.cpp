#include "games/cards/engine/beliefs.hpp"

#include "base/math.hpp"

namespace playout::cards {
namespace {

constexpr double kLapses = 0.03;
constexpr int kFirstSwaps = 1000;
constexpr int kSwapsASample = 5;  // samples stay much alike, but their rollouts soon part

struct Seen {
  int player;
  bool laying;
  int card;
  Cards known;  // what the player held, and has shown since
  int held;     // with the unknown cards
  std::array<Merits, kKinds> merits;
};

// In this deal only, since a resampled state and an outside engine are given no earlier one.
std::vector<Seen> choices_of_others(const Rules& rules, const History<Position>& history, Cards unseen,
                                    const Judge& judge) {
  const Position& now = history.back();
  std::vector<Seen> all;
  int card = -1;
  history.look_back([&](const Position& then, int earlier_card) {
    const int chosen = std::exchange(card, earlier_card);
    const int player = then.mover;
    if (then.deal != now.deal) return false;
    if (chosen < 0 || player == now.mover || then.hands[player].size() == 1) return true;
    const Cards held = then.hands[player];
    Seen& seen = all.emplace_back(Seen{player, rules.laying(then), chosen, held - now.hands[player], held.size(), {}});
    const Decision decision(rules, then, seen.known);
    for (const int kind : Bits(seen.known.kinds | unseen.kinds)) {
      const Traits traits = decision.traits(kind);
      seen.merits[kind] = merits_of(traits, judge.advantage(then.played, traits));
    }
    return true;
  });
  return all;
}

}  // namespace

Beliefs::Beliefs(const Rules& rules, const History<Position>& history, const Judge& judge, Random& random)
    : imagined_(rules.resample(history.back(), history.back().mover, random.dice())) {
  const Cards unseen = Cards::deck() - imagined_.seen - imagined_.hands[imagined_.mover];
  const std::vector<Seen> all = choices_of_others(rules, history, unseen, judge);
  std::array<std::array<std::vector<Choice>, 2>, kMaxPlayers> choices;
  for (const Seen& seen : all) {
    Choice choice{seen.merits[seen.card]};
    for (const int kind : Bits(seen.known.kinds ^ bit64(seen.card))) choice.push_back(seen.merits[kind]);
    if (choice.size() > 1) choices[seen.player][seen.laying ? 1 : 0].push_back(std::move(choice));
  }
  Cards left_out = unseen;
  for (int player = 0; player < rules.num_players(); ++player) {
    if (player == imagined_.mover) continue;
    std::ranges::transform(choices[player], styles_[player].begin(), &Style::fit);
    imagined_.hands[player].for_each([&](int card) { places_.push_back({card, player}); });
    left_out = left_out - imagined_.hands[player];
  }
  left_out.for_each([&](int card) { places_.push_back({card, kNobody}); });

  for (const Seen& seen : all) {
    const Style& own = styles_[seen.player][seen.laying ? 1 : 0];
    Clue clue{{}, 0, kLapses / seen.held};
    for (const int kind : Bits(seen.known.kinds | unseen.kinds)) {
      clue.odds[kind] = static_cast<float>(
          exponential(std::min(own.liking(seen.merits[kind]) - own.liking(seen.merits[seen.card]), 12.0)));
    }
    (seen.known + imagined_.hands[seen.player]).for_each([&](int card) { clue.total += clue.odds[card]; });
    clues_[seen.player].push_back(clue);
  }
  for (int swap = 0; swap < kFirstSwaps && !all.empty(); ++swap) try_swap(random);
}

const Hands& Beliefs::sample(Random& random) {
  for (int swap = 0; swap < kSwapsASample; ++swap) try_swap(random);
  return imagined_.hands;
}

void Beliefs::try_swap(Random& random) {
  if (places_.empty()) return;
  const uint64_t word = random.next();
  Place& one = places_[below(word, static_cast<int>(places_.size()))];
  Place& other = places_[below(word >> 32, static_cast<int>(places_.size()))];
  if (one.holder == other.holder) return;
  double ratio = 1;
  for (const auto& [giver, taken] : {std::pair(one, other.card), std::pair(other, one.card)}) {
    for (const Clue& clue : clues_[giver.holder]) {
      const double total = clue.total + clue.odds[taken] - clue.odds[giver.card];
      ratio *= (1 + clue.lapse * total) * clue.total / ((1 + clue.lapse * clue.total) * total);
    }
  }
  if (ratio < random.fraction()) return;
  for (const auto& [giver, taken] : {std::pair(one, other.card), std::pair(other, one.card)}) {
    if (giver.holder == kNobody) continue;
    for (Clue& clue : clues_[giver.holder]) clue.total += static_cast<double>(clue.odds[taken]) - clue.odds[giver.card];
    imagined_.hands[giver.holder].remove(giver.card);
    imagined_.hands[giver.holder].add(taken);
  }
  std::swap(one.card, other.card);
}

}  // namespace playout::cards
