#include "games/cards/engine/practice.hpp"

#include <algorithm>

#include "games/cards/engine/table.hpp"

namespace playout::cards {
namespace {

constexpr int kRolloutsACard = 8;

// Against itself alone the policy settles into customs, such as keeping high cards, that fail at any other table. So
// the other seats have whims. Half of them follow the policy more or less, and a quarter go for the trick's points.
Style some_style(Random& random) {
  constexpr double kMostAdvice = 3;
  constexpr double kMostGreed = 8;
  const double whim = random.fraction();
  Style style;
  for (double& weight : style.weights) weight = whim * (2 * random.fraction() - 1);
  const int kind = random.below(4);
  style.weights[0] = kind < 2 ? kMostAdvice * random.fraction() : 0;
  if (kind == 2) {
    const double greed = kMostGreed * random.fraction();
    style.weights[1 + kOwnGain] = 3 * greed;
    style.weights[1 + kRivalsGain] = -greed;
  }
  return style;
}

void teach_policy(const Rules& rules, const Position& position, const Judge& judge, const Table& table, Dice dice,
                  const AddExample& add) {
  Rules::MoveList cards;
  rules.generate(position, cards);
  if (cards.size() == 1) return;
  const std::vector samples(kRolloutsACard, position.hands);
  std::vector<Endings> endings(cards.size());
  table.play_out({position, samples, cards, dice}, endings);

  // Only the differences between the cards count, so inputs and leads are both taken less their means.
  const Decision decision(rules, position, position.hands[position.mover]);
  std::vector<Judge::Inputs> inputs;
  std::vector<double> leads;
  Judge::Inputs mean_inputs{};
  double mean_lead = 0;
  for (int tried = 0; tried < cards.size(); ++tried) {
    inputs.push_back(Judge::policy_inputs(decision.traits(cards[tried])));
    for (int trait = 0; trait < kTraits; ++trait)
      mean_inputs[trait] += inputs.back()[trait] / static_cast<float>(cards.size());
    double lead = 0;
    for (int seat = 0; seat < rules.num_players(); ++seat) {
      const double share = seat == position.mover ? 1 : -1.0 / (rules.num_players() - 1);
      for (int sample = 0; sample < kRolloutsACard; ++sample) lead += share * endings[tried][seat][sample];
    }
    leads.push_back(lead / kRolloutsACard);
    mean_lead += leads.back() / cards.size();
  }
  for (int tried = 0; tried < cards.size(); ++tried) {
    std::ranges::transform(inputs[tried], mean_inputs, inputs[tried].begin(), std::minus());
    add(inputs[tried], judge.policy_head(position.played), (leads[tried] - mean_lead) / Judge::kPointsOfAdvantage);
  }
}

// Between equals, or a lead would tell of skill as well.
void teach_value(const Rules& rules, const Position& start, const Judge& judge, Dice dice, const AddExample& add) {
  const Table equals(rules, judge, {});
  std::vector<Position> standings;
  Position position = start;
  while (!rules.result(position).over()) {
    if (position.played == 0 && position.deal > 0) standings.push_back(position);
    rules.apply(position, equals.choose(position, dice, position.deal));
  }
  for (const Position& then : standings) {
    for (int seat = 0; seat < rules.num_players(); ++seat) {
      const int next = seat_after(seat, 1, rules.num_players());
      add(Judge::value_inputs(then.totals[seat] - then.totals[next], rules.num_deals() - then.deal), judge.value_head(),
          std::clamp(position.totals[seat] - position.totals[next], -1, 1));
    }
  }
}

}  // namespace

void practise(const Rules& rules, uint64_t seed, const AddExample& add) {
  Random random(seed);
  const Judge judge(rules);
  const int learner = random.below(rules.num_players());
  Styles styles;
  for (auto& [in_tricks, laying] : styles) in_tricks = some_style(random);
  styles[learner].fill(Style::sure());
  const Table table(rules, judge, styles);

  const Position start = rules.start(random.dice());
  for (Position position = start; !rules.result(position).over();) {
    if (position.mover == learner) teach_policy(rules, position, judge, table, random.dice(), add);
    rules.apply(position, table.choose(position, random.dice()));
  }
  teach_value(rules, start, judge, random.dice(), add);
}

}  // namespace playout::cards
