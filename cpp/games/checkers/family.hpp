// The name and options of checkers.
#pragma once

#include <variant>

#include "game/options.hpp"
#include "games/checkers/notation.hpp"

namespace playout::checkers {

struct Family {
  using AnyRules = std::variant<Rules, HuffingRules>;
  static Strings names() { return {"checkers"}; }
  static AnyRules make(std::string_view name, OptionReader& options);
};

}  // namespace playout::checkers
