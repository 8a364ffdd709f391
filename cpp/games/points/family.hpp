// The names, options and facts of the point games.
#pragma once

#include <variant>

#include "game/facts.hpp"
#include "game/options.hpp"
#include "games/points/notation.hpp"

namespace playout::points {

struct Family {
  using AnyRules = std::variant<Rules>;
  static Strings names() { return {"tic_tac_toe", "tapatan", "pong_hau_ki", "einsperren"}; }
  static AnyRules make(std::string_view name, OptionReader& options);
  static Facts facts(const Rules& rules);
};

}  // namespace playout::points
