// The names and options of the point games.
#pragma once

#include <variant>

#include "game/options.hpp"
#include "games/points/notation.hpp"

namespace playout::points {

struct Family {
  using AnyRules = std::variant<Rules>;
  static Strings names() { return {"tic_tac_toe", "tapatan", "pong_hau_ki", "einsperren"}; }
  static AnyRules make(std::string_view name, OptionReader& options);
};

}  // namespace playout::points
