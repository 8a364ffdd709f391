// The names and options of the cube games.
#pragma once

#include <variant>

#include "game/options.hpp"
#include "games/cubes/notation.hpp"

namespace playout::cubes {

struct Family {
  using AnyRules = std::variant<PackedRules, StackedRules>;
  static Strings names() { return {"tic_tac_toe_3d", "connect_four", "score_four", "qubic"}; }
  static AnyRules make(std::string_view name, OptionReader& options);
};

}  // namespace playout::cubes
