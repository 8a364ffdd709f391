#include "games/cards/engine/rollouts.hpp"

#include <cmath>

#include "base/math.hpp"

namespace playout::cards {
namespace {

constexpr double kSteepness = 1.7;  // makes a logistic curve like the normal distribution's

// Adding such noise to each liking, and taking the highest, picks a card by its exponential (the Gumbel-max trick).
constexpr auto kGumbelNoise = [] {
  std::array<float, 64> noise{};
  for (int step = 0; step < 64; ++step) noise[step] = static_cast<float>(-logarithm(-logarithm((step + 0.5) / 64)));
  return noise;
}();

}  // namespace

uint8_t Rollouts::choose(const Position& position, bool is_searcher, uint32_t word) {
  const uint64_t cards = position.hands[position.mover].kinds;
  if (std::has_single_bit(cards)) return first_bit(cards);
  const Style& style = style_of_mover(position);
  std::optional<Decision> decision;
  if (style.follows_advice()) decision.emplace(rules_, position, /*sees_hand=*/true);
  const TrickOutlook outlook = decision ? decision->outlook() : TrickOutlook(rules_, position);
  std::pair best(-1e9, 0);
  for (const int card : Bits(cards)) {
    const double advantage = decision ? judge_.advantage(*decision, card) : 0;
    const double noise = kGumbelNoise[Dice{word, 0}.roll(card) >> 26];
    best = std::max(
        best, {is_searcher ? advantage : style.liking(traits_of(position, outlook, card, advantage)) + noise, card});
  }
  return best.second;
}

// The gap between two players is still open by about 13 points for each deal, and by less for the rest of this one.
double Rollouts::doubt(const Position& position, int tricks) const {
  return std::sqrt(1 + (tricks > 0 ? 30 + 10.0 * tricks : 0) + 170.0 * (rules_.num_deals() - position.deal - 1));
}

double Rollouts::worth_of_a_point(const Position& position) const {
  return kSteepness / rules_.num_players() / doubt(position, kHandSize - kLaidCards);
}

double Rollouts::prior(const Position& position, uint8_t card) {
  return judge_.advantage(Decision(rules_, position, /*sees_hand=*/true), card) * worth_of_a_point(position);
}

double Rollouts::worth(const Position& position, int player) {
  const int players = rules_.num_players();
  const int tricks = rounds_left(rules_, position);
  std::array<double, kMaxPlayers> totals{};
  for (int seat = 0; seat < players; ++seat) {
    totals[seat] = position.totals[seat] +
                   (tricks > 0 ? judge_.expected_score(rules_, position, seat) : position.piles[seat].score());
  }
  double odds = 0;
  const double scale = kSteepness / doubt(position, tricks);
  for (int seat = 0; seat < players; ++seat) odds += exponential(scale * (totals[seat] - totals[player]));
  return (players / odds - 1) / (players - 1);
}

double Rollouts::roll_out(Position position, uint8_t card, Dice dice) {
  const int player = position.mover;
  rules_.play_card(position, card);
  for (int advised = 1; !rules_.deal_is_over(position);) {
    const bool begins_trick = position.trick_size == 0 && !rules_.laying(position);
    if (advised >= horizon_ && begins_trick && position.hands[player].size() > 2) break;
    advised += style_of_mover(position).follows_advice() ? 1 : 0;
    rules_.play_card(position, choose(position, position.mover == player, dice.roll(position.played)));
  }
  return worth(position, player);
}

}  // namespace playout::cards
