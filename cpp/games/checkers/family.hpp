// The name, options and facts of checkers.
#pragma once

#include <variant>

#include "game/facts.hpp"
#include "game/options.hpp"
#include "games/checkers/notation.hpp"

namespace playout::checkers {

struct Family {
  using AnyRules = std::variant<Rules, HuffingRules>;
  static Strings names() { return {"checkers"}; }
  static AnyRules make(std::string_view name, OptionReader& options);
  static Facts facts(const Rules& rules);
  static Facts facts(const HuffingRules& rules);
};

}  // namespace playout::checkers
