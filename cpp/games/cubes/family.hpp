// The names, options and facts of the cube games.
#pragma once

#include <variant>

#include "game/facts.hpp"
#include "game/options.hpp"
#include "games/cubes/notation.hpp"

namespace playout::cubes {

struct Family {
  using AnyRules = std::variant<PackedRules, StackedRules>;
  static Strings names() { return {"tic_tac_toe_3d", "connect_four", "score_four", "qubic"}; }
  static AnyRules make(std::string_view name, OptionReader& options);
  static Facts facts(const auto& rules) { return facts_of(rules.shape()); }

 private:
  static Facts facts_of(const Shape& shape);
};

}  // namespace playout::cubes
