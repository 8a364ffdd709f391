#include "games/cards/engine/practice.hpp"

#include "games/cards/engine/rollouts.hpp"

namespace playout::cards {
namespace {

constexpr double kSureness = 5;  // the weight of the network's advice, which leaves a little chance
constexpr double kTraceDecay = 0.7;
constexpr int kDecisionsALesson = 3;
constexpr int kLayingsALesson = 24;     // these cost the most
constexpr int kLessonsWithoutHand = 6;  // one in so many, for `Beliefs`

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

void teach_value(const Rules& rules, std::span<const Position> tricks, const Position& end, Judge& judge,
                 const AddExample& add) {
  for (int player = 0; player < rules.num_players(); ++player) {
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
  Rollouts rollouts(rules, horizon, Style{.weights = {kSureness}});
  std::vector<Position> tricks;
  for (Position position = rules.start(random.dice()); !rules.result(position).over();) {
    if (position.trick_size == 0 && !rules.laying(position)) tricks.push_back(position);
    if (!std::has_single_bit(position.hands[position.mover].kinds) &&
        random.below(rules.laying(position) ? kLayingsALesson : kDecisionsALesson) == 0)
      teach_policy(rules, position, rollouts, random, add);
    const uint8_t card = rollouts.choose(position, /*is_searcher=*/false, random.word());
    Position end = position;
    rules.play_card(end, card);
    if (rules.deal_is_over(end)) teach_value(rules, std::exchange(tricks, {}), end, judge, add);
    rules.apply(position, card);
  }
}

}  // namespace playout::cards
