// The portable path, which the kernel must equal.
#include "games/cards/engine/table.hpp"

#include <algorithm>
#include <limits>
#include <numbers>

namespace playout::cards {
namespace {

// Adding -log(-log(u)) to each liking, and taking the highest, picks a card by its odds (the Gumbel-max trick). A
// float's bits are near enough to its logarithm.
uint32_t gumbel_noise(uint32_t word) {
  const auto float_bits = [](uint32_t number) { return std::bit_cast<uint32_t>(static_cast<float>(number)); };
  return -(float_bits(float_bits(1 << 24) - float_bits(word >> 8 | 1)) >> (23 - Table::kLikingBits));
}

}  // namespace

Table::Table(const Rules& rules, const Judge& judge, const Styles& styles)
    : rules_(rules), weights_(static_cast<size_t>(kChoosingRounds) * rules.num_players()) {
  constexpr double kScale = (1 << kLikingBits) / std::numbers::ln2;
  for (int played = 0; Weights& weights : weights_) {
    for (int trait = 0; trait < kTraits; ++trait) {
      const double points = judge.points_for(played, trait);
      for (int seat = 0; seat < rules.num_players(); ++seat) {
        const Style& style = styles[seat][played < kLaidCards * rules.num_players() ? 1 : 0];
        weights[trait][seat] = static_cast<int64_t>(kScale * style.liking_for(trait, points));
      }
    }
    ++played;
  }
}

uint8_t Table::choose(const Position& position, Dice dice, int sample) const {
  const Cards hand = position.hands[position.mover];
  if (std::has_single_bit(hand.kinds)) return first_bit(hand.kinds);
  const Decision decision(rules_, position, hand);
  std::pair best(std::numeric_limits<int>::min(), -1);
  for (const int card : Bits(hand.kinds)) {
    uint32_t liking = gumbel_noise(dice.roll(first_roll(sample, hand.size()) + order_of(card)));
    const Traits traits = decision.traits(card);
    for (int trait = 0; trait < kTraits; ++trait)
      liking += weights_[position.played][trait][position.mover] * traits[trait];
    best = std::max(best, {static_cast<int>(liking >> kOrderBits << kOrderBits | order_of(card)), card});
  }
  return best.second;
}

void Table::play_out(const Trial& trial, std::span<Endings> endings) const {
  assert(trial.samples.size() <= kSamples && endings.size() == trial.cards.size());
  if (run_vectorized(isa_, [&]<Isa Set> { play_out_kernel<Set>(trial, endings); })) return;
  for (size_t tried = 0; tried < endings.size(); ++tried) {
    for (int sample = 0; const Hands& hands : trial.samples) {
      Position position = trial.position;
      position.hands = hands;
      rules_.play_card(position, trial.cards[tried]);
      while (!rules_.deal_is_over(position)) rules_.play_card(position, choose(position, trial.dice, sample));
      for (int seat = 0; seat < rules_.num_players(); ++seat)
        endings[tried][seat][sample] = position.piles[seat].score();
      ++sample;
    }
  }
}

}  // namespace playout::cards
