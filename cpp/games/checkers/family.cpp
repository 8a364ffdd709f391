#include "games/checkers/family.hpp"

namespace playout::checkers {
namespace {

// Where an option's default differs from that of the default variant, as in "; 80 in english".
std::string other_defaults(const auto& default_of) {
  std::string text;
  for (const Variant& variant : kVariants) {
    if (default_of(variant) != default_of(kVariants[0])) {
      text += cat(text.empty() ? "; " : ", ", default_of(variant), " in ", variant.name);
    }
  }
  return text;
}

}  // namespace

Family::AnyRules Family::make(std::string_view /*unused*/, OptionReader& options) {
  const std::string colours = other_defaults([](const Variant& one) { return kColourNames[one.starts]; });
  const std::string draws = other_defaults([](const Variant& one) { return one.draw_after; });
  Strings names;
  for (const Variant& variant : kVariants) names.emplace_back(variant.name);
  const Variant& variant = kVariants[options.choice("variant", 0, names, "whose rules apply")];
  const int first =
      options.choice("first", index_of(variant.starts), {cat(kColourNames[kWhite]), cat(kColourNames[kBlack])},
                     "player 0's colour" + colours);
  const bool huffing = options.flag("huffing", false, "a capture may be missed, and the opponent may punish that");
  const int draw_after = options.draw_after(variant.draw_after, "plies with no capture or man's move" + draws);

  const Rules rules(variant, static_cast<Colour>(first), draw_after);
  if (huffing) return HuffingRules(rules);
  return rules;
}

Facts Family::facts(const Rules& rules) {
  // The draw counter restarts when a piece is taken or a man advances: 7 rows, and up to 7 more after each capture.
  constexpr int kPieces = 2 * kMaxPieces;
  constexpr int kRestarts = kPieces + 7 * (kPieces + kPieces);
  const Strings colours = {cat(kSeatNames[rules.colour_of(0)]), cat(kSeatNames[rules.colour_of(1)])};
  return {.seats = {.names = colours, .tags = colours},
          .opening_plies = 4,
          .longest_game = (kRestarts + 1) * rules.draw_after(),
          .repetition_draws = true,
          .has_tables = true,
          .has_pdn = true};
}

Facts Family::facts(const HuffingRules& rules) {
  Facts huffing = facts(rules.strict());
  huffing.longest_game *= 3;  // an offence, its correction and the capture
  return huffing;
}

}  // namespace playout::checkers
