#include "games/cards/engine/rollouts.hpp"

#include "base/math.hpp"

namespace playout::cards {
namespace {

// After the last deal. It is a little soft, so that near misses tell the cards apart sooner.
constexpr double kLastSteepness = 1;

Styles with_sure_mover(Styles styles, int mover) {
  styles[mover].fill(Style::sure());
  return styles;
}

}  // namespace

Rollouts::Rollouts(const Rules& rules, const History<Position>& history, Random& random)
    : rules_(rules),
      root_(history.back()),
      judge_(rules),
      beliefs_(rules, history, judge_, random),
      table_(rules, judge_, with_sure_mover(beliefs_.styles(), root_.mover)) {
  const int deals_left = rules.num_deals() - root_.deal - 1;
  const double steepness = deals_left > 0 ? judge_.steepness(deals_left) : kLastSteepness;
  for (int seat = 0; seat < rules.num_players(); ++seat) {
    int lead = root_.totals[seat] - root_.totals[root_.mover] - kHighestScore;
    for (double& odds : odds_[seat]) odds = exponential(steepness * lead++);
  }
}

// This deal is still open, so it counts as one that is left.
double Rollouts::prior(uint8_t card) const {
  if (root_.hands[root_.mover].size() == 1) return 0;
  const Traits traits = Decision(rules_, root_, root_.hands[root_.mover]).traits(card);
  return judge_.advantage(root_.played, traits) * judge_.steepness(rules_.num_deals() - root_.deal) /
         rules_.num_players();
}

FixedList<double, kHandSize> Rollouts::roll_out(std::span<const uint8_t> cards, int samples, Random& random) {
  FixedList<Hands, kSamples> hands;
  while (hands.size() < samples) hands.push(beliefs_.sample(random));
  std::array<Endings, kHandSize> room;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  const std::span endings = std::span(room).first(cards.size());
  table_.play_out({root_, hands, cards, random.dice()}, endings);

  const int players = rules_.num_players();
  FixedList<double, kHandSize> worths;
  for (const Endings& scores : endings) {
    double wins = 0;
    for (int sample = 0; sample < samples; ++sample) {
      double odds = 0;
      for (int seat = 0; seat < players; ++seat)
        odds += odds_[seat][kHighestScore + scores[seat][sample] - scores[root_.mover][sample]];
      wins += 1 / odds;
    }
    worths.push((players * wins - samples) / (players - 1));
  }
  return worths;
}

}  // namespace playout::cards
