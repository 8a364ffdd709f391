#include "games/cards/engine/practice.hpp"

#include <cmath>

#include "games/cards/engine/rollouts.hpp"

namespace playout::cards {
namespace {

constexpr double kSureness = 5;  // the weight of the network's advice, which leaves a little chance
constexpr double kTraceDecay = 0.7;
constexpr int kDecisionsALesson = 2;
constexpr int kLayingsALesson = 12;     // these cost the most
constexpr int kLessonsWithoutHand = 6;  // one in so many, for `Beliefs`

// Against itself alone the policy settles into customs, such as keeping high cards, that fail at any other table. So
// some seats play by a rule of thumb, with weights from between these.
constexpr double kShareOfLearners = 0.4;
constexpr Traits kLeastWeights = {-1, 0, -1, -2, -4, -2, 0, -1};
constexpr Traits kMostWeights = {2, 8, 4, 1, 1, 2, 0, 1};

Style some_rule_of_thumb(Random& random) {
  Style style;
  for (int trait = 0; trait < kTraits; ++trait)
    style.weights[trait] = std::lerp(kLeastWeights[trait], kMostWeights[trait], random.word() * 0x1p-32);
  style.weights[0] = std::max(style.weights[0], 0.0);
  return style;
}

void teach_policy(const Rules& rules, const Position& position, Rollouts& rollouts, Random& random,
                  const AddExample& add) {
  const uint64_t cards = position.hands[position.mover].kinds;
  const Dice dice = random.dice();
  std::array<double, kKinds> points{};
  double mean = 0;
  for (const int card : Bits(cards)) {
    points[card] = rollouts.roll_out(position, card, dice) / rollouts.worth_of_a_point(position);
    mean += points[card] / count_bits(cards);
  }
  const Decision decision(rules, position, /*sees_hand=*/random.below(kLessonsWithoutHand) != 0);
  for (const int card : Bits(cards))
    add(decision.inputs(card), decision.head(), (points[card] - mean) / Judge::kPointsOfAdvantage);
}

void teach_value(const Rules& rules, std::span<const Position> tricks, const Position& end, uint64_t learners,
                 Judge& judge, const AddExample& add) {
  for (const int player : Bits(learners)) {
    double later = end.piles[player].score();
    for (size_t trick = tricks.size(); trick-- > 0;) {
      const Position& position = tricks[trick];
      add(value_inputs(rules, position, player), value_head(rules, position),
          (later - position.piles[player].score()) / Judge::kPointsOfScore);
      later = kTraceDecay * later + (1 - kTraceDecay) * judge.expected_score(rules, position, player);
    }
  }
}

}  // namespace

void practise(const Rules& rules, int horizon, uint64_t seed, const AddExample& add) {
  Random random(seed);
  Judge judge;
  Styles styles;
  uint64_t learners = 0;
  for (int player = 0; player < rules.num_players(); ++player) {
    const Style sure{.weights = {kSureness}};
    const bool learns = random.word() * 0x1p-32 < kShareOfLearners;
    styles[player] = {learns ? sure : some_rule_of_thumb(random), sure};
    learners |= learns ? bit64(player) : 0;
  }
  Rollouts rollouts(rules, horizon, styles);
  std::vector<Position> tricks;
  for (Position position = rules.start(random.dice()); !rules.result(position).over();) {
    if (position.trick_size == 0 && !rules.laying(position)) tricks.push_back(position);
    if ((learners & bit64(position.mover)) != 0 && !std::has_single_bit(position.hands[position.mover].kinds) &&
        random.below(rules.laying(position) ? kLayingsALesson : kDecisionsALesson) == 0)
      teach_policy(rules, position, rollouts, random, add);
    const uint8_t card = rollouts.choose(position, /*is_searcher=*/false, random.word());
    Position end = position;
    rules.play_card(end, card);
    if (rules.deal_is_over(end)) teach_value(rules, std::exchange(tricks, {}), end, learners, judge, add);
    rules.apply(position, card);
  }
}

}  // namespace playout::cards
