// What the mover makes of the others, from the cards that they have played: their styles, and their likely hands.
#pragma once

#include "game/history.hpp"
#include "games/cards/engine/style.hpp"

namespace playout::cards {

class Beliefs {
 public:
  // Of the others' hands it reads only the cards that have since been played.
  Beliefs(const Rules& rules, const History<Position>& history, const Judge& judge, Random& random);

  const Styles& styles() const { return styles_; }
  // The next of a chain of hands, which are as frequent as they are likely (Metropolis).
  const Hands& sample(Random& random);

 private:
  // One card that another player chose in this deal.
  struct Clue {
    std::array<float, kKinds> odds;  // of each card, against the chosen one
    double total;                    // of those in the hand, as it is now imagined
    double lapse;                    // the chance of that card being chosen for no reason
  };

  // Where an unseen card is. Those left out of the deal are with no player.
  struct Place {
    int card;
    int holder;
  };
  static constexpr int kNobody = kMaxPlayers;

  void try_swap(Random& random);

  Position imagined_;
  Styles styles_;
  std::array<std::vector<Clue>, kMaxPlayers + 1> clues_;
  std::vector<Place> places_;
};

}  // namespace playout::cards
