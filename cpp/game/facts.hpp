// What a game says about itself, so that no code outside its family has to know it by name.
#pragma once

#include <string_view>

#include "base/text.hpp"

namespace playout {

// How text shows each player's cubes.
inline constexpr std::string_view kCubeMarks = "XOV#";

struct Seats {
  Strings names;  // in sentences, in turn order
  Strings tags;   // the tags of a record that say who sat there

  // `marks` has a letter for each player, or none.
  static Seats numbered(int players, std::string_view marks = {}) {
    Seats seats;
    for (int player = 0; player < players; ++player) {
      seats.names.push_back(cat("Player ", player, marks.empty() ? "" : cat(" (", marks[player], ')')));
      seats.tags.push_back(cat("Player", player));
    }
    return seats;
  }
};

struct Facts {
  Seats seats;
  int fewest_players = 2;  // under any options
  int most_players = 2;
  int opening_plies = 0;          // the random moves that vary a tournament's games, by default
  int longest_game = 0;           // no game has more plies
  bool repetition_draws = false;  // a referee calls a draw when a position stands for the third time
  bool has_tables = false;        // of endgames
  bool has_pdn = false;           // a GameType

  // These follow from the concepts that the rules satisfy, so a family leaves them out.
  bool hides_information = false;
  bool scores_points = false;
  bool has_deals = false;
};

}  // namespace playout
