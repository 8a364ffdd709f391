#include "games/checkers/family.hpp"

namespace playout::checkers {

Family::AnyRules Family::make(std::string_view /*unused*/, OptionReader& options) {
  Strings names;
  for (const Variant& variant : kVariants) names.emplace_back(variant.name);
  const Variant& variant = kVariants[options.choice("variant", 0, names, "whose rules apply")];
  const int first = options.choice("first", variant.starts, {"white", "black"}, "player 0's colour; black in english");
  const bool huffing = options.flag("huffing", false, "a capture may be missed, and the opponent may punish that");
  const int draw_after = options.draw_after(variant.draw_after, "plies with no capture or man's move; 80 in english");

  const Rules rules(variant, static_cast<Colour>(first), draw_after);
  if (huffing) return HuffingRules(rules);
  return rules;
}

}  // namespace playout::checkers
